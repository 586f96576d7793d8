#include "editor/panels/orbits_panel.h"

#include <QFormLayout>

#include "editing/inspect/labels.h"
#include "editing/inspect/stability_check.h"
#include "editor/dialogs/job.h"

namespace nebula::editor {
namespace {

Field time_field() {
    return {.range = {0, 1e60, true}, .dimension = Dimension::time};
}

}  // namespace

OrbitsPanel::OrbitsPanel(EditorContext& context, const Commands& commands)
    : context_(context),
      on_(new QCheckBox("Predict orbits")),
      reach_(new QComboBox),
      span_(new NumberEdit(time_field(), context.sink([this](const Value& value) {
          revise([&](ForecastSettings& s) { s.span = std::get<double>(value); });
      }))),
      steps_(new NumberEdit(
          {.type = FieldType::integer, .range = {1, 1e9}, .slider = Range{10, 1e6}},
          context.sink([this](const Value& value) {
              revise([&](ForecastSettings& s) { s.steps = std::get<std::int64_t>(value); });
          }))),
      step_(new NumberEdit(time_field(), context.sink([this](const Value& value) {
          revise([&](ForecastSettings& s) { s.step = std::get<double>(value); });
      }),
                           false, [this] { revise([](ForecastSettings& s) { s.step.reset(); }); })),
      reference_(new QComboBox),
      status_(make_label({}, "dim", true)),
      check_span_(new NumberEdit(time_field(), context.sink([this](const Value& value) {
          checked_span_ = std::get<double>(value);
          refresh();
      }),
                                 false, [this] {
                                     checked_span_.reset();
                                     refresh();
                                 })) {
    reach_->addItems({"Once around", "A span of time", "So many steps"});
    reach_->setObjectName("reach");
    check_span_->setObjectName("check span");
    reference_->setObjectName("reference");
    reference_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    reference_->setToolTip(
        tip("Paths are drawn as they are seen from there, so that it holds still."));
    step_->setToolTip(
        tip("A longer step than the system's own sees farther in the same time, less exactly. "
            "Clear it to use the system's."));
    check_span_->setToolTip(
        tip("How long the stability check runs. By default, twenty of the longest orbit."));
    connect(on_, &QCheckBox::clicked, commands["orbits"], &QAction::trigger);
    connect(reach_, &QComboBox::activated, this, [this](int reach) {
        revise([&](ForecastSettings& s) {
            s.span = reach == 1 ? std::optional(usual_check_span(context_.now().system()) / 20)
                                : std::nullopt;
            s.steps = reach == 2 ? std::optional<std::int64_t>(10000) : std::nullopt;
        });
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
    column->addLayout(make_row({make_button("Check stability", "", [this] { check_stability(); }),
                                make_label("for", "dim"), check_span_}));
}

void OrbitsPanel::revise(const std::function<void(ForecastSettings&)>& change) {
    ForecastSettings settings = context_.session().player().forecast().settings();
    change(settings);
    context_.session().player().forecast().set_settings(settings);
}

void OrbitsPanel::refresh() {
    if (std::exchange(generation_, context_.generation()) != context_.generation())
        checked_span_.reset();
    const ForecastSettings& settings = context_.session().player().forecast().settings();
    const System& system = context_.now().system();
    setEnabled(context_.now().is_system());
    on_->setChecked(settings.on);
    reach_->setCurrentIndex(settings.steps ? 2 : settings.span ? 1 : 0);
    span_->setVisible(settings.span.has_value());
    steps_->setVisible(settings.steps.has_value());
    span_->show_value(settings.span, system.units);
    steps_->show_value(settings.steps, system.units);
    const bool fixed = system.integrator != Method::adaptive;
    step_->show_value(settings.step || !fixed ? settings.step : system.step, system.units,
                      !settings.step);
    check_span_->show_value(checked_span_.value_or(usual_check_span(system)), system.units,
                            !checked_span_);
    references_ = {std::nullopt, Names{}};
    for (const Center& center : centers_of_mass(system))
        references_.emplace_back(names_of(system, center));
    for (const Body& body : system.bodies) references_.emplace_back(Names{body.name});
    if (std::ranges::count(references_, settings.reference) == 0)
        references_.push_back(settings.reference);
    reference_->clear();
    for (const auto& names : references_)
        reference_->addItem(!names           ? "Own centers"
                            : names->empty() ? "The world"
                                             : qt(center_title(*names)));
    reference_->setCurrentIndex(
        static_cast<int>(std::ranges::find(references_, settings.reference) - references_.begin()));
    tick();
}

void OrbitsPanel::tick() {
    const Forecast& forecast = context_.session().player().forecast().current();
    const QString reached =
        qt(format_quantity(forecast.reached, Dimension::time, context_.now().system().units));
    status_->setText(forecast.lines.empty() && forecast.shortfall.empty() ? QString()
                     : !forecast.finished ? "Predicting, at " + reached + "…"
                     : forecast.shortfall.empty()
                         ? "Predicted to time " + reached + '.'
                         : "Only to " + reached + ": " + qt(forecast.shortfall) + '.');
}

void OrbitsPanel::check_stability() {
    const std::shared_ptr<const Revision> revision = context_.session().project().shared_now();
    const double span = checked_span_.value_or(usual_check_span(revision->system()));
    context_.attempt([&] {
        StabilityVerdict verdict;
        run_job(window(), "Checking stability…", [&](const Progress& progress) {
            verdict = judge_stability(*revision, span, progress);
        });
        const QStringList answers =
            verdict.can_be_fixed ? QStringList{"Fix the orbits", "Close"} : QStringList{"Close"};
        if (ask(window(), qt(verdict.headline), qt(verdict.details), answers) == answers.size() - 1)
            return;
        Fix fix;
        run_job(window(), "Searching for the smallest change that survives…",
                [&](const Progress& progress) { fix = search_fix(*revision, span, progress); });
        context_.session().change("Fix the orbits",
                                  [&](Revision& changed) { apply_fix(changed, fix); });
        context_.notify(
            {"It now survives that long.\n" + qt(describe(fix, revision->system())).trimmed()});
    });
}

}  // namespace nebula::editor
