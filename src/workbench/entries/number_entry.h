#pragma once

#include "editing/edits/written_units.h"
#include "editing/inspect/slider_scale.h"

namespace nebula {

/// How a number is typed, slid and shown. It goes on showing values in the unit that was last
/// typed.
struct NumberEntry {
    Field field;
    Units units = Units::game;
    std::string unit;   ///< Empty for a bare number, which is shown in a unit that suits its size.
    double radius = 0;  ///< The planet's, in meters, for a field that is in its radii.
    Epoch epoch;        ///< For a field that may be typed as a date.

    void set_units(Units system_units);

    /// Throws InputError, which quotes the text.
    Value read(const std::string& typed);
    Value slid_to(const SliderScale& scale, double share) const;

    /// Empty with no value.
    std::string text_of(const std::optional<Value>& value) const;
    /// Where a slider stands for it.
    double number_of(const std::optional<Value>& value) const;
};

/// For each of a vector's three numbers.
Field part_of_vector(Field field);

/// A length of time above 0, and a time on the clock.
Field span_field();
Field moment_field();

}  // namespace nebula
