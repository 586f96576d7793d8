#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QSlider>

#include "workbench/entries/number_entry.h"
#include "workbench/value_sink.h"

namespace nebula::editor {

/// A line whose text counts once it is entered or left. Esc takes back what was typed.
class TextEdit : public QLineEdit {
public:
    explicit TextEdit(std::function<void(const std::string&)> on_entry);

    /// Unless something is being typed. An implied value is set apart.
    void show_text(const QString& shown, bool implied = false);

    /// The least at which all of it shows.
    int width_for_text() const;

protected:
    bool event(QEvent* event) override;

private:
    QString shown_;
};

/// A number to type, with its unit, and a slider where the field has a scale. It goes on showing
/// values in the unit that was last typed.
class NumberEdit : public QWidget {
public:
    /// `on_clear` is called for empty text, if it is given.
    NumberEdit(Field field, ValueSink sink, bool with_slider = true,
               const std::function<void()>& on_clear = {});

    /// A whole number or a real one, as the field says.
    void show_value(const std::optional<Value>& value, Units units, bool implied = false);

    /// Empty for a bare number, which is shown in a unit that suits its size.
    const std::string& unit() const { return entry_.unit; }
    void set_unit(const std::string& unit) { entry_.unit = unit; }

    /// The planet's, in meters, for a field that is in its radii.
    void set_radius(double radius) { entry_.radius = radius; }

    /// For a field that may be typed as a date.
    void set_epoch(const Epoch& epoch) { entry_.epoch = epoch; }

    /// In place of the scale that the field suggests.
    void fix_scale(const SliderScale& scale) { scale_ = fixed_scale_ = scale; }

    QSlider* slider() const { return slider_; }
    TextEdit* text() const { return text_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void enter(const std::string& typed);
    void slide(int position);

    NumberEntry entry_;
    ValueSink sink_;
    std::optional<SliderScale> scale_;
    std::optional<SliderScale> fixed_scale_;
    bool dragging_ = false;
    QSlider* slider_ = nullptr;
    TextEdit* text_;
};

/// Three numbers side by side.
class VectorEdit : public QWidget {
public:
    VectorEdit(const Field& field, const ValueSink& sink);
    void show_value(const Vec3& value, Units units, bool implied = false);

    /// Puts a name before each.
    void set_labels(const std::array<const char*, 3>& names);

    UnitNames unit_names() const;
    void set_unit_names(const UnitNames& names);

private:
    bool has_units_;
    Vec3 value_{0};
    std::array<NumberEdit*, 3> parts_{};
    std::array<QLabel*, 3> labels_{};
};

}  // namespace nebula::editor
