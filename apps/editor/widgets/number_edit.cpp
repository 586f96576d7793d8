#include "editor/widgets/number_edit.h"

#include <QKeyEvent>
#include <QStyle>

#include "core/errors.h"
#include "core/text.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {
namespace {

constexpr int slider_steps = 1000;

}  // namespace

TextEdit::TextEdit(std::function<void(const std::string&)> on_entry) {
    setMinimumWidth(30);
    connect(this, &QLineEdit::editingFinished, this, [this, on_entry = std::move(on_entry)] {
        if (!isModified()) return;
        const std::string typed = text().toStdString();
        // If it is taken, the new value is shown soon after.
        setText(shown_);
        on_entry(typed);
    });
    connect(this, &QLineEdit::returnPressed, this, [this] {
        QMetaObject::invokeMethod(this, [this] { clearFocus(); }, Qt::QueuedConnection);
    });
}

void TextEdit::show_text(const QString& shown, bool implied) {
    shown_ = shown;
    if (!isModified() && text() != shown) {
        setText(shown);
        setCursorPosition(0);
    }
    if (property("implied").toBool() == implied) return;
    setProperty("implied", implied);
    style()->unpolish(this);
    style()->polish(this);
}

int TextEdit::width_for_text() const {
    // The frame, the padding and the cursor take the rest.
    return fontMetrics().horizontalAdvance(shown_) + 14;
}

bool TextEdit::event(QEvent* event) {
    const bool is_key =
        event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (is_key && isModified() && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        if (event->type() == QEvent::KeyPress) setText(shown_);
        event->accept();
        return true;
    }
    // With nothing typed, undo and redo are the document's.
    if (event->type() == QEvent::ShortcutOverride && !isModified()) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) return false;
    }
    if (event->type() == QEvent::FocusIn)
        QMetaObject::invokeMethod(
            this,
            [this] {
                if (hasFocus() && !isModified()) selectAll();
            },
            Qt::QueuedConnection);
    return QLineEdit::event(event);
}

NumberEdit::NumberEdit(Field field, ValueSink sink, bool with_slider,
                       const std::function<void()>& on_clear)
    : entry_{std::move(field)},
      sink_(std::move(sink)),
      text_(new TextEdit([this, on_clear](const std::string& typed) {
          trim(typed).empty() && on_clear ? on_clear() : enter(typed);
      })) {
    text_->setPlaceholderText("auto");
    setFocusProxy(text_);
    setLayout(make_row({text_}, 6));
    if (!with_slider || !SliderScale::of(entry_.field, 1)) return;
    slider_ = new QSlider(Qt::Horizontal);
    slider_->setRange(0, slider_steps);
    slider_->setSingleStep(slider_steps / 50);
    slider_->setPageStep(slider_steps / 10);
    slider_->setFocusPolicy(Qt::ClickFocus);
    slider_->installEventFilter(this);
    connect(slider_, &QSlider::valueChanged, this, &NumberEdit::slide);

    static_cast<QBoxLayout*>(layout())->insertWidget(0, slider_, 1);
}

bool NumberEdit::eventFilter(QObject* /*watched*/, QEvent* event) {
    const bool pressed =
        event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    const bool left = (pressed || event->type() == QEvent::MouseButtonRelease) &&
                      static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton;
    if ((left || event->type() == QEvent::Hide) && std::exchange(dragging_, pressed) != pressed)
        pressed ? sink_.begin() : sink_.end(true);
    if (event->type() != QEvent::Wheel) return false;
    event->ignore();  // It is for the page that scrolls.
    return true;
}

void NumberEdit::enter(const std::string& typed) {
    try {
        sink_.set(entry_.read(typed));
    } catch (const InputError& error) {
        sink_.refuse(error.what());
    }
}

void NumberEdit::slide(int position) {
    if (scale_) sink_.set(entry_.slid_to(*scale_, 1.0 * position / slider_steps));
}

void NumberEdit::show_value(const std::optional<Value>& value, Units units, bool implied) {
    entry_.set_units(units);
    text_->show_text(qt(entry_.text_of(value)), implied);
    const auto* whole = value ? std::get_if<std::int64_t>(&*value) : nullptr;
    const double number = entry_.number_of(value);
    if (slider_ == nullptr || dragging_) return;
    const bool has_unit = units == Units::si && entry_.field.dimension != Dimension::none &&
                          entry_.field.dimension != Dimension::angle;
    text_->setFixedWidth(std::max(has_unit ? 96 : 72, text_->width_for_text()));
    scale_ = fixed_scale_ ? fixed_scale_ : SliderScale::of(entry_.field, number);
    // A key press that has not yet reached the next whole number must not be taken back.
    if (scale_ && slider_->hasFocus() && whole != nullptr &&
        std::llround(scale_->value_at(1.0 * slider_->value() / slider_steps)) == *whole)
        return;
    const QSignalBlocker silent(slider_);
    slider_->setValue(
        scale_ ? static_cast<int>(std::lround(scale_->share_of(number) * slider_steps)) : 0);
}

VectorEdit::VectorEdit(const Field& field, const ValueSink& sink)
    : has_units_(field.dimension != Dimension::none && field.dimension != Dimension::angle) {
    const Field part = part_of_vector(field);
    for (int i = 0; i < 3; ++i) {
        ValueSink own = sink;
        own.set = [this, i, sink](const Value& number) {
            Vec3 changed = value_;
            changed[i] = std::get<double>(number);
            sink.set(changed);
        };
        parts_.at(static_cast<std::size_t>(i)) = new NumberEdit(part, own, false);
    }
    setLayout(make_row({parts_[0], parts_[1], parts_[2]}, 3));
}

void VectorEdit::set_labels(const std::array<const char*, 3>& names) {
    for (std::size_t i = 0; i < 3; ++i) {
        if (labels_[i] == nullptr)
            static_cast<QBoxLayout*>(parts_[i]->layout())
                ->insertWidget(0, labels_[i] = make_label({}, "dim"));
        labels_[i]->setText(names[i]);
        labels_[i]->setFixedWidth(fontMetrics().horizontalAdvance("Along-track") + 2);
    }
}

void VectorEdit::show_value(const Vec3& value, Units units, bool implied) {
    value_ = value;
    for (int i = 0; i < 3; ++i)
        parts_.at(static_cast<std::size_t>(i))->show_value(value[i], units, implied);
    // With their units, or with many digits, three do not fit side by side.
    const bool is_long = std::ranges::any_of(
        parts_, [](const NumberEdit* part) { return part->text()->width_for_text() > 62; });
    static_cast<QBoxLayout*>(layout())->setDirection(is_long || labels_[0] != nullptr ||
                                                             (units == Units::si && has_units_)
                                                         ? QBoxLayout::TopToBottom
                                                         : QBoxLayout::LeftToRight);
}

UnitNames VectorEdit::unit_names() const {
    return {parts_[0]->unit(), parts_[1]->unit(), parts_[2]->unit()};
}

void VectorEdit::set_unit_names(const UnitNames& names) {
    for (std::size_t i = 0; i < parts_.size(); ++i) parts_[i]->set_unit(names[i]);
}

}  // namespace nebula::editor
