#include "bake/sky/far_land.h"

#include "core/math/curve.h"
#include "core/work/long_loops.h"
#include "population/scatter/scatter.h"

namespace nebula {
namespace {

struct FarPoint {
    float row = 0;  ///< In the panorama, counted from its top edge.
    Vec3f light{0};
};

/// Samples on rings around the region. The first is the farthest, and the last is its outline.
class FarLand {
public:
    FarLand(const Panorama& panorama, const Planet& planet, const Lookout& lookout)
        : spokes(panorama.width / 2),
          rings(std::max<std::size_t>(panorama.width / 9, 48)),
          panorama_(panorama),
          planet_(planet),
          lookout_(lookout) {
        const Shape& shape = planet.shape();
        const double lowest = 1.0 + shape.surface(shape.lowest());
        const auto horizon = [&](double radius) {
            return std::acos(std::min(lowest / radius, 1.0));
        };
        farthest_ = std::clamp(horizon(length(lookout.eye)) + horizon(1.0 + shape.highest()),
                               std::min(2 * lookout.frame.extent / lookout.frame.origin, 1.5), 1.5);
        for (const ScatterKind& kind : scatter_kinds(planet)) {
            if (kind.habitat >= Habitat::cold_forest && kind.habitat <= Habitat::hot_forest)
                tree_height_ = std::max(tree_height_, kind.size / lookout.frame.radius);
        }
    }

    void sample(const ClosePaint& paint, std::size_t begin, std::size_t end,
                std::span<FarPoint> points) const {
        const double footprint = angle(Vec2(1, 0), static_cast<double>(begin + end) / 2) * 3 * pi /
                                 static_cast<double>(spokes);
        const SurfaceGrid grid(
            planet_,
            {.projection = [&](double spoke, double ring) { return direction(spoke, ring); },
             .width = spokes,
             .height = rings,
             .footprint = static_cast<float>(footprint),
             .drained = true},
            begin, end);
        for (std::size_t ring = begin; ring < end; ++ring) {
            const std::vector<CloseLook> looks = paint.row(grid, ring, spokes, 1);
            for (std::size_t spoke = 0; spoke < spokes; ++spoke)
                points[ring * spokes + spoke] =
                    point(grid, grid.index(spoke, ring), spoke, looks[spoke]);
        }
    }

    /// On ground that has this normal.
    Vec3f daylight(const Vec3& place, const Vec3& normal, double footprint) const {
        const SkyAir& air = lookout_.air;
        const auto facing = static_cast<float>(std::max(dot(normal, air.to_sun()), 0.0));
        const float clear =
            lookout_.clouds != nullptr ? lookout_.clouds->clearness(place, footprint) : 1;
        return air.sunlight(place) * (facing * clear + 0.03F) + 2.0F * air.skylight(place);
    }

    const std::size_t spokes;
    const std::size_t rings;

private:
    double angle(const Vec2& out, double ring) const {
        const RegionFrame& frame = lookout_.frame;
        const double edge = std::asin(std::min(
            frame.extent / (2 * frame.origin * std::max(std::abs(out.x), std::abs(out.y))), 1.0));
        return farthest_ * std::pow(edge / farthest_, ring / static_cast<double>(rings - 1));
    }

    Vec3 direction(double spoke, double ring) const {
        const Vec2 out(
            panorama_.direction(2 * spoke, static_cast<double>(panorama_.height - 1) / 2));
        const double apart = angle(out, ring);
        return lookout_.frame.axes * Vec3(out * std::sin(apart), std::cos(apart));
    }

