#include "planet/paint/flow.h"

#include "core/math/curve.h"
#include "core/math/vectorized.h"

namespace nebula {
namespace {

constexpr float vortex_reach = 1.8F;

/// At the poles any level direction will do, since a curl does not depend on the frame.
Vec3f east_at(const Vec3f& point) {
    const float x = point.x + 1e-15F;
    const float scale = 1 / std::sqrt(x * x + point.y * point.y + 1e-35F);
    return {-point.y * scale, x * scale, 0};
}

}  // namespace

float Vortex::distance(const Vec3f& point) const {
    const Vec3f apart = point - center;
    const float along = dot(apart, east_at(center));
    return std::sqrt(
               std::max(dot(apart, apart) - along * along * (1 - 1 / (stretch * stretch)), 0.0F)) /
           radius;
}

Flow::Flow(std::uint64_t seed, double size, double travel, int steps, int octaves,
           std::vector<Vortex> vortices)
    : stream_(seed, 0.5 / size, octaves, 0.33),
      size_(static_cast<float>(size)),
      stride_(static_cast<float>(travel / steps)),
      steps_(steps),
      vortices_(std::move(vortices)) {}

void Flow::trace_eddies(PointBatch& points, const FloatBatch& vigor, const Jets& jets) const {
    vectorized([&] {
        // Copies, which the compiler knows that the stores cannot change.
        const float nudge = 0.01F * size_;
        const float stride = stride_;
        const Jets winds = jets;
        const FloatBatch vigors = vigor;
        PointBatch traced = points;
        PointBatch eastward = points;
        PointBatch northward = points;
        for (int step = 0; step < steps_ && stride != 0; ++step) {
            for (std::size_t i = 0; i < batch_size; ++i) {
                const Vec3f east = east_at(traced[i]);
                eastward.set(i, traced[i] + east * nudge);
                northward.set(i, traced[i] + cross(traced[i], east) * nudge);
            }
            const FloatBatch here = stream_(traced);
            const FloatBatch to_east = stream_(eastward);
            const FloatBatch to_north = stream_(northward);
            for (std::size_t i = 0; i < points.count; ++i) {
                const Vec3f east = east_at(traced[i]);
                const Vec3f eddy = cross(traced[i], east) * (to_east[i] - here[i]) -
                                   east * (to_north[i] - here[i]);
                const Vec3f jet =
                    Vec3f(-traced.y[i], traced.x[i], 0) * (winds.speed * winds.at(traced.z[i]));
                traced.set(i, normalize(traced[i] + (eddy * (100 * vigors[i]) + jet) * stride));
            }
        }
        points = traced;
    });
}

void Flow::unwind_vortices(PointBatch& points) const {
    for (const Vortex& vortex : vortices_) {
        const Vec3f east = east_at(vortex.center);
        const Vec3f north = cross(vortex.center, east);
        const float bound = vortex_reach * vortex.radius * vortex.stretch;
        FloatBatch squares;
        const int near = vectorized([&] {
            const Vec3f center = vortex.center;
            int count = 0;
            for (std::size_t i = 0; i < points.count; ++i) {
                squares[i] = dot(points[i] - center, points[i] - center);
                count += squares[i] > bound * bound ? 0 : 1;
            }
            return count;
        });
        for (std::size_t i = 0; near > 0 && i < points.count; ++i) {
            if (squares[i] > bound * bound) continue;
            const Vec3f apart = points[i] - vortex.center;
            const float fade = 1 - ramp(0.0F, vortex_reach, vortex.distance(points[i]));
            const float angle = vortex.twist * fade * fade;
            const Vec2f from(dot(apart, east) / vortex.stretch, dot(apart, north));
            const Vec2f moved =
                from * (std::cos(angle) - 1) + Vec2f(-from.y, from.x) * std::sin(angle);
            points.set(i,
                       normalize(points[i] + east * (moved.x * vortex.stretch) + north * moved.y));
        }
    }
}

}  // namespace nebula
