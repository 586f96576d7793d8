#include "export/region/region_survey.h"

#include <fmt/core.h>

#include "core/fields/typed_units.h"
#include "core/math/places.h"

namespace nebula {
namespace {

RegionFrame checked_frame(const Planet& planet, const RegionOptions& options) {
    if (const auto refusal = region_refusal(planet, options.extent)) throw InputError(*refusal);
    for (const Vec2& place : {options.center, options.sun.value_or(Vec2(0))}) {
        if (!(std::abs(place.y) <= 90 && std::isfinite(place.x)))
            throw InputError("a latitude is from -90 to 90, and comes after the longitude");
    }
    return {planet, direction_at(options.center.x, options.center.y), options.extent};
}

}  // namespace

std::optional<std::string> region_refusal(const Planet& planet, double extent) {
    if (!planet.settings().has_ground())
        return "a gas giant or a star has no ground to walk on; leave out the region";
    const double widest = widest_region(planet);
    const double narrowest = std::min(1e-5 * planet.settings().radius, widest);
    if (extent <= widest * (1 + limit_slack) && extent >= narrowest * (1 - limit_slack))
        return std::nullopt;
    return fmt::format(
        "a region to walk on can be from {} to {} wide on this planet; choose such an extent",
        limit_as_typed(narrowest, Bound::lower, "1m", Dimension::length),
        limit_as_typed(widest, Bound::upper, widest < 2000 ? "1m" : "1km", Dimension::length));
}

RegionSurvey::RegionSurvey(const Planet& world, const RegionOptions& wishes, std::size_t vertices,
                           std::size_t pixels, const Progress& progress)
    : planet(world),
      options(wishes),
      frame(checked_frame(world, wishes)),
      close_paint(world, noise, wishes.season),
      ground(world, frame, vertices, progress.part(0, 0.3)),
      paint(world, frame, ground.surface(), close_paint, pixels, progress.part(0.3, 1)) {
    paint.freeze(ground);
    const auto [lowest, highest] = std::ranges::minmax(ground.floor.heights);
    reach = std::max({static_cast<float>(frame.extent / 2), -lowest, highest});
}

}  // namespace nebula
