#pragma once

#include "core/fields/fields.h"

namespace nebula {

/// How a slider's travel, from 0 to 1, turns into a setting's numbers.
class SliderScale {
public:
    /// For a slider that stands at `value` now. Nothing where no range makes sense, as for a seed.
    static std::optional<SliderScale> of(const Field& field, double value);

    static SliderScale linear(double low, double high) { return {low, high, 1}; }

    /// Each decade gets as much room.
    static SliderScale logarithmic(double low, double high) { return {low, high, 0}; }

    /// Rounded to what a person would type.
    double value_at(double share) const;
    double share_of(double value) const;

private:
    SliderScale(double low, double high, double power) : low_(low), high_(high), power_(power) {}

    double low_;
    double high_;
    double power_;  ///< Above 1 it gives small values more room; 0 is logarithmic.
};

}  // namespace nebula
