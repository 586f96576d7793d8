#pragma once

#include <vector>

#include "noise/signed_noise.h"

namespace nebula {

/// An oval that is wound up about its center.
struct Vortex {
    Vec3f center{0};
    float radius = 0;   ///< North to south.
    float stretch = 1;  ///< Its width over its height.
    float twist = 0;    ///< In radians, at the center.

    /// From 0 at the center to 1 at the edge and more beyond.
    float distance(const Vec3f& point) const;
};

/// Winds that blow east and west by turns, from pole to pole.
struct Jets {
    float speed = 0;  ///< Against the eddies'.
    float count = 0;  ///< Of pairs, for each unit of the latitude's sine.
    float phase = 0;

    /// From -1 to 1.
    float at(float north) const {
        const float t = 2 * (north * count + phase - std::floor(north * count + phase)) - 1;
        return 4 * t * (1 - std::abs(t));
    }
};

/// Winds on a sphere that neither gather nor spread what they carry: the curl of a noise, and
/// vortices. Tracing a point back along them draws any pattern out into true swirls.
class Flow {
public:
    /// `size` is that of the largest eddies, and `travel` how far they carry things, in radians.
    Flow(std::uint64_t seed, double size, double travel, int steps, int octaves,
         std::vector<Vortex> vortices);

    const std::vector<Vortex>& vortices() const { return vortices_; }

    /// Moves each point to where its air came from. `vigor` scales the eddies for each.
    /// Among jets, eddies last only where two of them meet, and there they roll up.
    void trace_eddies(PointBatch& points, const FloatBatch& vigor, const Jets& jets = {}) const;
    void unwind_vortices(PointBatch& points) const;

private:
    SignedNoise stream_;
    float size_;
    float stride_;
    int steps_;
    std::vector<Vortex> vortices_;
};

}  // namespace nebula
