#include "editor/panels/time_bar.h"

#include "workbench/panels/time_panels.h"

namespace nebula::editor {

TimeBar::TimeBar(EditorContext& context)
    : context_(context),
      clock_(make_label()),
      scale_(new NumberEdit(time_scale_field(), context.sink([&context](const Value& value) {
          context.session().player().set_time_scale(std::get<double>(value));
      }))),
      fixed_(new QCheckBox("Fixed")),
      lag_(make_label({}, "warning")) {
    clock_->setFixedWidth(fontMetrics().horizontalAdvance("Time  -8.888e+08 yr "));
    scale_->setObjectName("time scale");
    scale_->setFixedWidth(230);
    scale_->setToolTip(tip(time_scale_field().help));
    fixed_->setToolTip(tip("Holds the time scale at the number that is typed."));
    fixed_->setFocusPolicy(Qt::TabFocus);
    lag_->setObjectName("lag");
    lag_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(fixed_, &QCheckBox::toggled, this, [this](bool fixed) {
        context_.time_scale_is_fixed = fixed;
        scale_->slider()->setDisabled(fixed);
        context_.session().player().set_time_scale(context_.session().player().time_scale());
    });
    QHBoxLayout* row = make_row({clock_, make_label("Time scale", "dim"), scale_,
                                 make_label("a second", "dim"), fixed_, lag_},
                                8);
    row->setContentsMargins(8, 0, 0, 0);
    row->setStretch(5, 1);
    setLayout(row);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void TimeBar::refresh() {
    const std::pair now(context_.generation(), context_.session().project().depth());
    if (std::exchange(shown_for_, now) != now)
        scale_->fix_scale(time_scale_slider(context_.now().system()));
    scale_->show_value(context_.session().player().time_scale(), context_.now().system().units);
    tick();
}

void TimeBar::tick() {
    clock_->setText(qt(clock_text(context_.session())));
    lag_->setText(qt(lag_text(context_.session())));
}

}  // namespace nebula::editor
