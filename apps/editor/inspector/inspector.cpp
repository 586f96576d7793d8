#include "editor/inspector/inspector.h"

#include <QCheckBox>
#include <QMenu>
#include <QScrollBar>

#include "editing/edits/look_edits.h"
#include "editing/inspect/labels.h"
#include "editor/inspector/field_row.h"
#include "editor/inspector/sculpt_card.h"
#include "workbench/panels/planet_panels.h"

namespace nebula::editor {

Inspector::Inspector(EditorContext& context, const Commands& commands)
    : context_(context),
      commands_(commands),
      title_(make_label({}, "title")),
      tab_buttons_(new QButtonGroup(this)),
      tabs_(make_tabs()),
      advice_(make_label({}, "dim", true)),
      light_(make_label({}, "dim", true)),
      problems_(make_label({}, "warning", true)),
      regenerate_(button_for(commands["regenerate"], "Regenerate")),
      motion_(new MotionCard(context)),
      planner_(new PlannerCard(context, commands)),
      scroller_(new QScrollArea) {
    setMinimumSize(330, 300);  // Or cards that come and go would push the window off the screen.
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    advice_->setObjectName("advice");
    scroller_->setWidgetResizable(true);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    QVBoxLayout* top = make_column(nullptr, 0, 6);
    top->setContentsMargins(0, 0, 8, 0);
    QHBoxLayout* heading = make_row({title_, regenerate_});
    heading->setStretch(0, 1);
    top->addLayout(heading);
    for (QWidget* part : std::initializer_list<QWidget*>{motion_, planner_, tabs_, advice_})
        top->addWidget(part);
    QVBoxLayout* column = make_column(this, 0, 6);
    column->setContentsMargins(8, 6, 0, 4);
    column->addLayout(top);
    column->addWidget(scroller_, 1);
    // Below the page, so that a slider does not jump while it is dragged.
    light_->setObjectName("light");
    column->addWidget(light_);
    column->addWidget(problems_);
}

QWidget* Inspector::make_tabs() {
    auto* tabs = new QWidget;
    auto* grid = new QGridLayout(tabs);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(2);
    for (int i = 0; i < std::ssize(tab_names); ++i) {
        QToolButton* button = make_tab(tab_names.at(static_cast<std::size_t>(i)));
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        tab_buttons_->addButton(button, i);
        grid->addWidget(button, i / 4, i % 4);
        grid->setColumnStretch(i % 4,
                               std::max(grid->columnStretch(i % 4), button->sizeHint().width()));
    }
    connect(tab_buttons_, &QButtonGroup::idClicked, this, [this](int id) {
        tab_ = static_cast<Tab>(id);
        refresh();
        scroller_->verticalScrollBar()->setValue(0);
    });
    return tabs;
}

void Inspector::add_buttons(QVBoxLayout& column) {
    const auto apply = [this](const std::string& look) { apply_fresh_look(context_, look); };
    if (page_.offers_terrain)
        column.addLayout(make_row(
            {make_button("Give it terrain", "add", [apply] { apply("terrain"); }), nullptr}));
    if (!page_.has_tabs || page_.parts.empty()) return;
    if (tab_ == Tab::physics && context_.now().is_system())
        column.addLayout(make_row({button_for(commands_["circular"], "Make circular"),
                                   button_for(commands_["follow"], "Go there"), nullptr}));
    if (tab_ != Tab::shape && tab_ != Tab::geography) return;
    QPushButton* presets = make_button("Preset", "ringed", [] {});
    presets->setToolTip("Replace the planet with a new one of a kind");
    presets->setMenu(new QMenu(presets));
    for (const std::string& look : look_names())
        presets->menu()->addAction(qt(label_of(look)), this, [apply, look] { apply(look); });
    auto* wires = new QCheckBox("Wireframe");
    QAction* wireframe = commands_["wireframe"];
    wires->setChecked(wireframe->isChecked());
    connect(wires, &QCheckBox::clicked, wireframe, &QAction::trigger);
    connect(wireframe, &QAction::toggled, wires, &QCheckBox::setChecked);
    column.addLayout(
        make_row({button_for(commands_["reroll"], "Reroll"), presets, nullptr, wires}));
}

void Inspector::rebuild() {
    if (QWidget* old = scroller_->takeWidget()) old->deleteLater();
    forms_.clear();
    auto* sheet = new QWidget;
    QVBoxLayout* column = make_column(sheet, 0, 6);
    column->setContentsMargins(0, 0, 3, 0);
    add_buttons(*column);
    if (sculpts_) column->addWidget(forms_.emplace_back(new SculptCard(context_)));
    for (const FormPart& part : page_.parts) {
        if (!part.title.empty()) {
            column->addSpacing(6);
            column->addWidget(make_label(qt(part.title), "heading"));
        }
        forms_.push_back(new Form(context_, part.table, part.keys, part.ship));
        column->addWidget(forms_.back());
    }
    column->addStretch(1);
    scroller_->setWidget(sheet);
}

void Inspector::refresh() {
    const Session& session = context_.session();
    const bool opened = std::exchange(generation_, context_.generation()) != context_.generation();
    if (opened) tab_ = first_tab(context_.now());
    const InspectorPage former =
        std::exchange(page_, inspect(context_.now(), session.selection(), tab_));
    context_.session().sculptor().set_open(tab_ == Tab::features && page_.has_tabs);
    const bool sculpted = std::exchange(sculpts_, session.sculptor().is_active());
    if (opened || sculpted != sculpts_ || former.parts != page_.parts ||
        former.offers_terrain != page_.offers_terrain)
        rebuild();
    title_->setText(qt(page_.title));
    tabs_->setVisible(page_.has_tabs);
    tab_buttons_->button(static_cast<int>(tab_))->setChecked(true);
    const InspectorNotes notes = inspector_notes(session, page_, tab_);
    for (const auto& [label, text] :
         {std::pair{advice_, notes.advice}, {light_, notes.light}, {problems_, notes.problem}}) {
        label->setText(qt(text));
        label->setVisible(!text.empty());
    }
    regenerate_->setVisible(!session.looks().is_automatic());
    planner_->refresh();
    motion_->refresh();
    for (Panel* form : forms_) form->refresh();
}

}  // namespace nebula::editor
