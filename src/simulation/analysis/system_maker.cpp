#include "simulation/analysis/system_maker.h"

#include <algorithm>

#include "core/names.h"
#include "core/text.h"
#include "simulation/analysis/stability.h"

namespace nebula {
namespace {

constexpr double checked_orbits = 100;

class Maker {
public:
    Maker(std::int64_t seed, std::uint64_t attempt)
        : random_(static_cast<std::uint64_t>(seed), attempt) {}

    SystemSettings make() {
        add_star();
        const std::uint64_t planets = 3 + random_.below(3);
        const std::uint64_t belt_after = 1 + random_.below(planets - 1);
        double axis = *system_.bodies[0].radius * random_.uniform(6, 8);
        for (std::uint64_t place = 0; place < planets; ++place) {
            add_planet(axis, place + 1 == planets);
            const double next = axis * (place + 1 == belt_after ? random_.uniform(2.1, 2.4)
                                                                : random_.uniform(1.6, 1.85));
            if (place + 1 == belt_after) add_belt(axis, next);
            axis = next;
        }
        return std::move(system_);
    }

private:
    double draw(double low, double high, int digits = 3) {
        return round_to_digits(random_.uniform(low, high), digits);
    }
    double draw_angle(double most) { return std::floor(random_.uniform(0, most)); }

    std::string new_name() {
        while (true) {
            std::string name = make_name(random_);
            if (std::ranges::count(system_.bodies, name, &BodySettings::name) == 0) return name;
        }
    }

    void add_star() {
        system_ = {.name = new_name(), .step = 0.25};
        system_.bodies.push_back({.name = system_.name,
                                  .kind = BodyKind::star,
                                  .radius = draw(200, 300),
                                  .mass = draw(2e8, 4e8),
                                  .pinned = true});
    }

    OrbitSettings orbit(const std::string& around, double axis, double most_eccentric,
                        double most_inclined) {
        return {.around = {around},
                .semi_major_axis = round_to_digits(axis, 3),
                .eccentricity = std::floor(random_.uniform(0, most_eccentric) * 1000) / 1000,
                .inclination = draw_angle(most_inclined),
                .ascending_node = draw_angle(360),
                .argument_of_periapsis = draw_angle(360),
                .true_anomaly = draw_angle(360)};
    }

    void add_planet(double axis, bool outermost) {
        const BodySettings star = system_.bodies[0];
        // Inner planets are small, and only the outer ones have room for moons.
        const double size = std::min(axis / (*star.radius * 25), 1.0);
        const double radius = draw(26 + 20 * size, 38 + 32 * size, 2);
        const BodySettings planet{
            .name = new_name(),
            .radius = radius,
            .mass = round_to_digits(radius * radius * radius * random_.uniform(1.6, 2.6), 3),
            .spin_period = draw(40, 160, 2),
            .axial_tilt = draw_angle(30),
            .tilt_direction = draw_angle(360),
            .orbit = orbit(star.name, axis, 0.06, 5)};
        system_.bodies.push_back(planet);
        const double room =
            0.3 * hill_radius(axis * (1 - *planet.orbit->eccentricity), *planet.mass, *star.mass);
        double distance = radius * random_.uniform(2.3, 2.9);
        for (std::uint64_t moons = std::max<std::uint64_t>(random_.below(4), outermost);
             moons > 0 && distance < room; --moons) {
            const double moon_radius = draw(0.14 * radius, 0.24 * radius, 2);
            system_.bodies.push_back(
                {.name = new_name(),
                 .radius = moon_radius,
                 .mass = round_to_digits(moon_radius * moon_radius * moon_radius * 1.2, 3),
                 .orbit = orbit(planet.name, distance, 0.03, 9)});
            distance *= random_.uniform(1.8, 2.1);
        }
    }

    void add_belt(double inner_planet, double outer_planet) {
        const double gap = outer_planet - inner_planet;
        system_.belts.push_back({.name = system_.name + " belt",
                                 .around = {system_.name},
                                 .count = 4000,
                                 .seed = static_cast<std::int64_t>(random_.below(10000)),
                                 .inner_radius = round_to_digits(inner_planet + 0.3 * gap, 3),
                                 .outer_radius = round_to_digits(inner_planet + 0.6 * gap, 3),
                                 .thickness = round_to_digits(0.06 * gap, 2),
                                 .eccentricity = 0.04,
                                 .rock_radius = 8});
    }

    Random random_;
    SystemSettings system_;
};

}  // namespace

SystemSettings make_system(std::int64_t seed, const Progress& progress) {
    for (std::uint64_t attempt = 0; attempt < 100; ++attempt) {
        SystemSettings settings = Maker(seed, attempt).make();
        const System system = build_system(settings);
        const Family family(settings, system);
        double longest = 0;
        bool has_moon = false;
        for (const auto& orbit : osculating_orbits(system)) {
            if (orbit) longest = std::max(longest, orbit->elements.period(orbit->mu));
            has_moon = has_moon || (orbit && orbit->primary != 0);
        }
        // A little longer, since the periods wander.
        const double until = 1.05 * checked_orbits * longest;
        if (has_moon &&
            check_stability(Simulation(system), family, until, Stop::at_first_failure, progress)
                .survived()) {
            return settings;
        }
    }
    throw Failure("no system from this seed survived; try another seed");
}

}  // namespace nebula
