#include "editor/inspector/planner_card.h"

#include <QFormLayout>

#include "editing/inspect/labels.h"

namespace nebula::editor {

PlannerCard::PlannerCard(EditorContext& context, const Commands& commands)
    : context_(context),
      commands_(commands),
      heading_(make_label({}, "heading", true)),
      outcome_(make_label({}, "", true)),
      failures_(make_label({}, "warning", true)),
      buttons_(new QWidget),
      burns_(new QWidget) {
    form_ = make_form();
    auto* card = new QFrame;
    card->setProperty("role", "section");
    make_column(this)->addWidget(card);
    heading_->setObjectName("plan total");
    outcome_->setObjectName("outcome");
    outcome_->setAlignment(Qt::AlignTop);
    outcome_->setMinimumHeight(5 * fontMetrics().lineSpacing());
    buttons_->setLayout(make_row({button_for(commands["plan"], "Plan a maneuver"),
                                  button_for(commands["warp"], "Warp to node"), nullptr}));
    QVBoxLayout* column = make_column(card, 7, 6);
    target_ = make_body_box("target", "Nothing", [this](const auto& body) {
        context_.session().flight().set_target(body);
    });
    auto* aim = new QWidget;
    aim->setLayout(make_row({make_label("Aim at", "dim"), target_}));
    static_cast<QBoxLayout*>(aim->layout())->setStretch(1, 1);
    make_column(burns_);
    for (QWidget* part : std::initializer_list<QWidget*>{heading_, aim, outcome_, failures_, form_,
                                                         burns_, buttons_})
        column->addWidget(part);
}

QComboBox* PlannerCard::make_body_box(
    const char* name, const QString& none,
    const std::function<void(const std::optional<std::string>&)>& choose) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItem(none);
    connect(box, &QComboBox::activated, this, [this, box, choose](int row) {
        context_.attempt([&] {
            choose(row == 0 ? std::nullopt : std::optional(box->itemText(row).toStdString()));
        });
        refresh();
    });
    return box;
}

void PlannerCard::show_body(QComboBox& box, const std::optional<std::string>& chosen,
                            bool needs_mass) const {
    QStringList names{box.itemText(0)};
    for (const std::string& name : other_bodies(context_.session(), needs_mass))
        names.append(qt(name));
    for (int row = 1; row < std::max(box.count(), static_cast<int>(names.size())); ++row) {
        if (row < names.size() && box.itemText(row) == names[row]) continue;
        box.clear();
        box.addItems(names);
        break;
    }
    box.setCurrentIndex(chosen ? std::max(static_cast<int>(names.indexOf(qt(*chosen), 1)), 0) : 0);
}

/// A button for each of the next few, which reopens it.
void PlannerCard::refresh_burns(const PlanSummary& summary) {
    QStringList texts;
    for (const auto& [number, text] : summary.burns) texts.append(qt(text));
    if (std::exchange(shown_burns_, texts) == texts) return;
    for (QPushButton* button : burns_->findChildren<QPushButton*>()) {
        button->hide();
        button->deleteLater();
    }
    for (const auto& [burn, text] : summary.burns) {
        QPushButton* button = make_button(qt(text), "", [this, number = burn] {
            context_.attempt([&] { context_.session().flight().reopen(number); });
        });
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        burns_->layout()->addWidget(button);
    }
}

