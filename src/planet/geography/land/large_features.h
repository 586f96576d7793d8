#pragma once

#include "planet/features/features.h"
#include "planet/geography/land/bedrock.h"

namespace nebula {

/// The features and strokes that go into a world's bedrock.
struct LargeFeatures {
    const Features* features = nullptr;
    std::uint64_t print = 0;        ///< Of those alone.
    std::vector<Vec3f> directions;  ///< Where each node is on the planet.
    float per_meter = 1;            ///< From the world's meters to a fraction of the radius.

    /// Empty if none sketches.
    std::vector<Sketched> sketch() const;

    /// What the firm ones have done at each node. Both are empty if there are none.
    struct Firm {
        std::vector<float> rises;
        std::vector<float> shares;  ///< How far they keep erosion off.
    };

    /// `sea` is in meters.
    Firm add_to(Bedrock& rock, std::optional<double> sea) const;
};

}  // namespace nebula
