#include "population/landmarks.h"

#include "core/math/hash.h"
#include "core/math/places.h"

namespace nebula {

Vec3 position_of(const LandmarkSettings& landmark, const Shape& shape) {
    const Vec3 direction = direction_at(landmark.at.x, landmark.at.y);
    float height = 0;
    shape.heights({&direction, 1}, Sea::filled, {&height, 1});
    return direction * (1 + height + landmark.height);
}

std::vector<PlacedElement> place_landmarks(const Planet& planet, std::size_t group) {
    std::vector<PlacedElement> placed;
    for (const LandmarkSettings& landmark : planet.settings().landmarks) {
        if (!landmark.has_model()) continue;
        const Vec3 position = position_of(landmark, planet.shape());
        const double size = landmark.size_on(planet.settings().radius);
        Prop prop{.direction = normalize(position),
                  .radius = static_cast<float>(0.4 * size),
                  .id = static_cast<std::uint32_t>(mix(static_cast<std::uint64_t>(landmark.seed)))};
        // In floats a direction is not quite a unit long, which on the Earth makes half a meter.
        prop.height = static_cast<float>(length(position) / length(Vec3(prop.direction)) - 1);
        placed.push_back({.group = group,
                          .settings = {.name = landmark.name,
                                       .meshes = {{.model = landmark.model,
                                                   .file = landmark.file,
                                                   .loaded = landmark.loaded}},
                                       .count = 1,
                                       .size = size,
                                       .footprint = prop.radius,
                                       .min_turn = landmark.turn,
                                       .max_turn = landmark.turn},
                          .props = {prop},
                          .landmark_lift = static_cast<float>(landmark.height)});
    }
    return placed;
}

}  // namespace nebula