QWidget* PlannerCard::make_form() {
    auto* sheet = new QWidget;
    auto* form = new QFormLayout(sheet);
    form->setContentsMargins(0, 0, 0, 0);
    form->setSpacing(4);
    const auto add_number = [&](QLabel* label, const Field& field,
                                const std::function<void(Planner&, const Value&)>& set,
                                const std::function<void()>& on_clear = {}) {
        auto* number = new NumberEdit(field, context_.sink([this, set](const Value& value) {
            if (!context_.session().flight().is_planning()) return;
            context_.plan([&](Planner& planner) { set(planner, value); });
            context_.session().flight().planned_units = {
                {"at", {time_->unit()}},
                {"delta_v", {parts_[0]->unit(), parts_[1]->unit(), parts_[2]->unit()}},
                {"acceleration", {acceleration_->unit()}}};
        }),
                                      false, on_clear);
        number->setObjectName("node " + label->text());
        number->setToolTip(tip(field.help));
        // The planner's keys go to the view.
        connect(
            number->text(), &QLineEdit::returnPressed, this,
            [this] { window()->findChild<QWidget*>("viewport")->setFocus(); },
            Qt::QueuedConnection);
        form->addRow(label, number);
        return number;
    };
    QHBoxLayout* row = make_row({}, 2);
    for (const char* name : node_names) {
        const auto node = static_cast<Planner::Node>(nodes_.size());
        QToolButton* tab = nodes_.emplace_back(make_tab(name));
        tab->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(tab, &QToolButton::clicked, this, [this, node] {
            context_.plan([&](Planner& planner) { planner.place(node); });
            refresh();
        });
        row->addWidget(tab);
    }
    form->addRow(row);
    const Table& table = maneuver_table();
    time_ = add_number(make_label("Time", "dim"),
                       {.help = "Of the node.", .dimension = Dimension::time, .is_moment = true},
                       [](Planner& planner, const Value& time) {
                           set_node_time(planner, std::get<double>(time));
                       });
    orbits_ = add_number(make_label("Orbits later", "dim"), *table.field("orbits"),
                         [](Planner& planner, const Value& orbits) {
                             planner.set_orbits(std::get<std::int64_t>(orbits));
                         });
    frame_ = new QComboBox;
    for (const std::string& choice : table.field("frame")->choices)
        frame_->addItem(qt(label_of(choice)));
    connect(frame_, &QComboBox::activated, this, [this](int index) {
        context_.plan([&](Planner& planner) {
            set_planned_frame(planner, static_cast<ManeuverFrame>(index));
        });
    });
    reference_ = make_body_box("relative to", "What it orbits", [this](const auto& body) {
        context_.plan([&](Planner& planner) { planner.set_reference(body); });
    });
    form->addRow(make_label("Relative to", "dim"), reference_);
    form->addRow(make_label("Frame", "dim"), frame_);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        axis_labels_[axis] = make_label(QString::number(axis));
        parts_[axis] =
            add_number(axis_labels_[axis],
                       {.help = "Drag its handle, or type it.", .dimension = Dimension::speed},
                       [axis](Planner& planner, const Value& part) {
                           set_planned_part(planner, axis, std::get<double>(part));
                       });
    }
    acceleration_ = add_number(
        make_label("Acceleration", "dim"), *table.field("acceleration"),
        [](Planner& planner, const Value& value) {
            planner.set_acceleration(std::get<double>(value));
        },
        [this] {
            context_.plan([](Planner& planner) { planner.set_acceleration(std::nullopt); });
        });
    acceleration_->text()->setPlaceholderText("none: all at once");
    QPushButton* execute =
        make_button("Execute", "check", [this] { context_.plan(&Planner::execute); });
    execute->setToolTip(commands_["execute"]->toolTip());
    form->addRow(
        make_row({execute, make_button("Cancel", "", [this] { context_.plan(&Planner::cancel); }),
                  nullptr}));
    return sheet;
}

void PlannerCard::refresh_form() {
    const Planner& planner = context_.session().flight().planner();
    const Units units = context_.now().system().units;
    const PlannerSettings& settings = planner.settings();
    for (std::size_t i = 0; i < nodes_.size(); ++i)
        nodes_[i]->setChecked(static_cast<Planner::Node>(i) == shown_node(planner));
    time_->set_epoch(context_.now().system().epoch);
    time_->show_value(planner.node_time(), units);
    orbits_->show_value(planner.maneuver().orbits, units);
    show_body(*reference_, planner.maneuver().relative_to, true);
    frame_->setCurrentIndex(static_cast<int>(planner.maneuver().frame));
    const std::array colors{settings.first_axis, settings.second_axis, settings.third_axis};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        axis_labels_[axis]->setText(axis_names(planner.maneuver().frame)[axis]);
        const QString style = "color: " + qt(colors[axis]).name();
        if (axis_labels_[axis]->styleSheet() != style) axis_labels_[axis]->setStyleSheet(style);
        parts_[axis]->show_value(planner.delta_v()[static_cast<int>(axis)], units);
    }
    acceleration_->show_value(planner.maneuver().acceleration, units);
}

void PlannerCard::refresh() {
    const Session& session = context_.session();
    setVisible(session.flight().selected_ship().has_value());
    form_->setVisible(session.flight().is_planning());
    buttons_->setVisible(!session.flight().is_planning());
    if (session.flight().is_planning()) refresh_form();
    if (!isHidden()) show_body(*target_, session.flight().target(), false);
    tick();
}

void PlannerCard::tick() {
    if (!context_.session().flight().selected_ship()) return;
    const PlanSummary summary = plan_summary(context_.session());
    refresh_burns(summary);
    heading_->setText(qt(summary.heading));
    outcome_->setText(qt(summary.outcome));
    failures_->setText(qt(summary.failures));
    failures_->setVisible(!summary.failures.empty());
}

}  // namespace nebula::editor