    FarPoint point(const SurfaceGrid& grid, std::size_t at, std::size_t spoke,
                   const CloseLook& look) const {
        const Vec3 up = grid.exact_direction(at);
        // Woods stand on the ground with an uneven top, and much of them lies in their own shade.
        const float trees = grid.material(at).cover.trees * (1 - look.water);
        const double crown =
            Random(spoke, std::bit_cast<std::uint32_t>(grid.ground(at))).uniform(0.55, 1);
        const Vec3 place = up * (1 + grid.surface(at) + trees * crown * tree_height_);
        const double way = distance(place, lookout_.eye);
        const SightLine line{lookout_.eye, (place - lookout_.eye) / way};
        const auto near = static_cast<float>(1 - ramp(50.0, 400.0, way / (tree_height_ + 1e-12)));
        Vec3f light = to_linear(look.color) * daylight(place, grid.normal(at), grid.footprint()) *
                          (1 + trees * near * static_cast<float>(2.4 * (crown - 0.72))) +
                      to_linear(look.glow);
        if (look.water > 0 && !planet_.glows()) {
            // At a low angle one sees the sides of waves, which mirror sky well over the horizon.
            const auto mirrored = static_cast<float>(
                0.02 + 0.47 * std::pow(1 - std::abs(dot(line.direction, up)), 5));
            const Vec3f& sky =
                panorama_.light[panorama_.height * 11 / 25 * panorama_.width + 2 * spoke];
            light = glm::mix(light, sky, look.water * mirrored);
        }
        const double down =
            std::acos(std::clamp(dot(line.direction, lookout_.frame.axes[2]), -1.0, 1.0));
        return {static_cast<float>(down / pi * static_cast<double>(panorama_.height)),
                lookout_.air.along(line, way, 2).over(light)};
    }

    const Panorama& panorama_;
    const Planet& planet_;
    const Lookout& lookout_;
    double farthest_ = 0;     ///< In radians.
    double tree_height_ = 0;  ///< In radii.
};

/// From near to far, each point fills what it rises above the nearer ones, to a part of a pixel.
void draw_far_column(Panorama& panorama, std::size_t column,
                     std::span<const FarPoint> near_to_far) {
    std::vector<glm::vec4> sums(panorama.height, glm::vec4(0));
    float skyline = near_to_far.front().row;
    for (std::size_t i = 1; i < near_to_far.size(); ++i) {
        const FarPoint& nearer = near_to_far[i - 1];
        const FarPoint& point = near_to_far[i];
        while (point.row < skyline) {
            const float row = std::ceil(skyline) - 1;
            const float top = std::max(row, point.row);
            const float share = (nearer.row - (top + skyline) / 2) / (nearer.row - point.row);
            sums[static_cast<std::size_t>(row)] +=
                glm::vec4(glm::mix(nearer.light, point.light, share), 1) * (skyline - top);
            skyline = top;
        }
    }
    for (std::size_t row = 0; row < panorama.height; ++row) {
        Vec3f& light = panorama.light[row * panorama.width + column];
        light = light * std::max(1 - sums[row].w, 0.0F) + Vec3f(sums[row]);
    }
}

}  // namespace

void paint_far_land(Panorama& panorama, const Planet& planet, const ClosePaint& paint,
                    const Lookout& lookout, const Color& ground, const Progress& progress) {
    const FarLand land(panorama, planet, lookout);
    std::vector<FarPoint> points(land.spokes * land.rings);
    parallel_for(land.rings, 12, progress.part(0, 0.9), [&](std::size_t begin, std::size_t end) {
        land.sample(paint, begin, end, points);
    });
    const Vec3f foot = to_linear(ground) * land.daylight(lookout.eye, lookout.frame.axes[2], 1);
    const auto bottom = static_cast<float>(panorama.height);
    parallel_for(
        panorama.width, 64, progress.part(0.9, 1), [&](std::size_t begin, std::size_t end) {
            for (std::size_t column = begin; column < end; ++column) {
                std::vector<FarPoint> line{{bottom, foot}, {bottom, foot}};
                for (std::size_t ring = land.rings; ring-- > 0;) {
                    const FarPoint& left = points[ring * land.spokes + column / 2];
                    const FarPoint& right =
                        points[ring * land.spokes + (column + 1) / 2 % land.spokes];
                    line.push_back({(left.row + right.row) / 2, (left.light + right.light) / 2.0F});
                }
                line[1].row = std::min(line[2].row + 0.01F * bottom, bottom);
                draw_far_column(panorama, column, line);
            }
        });
}

}  // namespace nebula
