#include "editing/inspect/slider_scale.h"

#include <algorithm>

#include "core/text.h"

namespace nebula {

std::optional<SliderScale> SliderScale::of(const Field& field, double value) {
    const Range range = field.slider.value_or(field.range);
    const bool bounded = range.high - range.low < 1e7;
    // A size in other units than the slider was made for is treated as having no range.
    const bool fits = field.dimension == Dimension::none || field.dimension == Dimension::angle ||
                      value <= 10 * range.high;
    if (bounded && fits) {
        const double low = range.excludes_low ? range.high / 1000 : range.low;
        const bool wide = range.low >= 0 && range.high >= 5 &&
                          field.dimension != Dimension::angle && range.low < range.high / 50 &&
                          (field.type != FieldType::integer || range.high > 50);
        return SliderScale(std::min(low, value), std::max(range.high, value),
                           wide ? (field.key == "strength" ? 4 : 2) : 1);
    }
    if (field.type == FieldType::integer) return std::nullopt;
    if (value > 0) return logarithmic(value / 10, std::min(value * 10, field.range.high));
    return value == 0 ? SliderScale(std::max(field.range.low, 0.0), 100, 2)
                      : SliderScale(2 * value, 0, 1);
}

double SliderScale::value_at(double share) const {
    if (share <= 0 || share >= 1)
        return power_ == 0  ? round_to_digits(share <= 0 ? low_ : high_, 4)
               : share <= 0 ? low_
                            : high_;
    if (power_ == 0) return round_to_digits(low_ * std::pow(high_ / low_, share), 3);
    const double value = low_ + (high_ - low_) * std::pow(share, power_);
    const double grain =
        power_ == 1 ? std::pow(10.0, std::floor(std::log10((high_ - low_) / 100))) : 0;
    return std::clamp(
        round_to_digits(grain > 0 ? std::round(value / grain) * grain : value, grain > 0 ? 6 : 3),
        low_, high_);
}

double SliderScale::share_of(double value) const {
    value = std::clamp(value, low_, high_);
    return power_ == 0 ? std::log(value / low_) / std::log(high_ / low_)
                       : std::pow((value - low_) / (high_ - low_), 1 / power_);
}

}  // namespace nebula
