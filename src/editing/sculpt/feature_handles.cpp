#include "editing/sculpt/feature_handles.h"

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

#include "core/math/places.h"

namespace nebula {
namespace {

std::vector<Vec3> directions_of(const FeatureSettings& feature) {
    const PlaceList places = feature.places();
    std::vector<Vec3> directions(places.size());
    std::ranges::transform(places, directions.begin(),
                           [](const Vec2& place) { return direction_at(place.x, place.y); });
    return directions;
}

/// So many radians from a direction, along a unit vector that is level there.
Vec3 step_along(const Vec3& from, const Vec3& way, double angle) {
    return from * std::cos(angle) + way * std::sin(angle);
}

/// Level at `up`, and so many degrees counterclockwise from east.
Vec3 level_way(const Vec3& up, double turn) {
    return local_axes(up) * direction_at(turn, 0);
}

/// Level at `from`. East, if the two are one.
Vec3 way_toward(const Vec3& from, const Vec3& to) {
    const Vec3 level = to - from * dot(to, from);
    return length(level) > 1e-14 ? normalize(level) : level_way(from, 0);
}

double turn_toward(const Vec3& from, const Vec3& to) {
    return place_of_direction(to * local_axes(from)).x;
}

/// Its path, in short steps.
std::vector<Vec3> path_line(const std::vector<Vec3>& corners, double step) {
    std::vector<Vec3> line{corners.front()};
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const double whole = angle_between(corners[i - 1], corners[i]);
        const int count = 1 + static_cast<int>(std::min(whole / step, 60.0));
        for (int k = 1; k <= count; ++k)
            line.push_back(step_along(corners[i - 1], way_toward(corners[i - 1], corners[i]),
                                      whole * k / count));
    }
    return line;
}

}  // namespace

Vec3 middle_of(const FeatureSettings& feature) {
    const std::vector<Vec3> corners = directions_of(feature);
    return normalize(corners[(corners.size() - 1) / 2] + corners[corners.size() / 2]);
}

FeatureSettings as_feature(const LandmarkSettings& landmark, double radius) {
    return {.name = landmark.name,
            .kind = FeatureKind::area,
            .at = landmark.at,
            .size = landmark.size_on(radius) / 2,
            .turn = landmark.turn};
}

double distance_to(const FeatureSettings& feature, const Vec3& direction) {
    const std::vector<Vec3> corners = directions_of(feature);
    double least = angle_between(corners.back(), direction);
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const Vec3& from = corners[i - 1];
        const Vec3 way = way_toward(from, corners[i]);
        const double along = std::clamp(std::atan2(dot(direction, way), dot(direction, from)), 0.0,
                                        angle_between(from, corners[i]));
        least = std::min(least, angle_between(step_along(from, way, along), direction));
    }
    return least;
}

std::vector<FeatureHandle> handles_of(const FeatureSettings& feature, double least) {
    using enum FeatureHandle::Role;
    const std::vector<Vec3> corners = directions_of(feature);
    const Vec3 middle = middle_of(feature);
    const double reach = std::max(feature.size, least);
    if (feature.at)
        return {{move, middle},
                {size, step_along(middle, level_way(middle, feature.turn), reach)},
                {turn, step_along(middle, level_way(middle, feature.turn + 180), reach + least)},
                {width, step_along(middle, level_way(middle, feature.turn + 90),
                                   std::max(feature.size * feature.aspect, least))}};
    const Vec3 left = cross(middle, way_toward(middle, corners.back()));
    std::vector<FeatureHandle> handles{{size, step_along(middle, left, reach)},
                                       {turn, step_along(middle, -left, reach + least)}};
    for (std::size_t i = 0; i < corners.size(); ++i) handles.push_back({point, corners[i], i});
    return handles;
}

FeatureSettings dragged(FeatureSettings feature, const FeatureHandle& handle, const Vec3& from,
                        const Vec3& to) {
    using enum FeatureHandle::Role;
    const Vec3 middle = middle_of(feature);
    const auto carry = [&](Vec2& place, const glm::dquat& rotation) {
        place = place_of_direction(rotation * direction_at(place.x, place.y));
    };
    const glm::dquat shift = normalize(glm::dquat(1 + dot(from, to), cross(from, to)));
    const double growth = angle_between(middle, to) / std::max(angle_between(middle, from), 1e-14);
    const double turned = turn_toward(middle, to) - turn_toward(middle, from);
    if (handle.role == size) {
        feature.size = std::clamp(feature.size * growth, least_feature_size, greatest_feature_size);
    } else if (handle.role == width) {
        feature.aspect = std::clamp(feature.aspect * growth, 0.05, 1.0);
    } else if (handle.role == point) {
        carry(feature.path->at(handle.point), shift);
    } else if (feature.path) {
        for (Vec2& place : *feature.path)
            carry(place, handle.role == move ? shift : glm::angleAxis(turned * degree, middle));
    } else if (handle.role == move) {
        carry(*feature.at, shift);
    } else {
        feature.turn = std::remainder(feature.turn + turned, 360);
    }
    return feature;
}

std::vector<std::vector<Vec3>> outline_of(const FeatureSettings& feature) {
    const std::vector<Vec3> line =
        path_line(directions_of(feature), std::min(feature.size / 2, 0.03));
    std::vector<Vec3> edge;
    if (line.size() == 1) {
        for (int angle = 0; angle <= 360; angle += 6) {
            const Vec3 oval = direction_at(angle, 0) * Vec3(1, feature.aspect, 0);
            edge.push_back(step_along(line[0],
                                      level_way(line[0], feature.turn + place_of_direction(oval).x),
                                      feature.size * length(oval)));
        }
        return {edge};
    }
    // Down one side, around the end, and back along the other.
    for (const bool back : {false, true}) {
        const auto at = [&](std::size_t i) { return line[back ? line.size() - 1 - i : i]; };
        for (std::size_t i = 0; i < line.size(); ++i) {
            const bool is_last = i + 1 == line.size();
            const double ahead =
                is_last ? 180 + turn_toward(at(i), at(i - 1)) : turn_toward(at(i), at(i + 1));
            for (int angle = 90; angle >= (is_last ? -90 : 90); angle -= 15) {
                const Vec3 point = step_along(at(i), level_way(at(i), ahead + angle), feature.size);
                // On the inside of a bend it would loop.
                if (distance_to(feature, point) > 0.98 * feature.size) edge.push_back(point);
            }
        }
    }
    if (!edge.empty()) edge.push_back(edge.front());
    return {edge, line};
}

}  // namespace nebula
