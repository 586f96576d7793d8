#include "editor/panels/time_bar.h"

#include "core/text.h"

namespace nebula::editor {

TimeBar::TimeBar(EditorContext& context)
    : context_(context),
      clock_(make_label()),
      scale_(new NumberEdit({.range = {0, 1e30, true}, .dimension = Dimension::time},
                            context.sink([&context](const Value& value) {
                                context.session().player().set_time_scale(std::get<double>(value));
                            }))),
      fixed_(new QCheckBox("Fixed")),
      lag_(make_label({}, "warning")) {
    clock_->setFixedWidth(fontMetrics().horizontalAdvance("Time  -8.888e+08 yr "));
    scale_->setObjectName("time scale");
    scale_->setFixedWidth(230);
    scale_->setToolTip(
        tip("The time that passes in the system in one second. It changes no result."));
    fixed_->setToolTip(tip("Holds the time scale at the number that is typed."));
    fixed_->setFocusPolicy(Qt::TabFocus);
    lag_->setObjectName("lag");
    lag_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(fixed_, &QCheckBox::toggled, this, [this](bool fixed) {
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

void TimeBar::hasten(double factor) {
    if (!fixed_->isChecked())
        context_.attempt([&] {
            context_.session().player().set_time_scale(
                round_to_digits(context_.session().player().time_scale() * factor, 3));
        });
}

void TimeBar::refresh() {
    const std::pair now(context_.generation(), context_.session().project().depth());
    if (std::exchange(shown_for_, now) != now) {
        const double usual = usual_time_scale(context_.now().system());
        scale_->fix_scale(SliderScale::logarithmic(
            context_.now().system().units == Units::si ? std::min(1.0, usual / 100) : usual / 100,
            usual * 1e4));
    }
    scale_->show_value(context_.session().player().time_scale(), context_.now().system().units);
    tick();
}

void TimeBar::tick() {
    const Session& session = context_.session();
    const auto shown = [&](double time) {
        return qt(format_quantity(time, Dimension::time, context_.now().system().units));
    };
    const System& system = context_.now().system();
    clock_->setText((system.epoch ? "" : "Time  ") +
                    qt(system.moment(session.player().simulation().time())));
    lag_->setText(
        session.player().is_running() && session.player().pace() < 0.9
            ? "Can't keep up: " +
                  shown(round_to_digits(session.player().pace() * session.player().time_scale(), 2))
            : QString());
}

}  // namespace nebula::editor
