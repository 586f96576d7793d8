#include "staging/visit.h"

#include <fmt/core.h>

#include "core/errors.h"
#include "core/math/places.h"
#include "core/text.h"
#include "planet/ground/fine_ground.h"
#include "population/landmarks.h"

namespace nebula {

Sight sight_of(const Planet& planet, const LandmarkSettings& landmark) {
    const Vec3 base = position_of(landmark, planet.shape());
    const double size = landmark.size_on(planet.settings().radius);
    if (landmark.has_model()) return {base * (1 + 0.4 * size), 0.9 * size};
    const FineGround* fine = planet.shape().fine();
    return {base, fine != nullptr ? std::min(0.15, 1000 / fine->radius()) : 0.15};
}

Sight sight_of(const Planet& planet, const FeatureSettings& feature) {
    Vec3 sum(0, 0, 1e-9);
    for (const Vec2& place : feature.places()) sum += direction_at(place.x, place.y);
    const Vec3 up = normalize(sum);
    double farthest = 0;
    for (const Vec2& place : feature.places())
        farthest = std::max(farthest, distance(up, direction_at(place.x, place.y)));
    return {position_of({.at = place_of_direction(up)}, planet.shape()),
            feature.size + 0.7 * farthest};
}

Sight sight_named(const Planet& planet, const std::string& name) {
    Names known;
    for (const LandmarkSettings& landmark : planet.settings().landmarks) {
        if (landmark.name == name) return sight_of(planet, landmark);
        known.push_back(landmark.name);
    }
    for (const FeatureSettings& feature : planet.settings().features) {
        if (feature.name == name) return sight_of(planet, feature);
        if (feature.name) known.push_back(*feature.name);
    }
    throw InputError(fmt::format("{} has no landmark or feature named {}; {}",
                                 quote(planet.settings().name), quote(name), suggest(name, known)));
}

Visit visit(const Planet& planet, const Sight& sight, double heading) {
    const glm::dmat3 axes = local_axes(normalize(sight.middle));
    const auto surface_under = [&](const Vec3& point) {
        return length(position_of({.at = place_of_direction(point)}, planet.shape()));
    };
    // What is large is seen from higher up, or the horizon would hide it. So is what a hill hides.
    Vec3 eye(0);
    for (int rise = 14 + static_cast<int>(45 * ramp(0.0, 0.35, std::sqrt(sight.size) * 0.6));
         rise <= 90; rise += 9) {
        eye = sight.middle +
              axes * direction_at(-90 - heading, rise) * std::min(2.7 * sight.size, 2.4);
        const auto is_clear = [&](double share) {
            const Vec3 point = glm::mix(sight.middle, eye, share);
            return length(point) > surface_under(point) + 0.1 * share * sight.size;
        };
        if (std::ranges::all_of(std::array{0.3, 0.5, 0.75, 1.0}, is_clear)) break;
    }
    const Vec2 way = place_of_direction((sight.middle - eye) * local_axes(normalize(eye)));
    return {normalize(eye), std::max(length(eye) - surface_under(eye), 0.1 * sight.size),
            90 - way.x, way.y};
}

}  // namespace nebula
