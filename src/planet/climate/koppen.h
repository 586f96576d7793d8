#pragma once

#include <array>
#include <string_view>

#include "core/color.h"
#include "planet/climate/globe_grid.h"

namespace nebula {

/// One place's year. Rain is in mm for a twelfth of an Earth year.
struct ClimateYear {
    std::array<float, month_count> temperatures{};
    std::array<float, month_count> rains{};

    float temperature() const;
    float rain() const;
};

struct KoppenClass {
    std::string_view code;
    std::string_view name;
    std::uint32_t color = 0;
};

/// The colors are those that maps of the Earth usually have.
extern const std::array<KoppenClass, 30> koppen_classes;

/// By the rules of Kottek and others (2006). Summer is the warmer half of the year or, where the
/// months hardly differ, that of the hemisphere.
const KoppenClass& koppen_class(const ClimateYear& year, bool northern);

}  // namespace nebula
