#include "editor/panels/orbits_panel.h"

#include <QFormLayout>

#include "workbench/panels/orbits_panel.h"

namespace nebula::editor {

OrbitsPanel::OrbitsPanel(EditorContext& context, const Commands& commands)
    : context_(context),
      on_(new QCheckBox("Predict orbits")),
      reach_(new QComboBox),
      span_(new NumberEdit(span_field(), context.sink([this](const Value& value) {
          revise([&](ForecastSettings& s) { s.span = std::get<double>(value); });
      }))),
      steps_(new NumberEdit(forecast_steps_field(), context.sink([this](const Value& value) {
          revise([&](ForecastSettings& s) { s.steps = std::get<std::int64_t>(value); });
      }))),
      step_(new NumberEdit(span_field(), context.sink([this](const Value& value) {
          revise([&](ForecastSettings& s) { s.step = std::get<double>(value); });
      }),
                           false, [this] { revise([](ForecastSettings& s) { s.step.reset(); }); })),
      reference_(new QComboBox),
      status_(make_label({}, "dim", true)),
      check_span_(new NumberEdit(span_field(), context.sink([this](const Value& value) {
          context_.checked_span = std::get<double>(value);
          refresh();
      }),
                                 false, [this] {
                                     context_.checked_span.reset();
                                     refresh();
                                 })) {
    for (const char* name : reach_names) reach_->addItem(name);
    reach_->setObjectName("reach");
    check_span_->setObjectName("check span");
    reference_->setObjectName("reference");
    reference_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    reference_->setToolTip(tip(reference_help));
    step_->setToolTip(tip(forecast_step_help));
    check_span_->setToolTip(tip(check_span_help));
    connect(on_, &QCheckBox::clicked, commands["orbits"], &QAction::trigger);
    connect(reach_, &QComboBox::activated, this, [this](int reach) {
        choose_reach(context_.session(), static_cast<std::size_t>(reach));
    });
    connect(reference_, &QComboBox::activated, this, [this](int row) {
        revise([&](ForecastSettings& s) {
            s.reference = references_.at(static_cast<std::size_t>(row));
        });
    });
    auto* form = new QFormLayout;
    form->setSpacing(4);
    form->addRow(make_label("Ahead", "dim"), reach_);
    form->addRow(span_);
    form->addRow(steps_);
    form->addRow(make_label("Step", "dim"), step_);
    form->addRow(make_label("Seen from", "dim"), reference_);
    QVBoxLayout* column = make_column(this, 8);
    column->addWidget(on_);
    column->addLayout(form);
    column->addWidget(status_);
    column->addStretch(1);
    column->addLayout(make_row(
        {make_button("Check stability", "", [check = commands["stability"]] { check->trigger(); }),
         make_label("for", "dim"), check_span_}));
}

void OrbitsPanel::revise(const std::function<void(ForecastSettings&)>& change) {
    revise_forecast(context_.session(), change);
}

void OrbitsPanel::refresh() {
    const ForecastSettings& settings = context_.session().player().forecast().settings();
    const System& system = context_.now().system();
    setEnabled(context_.now().is_system());
    on_->setChecked(settings.on);
    reach_->setCurrentIndex(static_cast<int>(chosen_reach(settings)));
    span_->setVisible(settings.span.has_value());
    steps_->setVisible(settings.steps.has_value());
    span_->show_value(settings.span, system.units);
    steps_->show_value(settings.steps, system.units);
    step_->show_value(shown_forecast_step(context_.session()), system.units, !settings.step);
    check_span_->show_value(span_to_check(context_), system.units, !context_.checked_span);
    const ReferenceChoices choices = reference_choices(context_.session());
    references_ = choices.references;
    reference_->clear();
    for (const std::string& text : choices.texts) reference_->addItem(qt(text));
    reference_->setCurrentIndex(static_cast<int>(choices.chosen));
    tick();
}

void OrbitsPanel::tick() {
    status_->setText(qt(forecast_status(context_.session())));
}

}  // namespace nebula::editor
