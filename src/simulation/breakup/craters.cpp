#include "simulation/breakup/craters.h"

#include "core/fields/field_builder.h"
#include "core/math/places.h"
#include "core/math/portable_math.h"
#include "core/text.h"

namespace nebula {
namespace {

constexpr std::ptrdiff_t craters_per_body = 32;

}  // namespace

const Table& impact_crater_table() {
    using C = CraterSettings;
    static const Table table = make_table<C>(
        "The scar of an impact. A saved run lists those that it has made.",
        {field("body", &C::body, "The name of the body that was hit.").required(),
         field("at", &C::at, "The longitude and latitude of the crater's middle.")
             .unit(Dimension::angle)
             .required(),
         field("size", &C::size, "From the middle to the rim, as a share of the body's radius.")
             .range(least_crater, greatest_crater)
             .required(),
         field("time", &C::time,
               "When it was made. It glows from then until it has cooled. Without this it is cold.")
             .range(-largest_quantity, largest_quantity)
             .moment()});
    return table;
}

double crater_radius(const Body& target, const Lump& projectile, const State& relative,
                     Units units) {
    const double speed = length(relative.velocity);
    const double downward = std::abs(dot(relative.velocity, direction_of(relative.position)));
    if (!(downward > 0 && projectile.mass > 0 && target.gm > 0)) return 0;
    // A point is taken to be as dense as what it hits.
    const double alike = target.radius * portable::root(projectile.mass / target.mass, 3);
    const double across = 2 * (projectile.radius > 0 ? projectile.radius : alike);
    const double fling = speed * speed / (surface_gravity(target) * across);
    const double transient = 1.161 * 2 * alike * portable::exp(0.22 * portable::log(fling)) *
                             portable::root(downward / speed, 3);
    // Past this width, which is 3.2 km on the Earth, real rock slumps into a wider and flatter
    // crater.
    const double slumping = 3200 * 9.81 / surface_gravity(target);
    if (units == Units::game || 1.25 * transient < slumping) return 1.25 * transient / 2;
    return 1.17 * transient * portable::exp(0.13 * portable::log(transient / slumping)) / 2;
}

void add_crater(System& system, std::size_t body, const Lump& projectile, const State& relative) {
    const Body& target = system.bodies[body];
    if (!system.craters || target.kind != BodyKind::planet || target.radius == 0) return;
    const double size = crater_radius(target, projectile, relative, system.units) / target.radius;
    if (!(size >= least_crater)) return;
    const Vec2 at =
        place_of_direction(direction_of(target.to_own_frame(relative, system.time).position));
    std::vector<CraterSettings>& all = system.scars;
    all.push_back({target.name, glm::round(at * 1000.0) / 1000.0,
                   round_to_digits(std::min(size, greatest_crater), 3), system.time});
    if (std::ranges::count(all, target.name, &CraterSettings::body) <= craters_per_body) return;
    all.erase(std::ranges::min_element(all, {}, [&](const CraterSettings& crater) {
        return crater.body == target.name ? crater.size : HUGE_VAL;
    }));
}

double crater_heat(const CraterSettings& crater, const Body& body, double time) {
    if (!crater.time || time < *crater.time || !(body.gm > 0)) return 0;
    // In low orbits, so that it takes a while to watch in any units.
    const double orbit = 2 * pi * body.radius * std::sqrt(body.radius / body.gm);
    const double age = (time - *crater.time) / (20 * std::sqrt(crater.size) * orbit);
    return age < 1 ? (1 - age) * (1 - age) / (1 + 2 * age) : 0;
}

}  // namespace nebula
