#include "editor/panels/lesson_panel.h"

#include <QScrollArea>

#include "workbench/panels/study_panels.h"

namespace nebula::editor {

LessonPanel::LessonPanel(EditorContext& context)
    : context_(context),
      ticks_(make_label({}, "heading", true)),
      notes_(make_label({}, "dim", true)),
      text_(make_label({}, "", true)),
      standing_(make_label({}, "warning", true)) {
    const auto step_by = [this](int by) {
        return [this, by] {
            LessonGuide& guide = context_.session().guide();
            context_.attempt([&] {
                guide.go_to(by < 0 ? guide.progress().step() - 1
                                   : guide.progress().step() + static_cast<std::size_t>(by));
            });
        };
    };
    back_ = make_button("Back", "", step_by(-1));
    view_ = make_button("View", "", step_by(0));
    next_ = make_button("Done", "", step_by(1));
    view_->setToolTip(tip("Puts the camera back where this step had it."));
    text_->setObjectName("lesson step");
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* sheet = new QWidget;
    QVBoxLayout* words = make_column(sheet, 8, 8);
    for (QLabel* label : {ticks_, notes_, text_, standing_}) words->addWidget(label);
    words->addStretch(1);
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidget(sheet);
    QVBoxLayout* column = make_column(this, 2);
    column->addWidget(scroll, 1);
    column->addLayout(make_row({back_, view_, next_}));
}

void LessonPanel::tick() {
    const LessonPage page = lesson_page(context_.session());
    for (const auto& [label, text] : {std::pair{ticks_, page.ticks},
                                      {notes_, page.notes},
                                      {text_, page.text},
                                      {standing_, page.standing}})
        label->setText(qt(text));
    notes_->setVisible(!page.notes.empty());
    back_->setEnabled(page.step > 0);
    view_->setEnabled(page.has_viewpoint);
    next_->setEnabled(!page.is_over);
    next_->setText(page.onward);
}

}  // namespace nebula::editor
