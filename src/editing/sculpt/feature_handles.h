#pragma once

#include "core/math/angles.h"
#include "planet/settings/feature_settings.h"

/// What can be grabbed on a feature, as unit directions in its planet's frame. A landmark has those
/// of a round feature that is as wide as it.
namespace nebula {

struct FeatureHandle {
    enum class Role { move, point, size, width, turn };
    Role role = Role::move;
    Vec3 at{0};
    std::size_t point = 0;  ///< Of its path.
};

/// `least` is in radians: nearer to its middle than that, handles could not be told apart.
std::vector<FeatureHandle> handles_of(const FeatureSettings& feature, double least);

/// After one of its handles has been dragged from one direction to another.
FeatureSettings dragged(FeatureSettings feature, const FeatureHandle& handle, const Vec3& from,
                        const Vec3& to);

/// Its edge, and its path if it has one.
std::vector<std::vector<Vec3>> outline_of(const FeatureSettings& feature);

/// In radians, from its center or its path.
double distance_to(const FeatureSettings& feature, const Vec3& direction);

Vec3 middle_of(const FeatureSettings& feature);

FeatureSettings as_feature(const LandmarkSettings& landmark, double radius);

}  // namespace nebula
