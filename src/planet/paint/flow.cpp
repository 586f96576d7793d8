#include "planet/paint/flow.h"

#include "core/math/curve.h"
#include "core/math/vectorized.h"

namespace nebula {
namespace {

constexpr float vortex_reach = 1.8F;

/// East, and north; at the poles any pair will do, since a curl does not depend on the frame.
std::pair<Vec3f, Vec3f> level_axes(const Vec3f& point) {
    const Vec3f east = normalize(Vec3f(-point.y, point.x + 1e-20F, 0) * 1e10F);
    return {east, cross(point, east)};
}

}  // namespace

float Vortex::distance(const Vec3f& point) const {
    const Vec3f apart = point - center;
    const float along = dot(apart, level_axes(center).first);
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
        const float nudge = 0.01F * size_;
        std::array<PointBatch, 2> nudged{points, points};
        for (int step = 0; step < steps_ && stride_ != 0; ++step) {
            for (std::size_t i = 0; i < points.count; ++i) {
                const auto [east, north] = level_axes(points[i]);
                nudged[0].set(i, points[i] + east * nudge);
                nudged[1].set(i, points[i] + north * nudge);
            }
            const FloatBatch here = stream_(points);
            const std::array there{stream_(nudged[0]), stream_(nudged[1])};
            for (std::size_t i = 0; i < points.count; ++i) {
                const Vec3f point = points[i];
                const auto [east, north] = level_axes(point);
                const Vec3f eddy =
                    (north * (there[0][i] - here[i]) - east * (there[1][i] - here[i])) *
                    (vigor[i] * size_ / nudge);
                points.set(i, normalize(point + (eddy + Vec3f(-point.y, point.x, 0) *
                                                            (jets.speed * jets.at(point.z))) *
                                                    stride_));
            }
        }
    });
}

void Flow::unwind_vortices(PointBatch& points) const {
    for (const Vortex& vortex : vortices_) {
        const auto [east, north] = level_axes(vortex.center);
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
