#include "simulation/breakup/impact_outcome.h"

#include "core/math/portable_math.h"

namespace nebula {
namespace {

/// Between scaling with momentum, 1/3, and with energy, 2/3.
constexpr double coupling = 0.36;

double raised(double base, double exponent) {
    return portable::exp(exponent * portable::log(base));
}

double ball_volume(double radius) {
    return 4 * pi / 3 * radius * radius * radius;
}

double ball_radius(double volume) {
    return portable::root(volume / (4 * pi / 3), 3);
}

/// The largest remnant of a hit in which only `engaged` of the projectile's mass takes part.
double largest_remnant(const Impact& impact, double target, double projectile, double engaged,
                       double density) {
    const double total = target + projectile;
    const double reduced = target * projectile / total;
    const double size =
        ball_radius(total / (impact.reference_density > 0 ? impact.reference_density : density));
    const double ratio = projectile / target;
    // The energy, for each unit of mass, that scatters half of it.
    const double critical =
        impact.strength * 0.6 * impact.gravitational_constant * total / size *
        raised((ratio + 1) * (ratio + 1) / (4 * ratio), 2 / (3 * coupling) - 1) *
        raised(reduced * (target + engaged) / (target * engaged), 2 - 1.5 * coupling);
    const double share =
        0.5 * reduced * length_squared(impact.relative.velocity) / total / critical;
    return total * (share < 1.8 ? 1 - share / 2 : 0.1 * raised(share / 1.8, -1.5));
}

/// The part of the target that lies in the projectile's way, where they overlap by so much.
double mass_in_the_way(const Impact& impact, double overlap) {
    const double large = impact.target.radius;
    const double small = impact.projectile.radius;
    const double level = std::clamp(overlap / small - 1, -1.0, 1.0);
    const double half_chord = std::sqrt(1 - level * level);
    const double area =
        small * small * (pi - portable::atan2(half_chord, level) + level * half_chord);
    const double depth = std::min(overlap / 2, large);
    const double chord = 2 * std::sqrt(depth * (2 * large - depth));
    return impact.target.mass * std::min(area * chord / ball_volume(large), 1.0);
}

}  // namespace

ImpactOutcome outcome_of(const Impact& impact) {
    const auto& [target, projectile, relative, g, strength, reference] = impact;
    const double total = target.mass + projectile.mass;
    const double density = total / (ball_volume(target.radius) + ball_volume(projectile.radius));
    const auto escape_speed = [&](double mass) {
        return std::sqrt(2 * g * mass / ball_radius(mass / density));
    };
    const double speed = length(relative.velocity);
    const ImpactOutcome merger{.remnant = total, .escape_speed = escape_speed(total)};
    if (!(speed * length(relative.position) > 0) || g == 0) return merger;

    const double miss = std::min(
        length(cross(relative.position, relative.velocity)) / (length(relative.position) * speed),
        1 - 1e-6);
    const double radii = target.radius + projectile.radius;
    const double overlap = radii * (1 - miss);
    const double deep = std::min(overlap / projectile.radius, 2.0);
    const double engaged = projectile.mass * deep * deep * (3 - deep) / 4;
    if (speed < escape_speed(target.mass + engaged)) return merger;

    ImpactOutcome outcome = merger;
    outcome.remnant = largest_remnant(impact, target.mass, projectile.mass, engaged, density);
    outcome.debris = total - outcome.remnant;
    outcome.runs_on = miss > target.radius / radii && outcome.remnant >= target.mass;
    if (!outcome.runs_on) return outcome;

    // Seen from the projectile, it is hit head on by what lies in its way.
    const double wall = mass_in_the_way(impact, overlap);
    outcome.remnant =
        std::min(largest_remnant(impact, projectile.mass, wall, wall, density), projectile.mass);
    outcome.debris = projectile.mass - outcome.remnant;
    return outcome;
}

}  // namespace nebula
