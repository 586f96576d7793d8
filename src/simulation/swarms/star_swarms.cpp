#include "simulation/swarms/star_swarms.h"

#include <array>
#include <tuple>

#include "core/work/parallel.h"
#include "simulation/swarms/random_draws.h"

namespace nebula {
namespace {

/// Plummer's sphere, cut off where it holds a share of what it would without an end.
struct PlummerBall {
    double scale = 0;
    double share = 1;

    /// The radius that holds a part of its mass, and the other way around.
    double radius_for(double part) const {
        const double root = portable::root(part * share, 3);
        return scale * root / std::sqrt(1 - root * root);
    }
    double part_within(double radius) const {
        const double ratio = radius / std::sqrt(radius * radius + scale * scale);
        return std::min(ratio * ratio * ratio / share, 1.0);
    }
    /// Up to a factor.
    double density(double radius) const {
        const double square = 1 + radius * radius / (scale * scale);
        return 1 / (square * square * std::sqrt(square));
    }
};

/// With a radius, a mass and a G of 1.
class GalaxyModel {
public:
    static constexpr std::array masses{0.16, 0.04, 0.8};  ///< By GalaxyPart.

    GalaxyModel(double central_mass, double softening)
        : central_mass_(central_mass), softening_(softening) {}

    State draw(GalaxyPart part, Random& random) const {
        return part == GalaxyPart::disk ? draw_in_disk(random)
                                        : draw_in(part == GalaxyPart::bulge ? bulge : halo, random);
    }

private:
    static constexpr PlummerBall bulge{0.07, 0.95};
    static constexpr PlummerBall halo{0.7, 0.85};
    static constexpr double disk_scale = 0.28;
    static constexpr double disk_height = 0.02;
    /// Toomre's Q. Just above 1, a disk does not break up, but grows spiral arms.
    static constexpr double disk_warmth = 1.25;

    static double uncut_disk_within(double radius) {
        return 1 - (1 + radius / disk_scale) * portable::exp(-radius / disk_scale);
    }

    /// Of a circle's speed, as if the disk's mass were a ball's.
    double speed_squared(double radius) const {
        const double inside =
            central_mass_ + masses[0] * uncut_disk_within(std::min(radius, 1.0)) / disk_share_ +
            masses[1] * bulge.part_within(radius) + masses[2] * halo.part_within(radius);
        const double softened = radius * radius + softening_ * softening_;
        return inside * radius * radius / (softened * std::sqrt(softened));
    }

    /// Its speeds bear the weight of what is above it, by Jeans's equation.
    State draw_in(const PlummerBall& ball, Random& random) const {
        const double radius = ball.radius_for(random.uniform());
        constexpr int pieces = 16;
        const double from = 1 / (radius + ball.scale);
        const double stride = (from - 1 / (ball.radius_for(1) + ball.scale)) / pieces;
        double weight = 0;
        for (int piece = 0; piece < pieces; ++piece) {
            const double outer = 1 / (from - (piece + 0.5) * stride);
            const double at = outer - ball.scale;
            weight += ball.density(at) * speed_squared(at) / at * (outer * outer * stride);
        }
        const Vec3 direction = draw_direction(random);
        Vec3 velocity = draw_normals(random);
        velocity *= std::min(1.04, 2.9 / length(velocity));  // The fastest would get away.
        return {direction * radius, velocity * std::sqrt(weight / ball.density(radius))};
    }

