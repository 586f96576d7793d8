#include "editor/panels/lesson_panel.h"

#include <QScrollArea>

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

void LessonPanel::refresh() {
    const LessonGuide& guide = context_.session().guide();
    const LessonSettings none{"This file has no lesson. File > Open a lesson has six."};
    const LessonSettings& lesson = guide.lesson() != nullptr ? *guide.lesson() : none;
    const std::size_t step = std::min(guide.progress().step(), lesson.steps.size());
    const bool is_over = step == lesson.steps.size();
    QString ticks;
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) ticks += i < step ? "✓ " : "○ ";
    ticks_->setText(lesson.steps.empty()
                        ? ""
                        : ticks + (is_over ? " All done" : QString(" Step %1").arg(step + 1)));
    notes_->setText(qt(lesson.notes).trimmed());
    notes_->setVisible(!lesson.notes.empty() && step == 0);
    // The last step's question outlasts its goal.
    text_->setText(lesson.steps.empty()
                       ? QString()
                       : qt(lesson.steps[is_over ? step - 1 : step].text).trimmed());
    back_->setEnabled(step > 0);
    view_->setEnabled(!is_over && lesson.steps[step].viewpoint);
    next_->setEnabled(!is_over);
    next_->setText(is_over || lesson.steps[step].when.empty() ? "Done" : "Skip");
    tick();
}

void LessonPanel::tick() {
    const Session& session = context_.session();
    QStringList lines;
    if (const LessonSettings* lesson = session.guide().lesson()) {
        for (const auto& [text, holds] :
             session.guide().progress().standing(*lesson, session.player().simulation()))
            lines.append((holds ? "✓ " : "○ ") + qt(text));
    }
    standing_->setText(lines.join('\n'));
}

}  // namespace nebula::editor
