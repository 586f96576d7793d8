#include "editor/inspector/motion_card.h"

#include "editor/inspector/field_row.h"
#include "workbench/panels/flight_cards.h"

namespace nebula::editor {

MotionCard::MotionCard(EditorContext& context)
    : context_(context), readings_(make_label({}, "", true)), sliders_(new QWidget) {
    auto* card = new QFrame;
    card->setProperty("role", "section");
    make_column(this)->addWidget(card);
    QVBoxLayout* column = make_column(card, 7);
    readings_->setObjectName("readings");
    readings_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    column->addWidget(make_label("Now, in the running system", "heading"));
    column->addWidget(readings_);
    column->addWidget(sliders_);
    QVBoxLayout* rows = make_column(sliders_);
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
        const LiveNumber& live = live_numbers()[i];
        const char* name = live.name;
        numbers_[i] = new NumberEdit(live.field(), live.sink(context));
        numbers_[i]->setObjectName(QString("live ") + name);
        QLabel* label = make_label(name, "dim");
        label->setFixedWidth(label_width - 7);
        auto* row = new QWidget;
        row->setLayout(make_row({label, numbers_[i]}));
        rows->addWidget(row);
    }
}

void MotionCard::refresh() {
    setVisible(shows_motion(context_.session()));
    tick();
}

void MotionCard::tick() {
    const Session& session = context_.session();
    if (isHidden() || !session.selection().body()) return;
    const MotionReadings readings = motion_readings(session);
    readings_->setText(qt(readings.text));
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
        const MotionReadings::Number& number = readings.numbers[i];
        if (number.scale && session.gesture() == 0) numbers_[i]->fix_scale(*number.scale);
        numbers_[i]->show_value(number.value, context_.now().system().units);
        numbers_[i]->setEnabled(number.is_enabled);
        numbers_[i]->parentWidget()->setVisible(number.is_shown);
    }
}

}  // namespace nebula::editor