    State draw_in_disk(Random& random) const {
        double radius = 2;
        while (radius > 1 || radius == 0) {
            const double first = draw_exponential(random);
            radius = disk_scale * (first + draw_exponential(random));
        }
        const double circle = speed_squared(radius);
        const double slope = (speed_squared(1.01 * radius) / circle - 1) / 0.01;
        const double swing = std::max(2 + slope, 1.0);  // Of epicycles to turns, squared.
        const double density = masses[0] / disk_share_ * portable::exp(-radius / disk_scale) /
                               (2 * pi * disk_scale * disk_scale);
        const double radial =
            std::min(disk_warmth * 3.36 * density * radius / std::sqrt(swing * circle),
                     0.4 * std::sqrt(circle));
        const double mean = std::sqrt(
            std::max(circle + radial * radial * (1 - swing / 4 - 2 * radius / disk_scale), 0.0));
        const double upward = std::sqrt(pi * density * disk_height +
                                        0.8 * circle * (disk_height * disk_height) /
                                            (radius * radius + disk_height * disk_height));
        const Vec3 own =
            draw_normals(random) * Vec3(radial, radial * std::sqrt(swing) / 2, upward) +
            Vec3(0, mean, 0);

        // The stars are drawn together along two trailing arms.
        double angle = random.uniform(0, 360);
        const double from_arm = 2 * (angle + 150 * portable::log(radius + 0.1));
        angle -= 22 * std::min(radius / 0.2, 1.0) * portable::sin_cos_degrees(from_arm).sin;
        const auto [sin, cos] = portable::sin_cos_degrees(angle);
        const double level = random.uniform(0.002, 0.998);
        return {{radius * cos, radius * sin, disk_height / 2 * portable::log(level / (1 - level))},
                {own.x * cos - own.y * sin, own.x * sin + own.y * cos, own.z}};
    }

    double central_mass_;
    double softening_;
    double disk_share_ = uncut_disk_within(1);
};

/// `make(number, random)` gives each one's mass and state. Together they have no momentum.
template <class Make>
GrainList make_stars(const StarWish& wish, const Make& make) {
    GrainList stars(wish.count);
    parallel_for(wish.count, 4096, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            Random random(wish.seed, i);
            stars[i].number = static_cast<std::uint32_t>(i);
            std::tie(stars[i].mass, stars[i].state) = make(i, random);
        }
    });
    const Vec3 drift = center_of(stars).velocity;
    for (Grain& star : stars) star.state.velocity -= drift;
    return stars;
}

}  // namespace

GrainList make_cluster(const StarWish& wish) {
    const PlummerBall ball{wish.radius / plummer_half_mass, 0.999};
    return make_stars(wish, [&](std::size_t /*number*/, Random& random) {
        const double radius = ball.radius_for(random.uniform());
        // Of the escape speed. Such shares are as common as q^2 (1 - q^2)^(7/2), at most 0.093.
        double share = 0;
        for (double odds = 0; random.uniform(0, 0.093) >= odds;) {
            share = random.uniform();
            const double rest = 1 - share * share;
            odds = share * share * rest * rest * rest * std::sqrt(rest);
        }
        const double depth =
            wish.gravitational_constant * wish.mass /
                std::sqrt(radius * radius + ball.scale * ball.scale) +
            wish.central_gm / std::sqrt(radius * radius + wish.softening * wish.softening);
        return std::pair(wish.mass / static_cast<double>(wish.count),
                         State{draw_direction(random) * radius,
                               draw_direction(random) * (share * std::sqrt(2 * depth))});
    });
}

GrainList make_galaxy(const StarWish& wish) {
    const double gm = wish.gravitational_constant * wish.mass;
    const GalaxyModel model(wish.central_gm / gm, wish.softening / wish.radius);
    std::array<double, 3> counts{};
    for (std::size_t i = 0; i < wish.count; ++i)
        ++counts.at(static_cast<std::size_t>(galaxy_part(i)));
    double present = 0;  // A handful of grains has no halo.
    for (std::size_t part = 0; part < counts.size(); ++part)
        present += counts.at(part) > 0 ? GalaxyModel::masses.at(part) : 0;
    return make_stars(wish, [&](std::size_t number, Random& random) {
        const auto part = static_cast<std::size_t>(galaxy_part(number));
        const auto [position, velocity] = model.draw(galaxy_part(number), random);
        return std::pair(wish.mass * GalaxyModel::masses.at(part) / (present * counts.at(part)),
                         State{position * wish.radius, velocity * std::sqrt(gm / wish.radius)});
    });
}

}  // namespace nebula
