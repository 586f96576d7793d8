#pragma once

#include "core/math/curve.h"
#include "planet/climate/koppen.h"

namespace nebula {

/// The share of the year at which pictures and regions show a planet alone: late September.
inline constexpr double usual_season = 0.72;

/// The warmth that snow and ice feel in a month, since they lag behind the air, and from 0 to 1 how
/// much snow can fall.
inline Vec2f felt_weather(const ClimateYear& year, std::size_t month) {
    return {(year.temperatures[month % month_count] +
             year.temperatures[(month + month_count - 1) % month_count]) /
                2,
            ramp(10.0F, 260.0F, year.rain())};
}

}  // namespace nebula
