#include "simulation/making/system_layout.h"

#include <algorithm>

#include "core/math/portable_math.h"
#include "core/names.h"
#include "core/text.h"
#include "simulation/analysis/stability.h"

namespace nebula {
namespace {

constexpr double earth_kilograms = 5.972e24;
constexpr double earth_meters = 6.371e6;
constexpr double sun_kilograms = 1.98841e30;
constexpr double sun_meters = 6.957e8;

/// The outermost year over the shortest month. More would make a system slow to play and to check.
constexpr double most_period_ratio = 600;

double raised_to(double base, double exponent) {
    return portable::exp(exponent * portable::log(base));
}

/// In Earths, after Chen and Kipping (2017): rock, then ever more gas, up to Jupiter's size.
double radius_for_mass(double mass) {
    return mass < 6 ? raised_to(mass, 0.28) : std::min(0.81 * raised_to(mass, 0.59), 11.5);
}

/// Radii and masses in a system's units. A game has fat, heavy planets close to a small star.
struct BodySize {
    double radius = 0;
    double mass = 0;
};

class SystemLayout {
public:
    SystemLayout(const SystemSketch& sketch, Units units, double caution, Random& random)
        : sketch_(sketch), is_game_(units == Units::game), caution_(caution), random_(random) {
        made_.kind = sketch.kind;
        made_.settings.units = units;
        made_.settings.name = new_name();
    }

    MadeSystem lay_out() {
        add_stars();
        space_planets();
        place_companion();
        for (std::size_t i = 0; i < axes_.size(); ++i) add_planet(i);
        for (const std::size_t after : sketch_.belts) add_belt(after);
        if (is_game_) made_.settings.au = round_to_digits(unit_ / std::sqrt(luminosity_), 3);
        made_.settings.integrator = is_game_ ? std::nullopt : std::optional(Method::leapfrog);
        made_.settings.step = round_to_digits(shortest_ / 90, 1);
        return std::move(made_);
    }

private:
    double draw(double low, double high, int digits = 3) {
        return round_to_digits(random_.uniform(low, high), digits);
    }
    double draw_angle(double most) { return std::floor(random_.uniform(0, most)); }

    std::string new_name() {
        while (true) {
            std::string name = make_name(random_);
            if (name != made_.settings.name &&
                std::ranges::count(made_.settings.bodies, name, &BodySettings::name) == 0)
                return name;
        }
    }

    BodySettings& add(const std::string& name, const BodySize& size, const BodyNature& nature) {
        made_.natures.push_back(nature);
        return made_.settings.bodies.emplace_back(
            BodySettings{.name = name,
                         .radius = round_to_digits(size.radius, 3),
                         .mass = round_to_digits(size.mass, 3)});
    }

    double star_mass(double suns) const {
        return is_game_ ? 3e8 * std::sqrt(suns) : sun_kilograms * suns;
    }

    BodySize size_of(double mass) const {
        const double radius = radius_for_mass(mass);
        if (!is_game_) return {earth_meters * radius, earth_kilograms * mass};
        const double shown = (sketch_.is_resonant ? 30 : 46) * raised_to(radius, 0.42);
        return {shown, shown * shown * shown * (sketch_.is_resonant ? 0.08 : 1.3) *
                           raised_to(mass / (radius * radius * radius), 0.45)};
    }

    double period_of(double axis, double mass) const {
        return 2 * pi *
               std::sqrt(
                   axis * axis * axis /
                   ((is_game_ ? game_gravitational_constant : si::gravitational_constant) * mass));
    }

    OrbitSettings orbit(const Names& around, double mass, double axis, double eccentricity,
                        double inclination) {
        // The step has to suit its quickest passage.
        shortest_ = std::min(shortest_, period_of(axis * (1 - eccentricity), mass));
        return {.around = around,
                .semi_major_axis = round_to_digits(axis, sketch_.is_resonant ? 4 : 3),
                .eccentricity = std::floor(1000 * eccentricity) / 1000,
                .inclination = std::floor(10 * inclination) / 10,
                .ascending_node = draw_angle(360),
                .argument_of_periapsis = draw_angle(360),
                .true_anomaly = draw_angle(360)};
    }

    void add_star(const std::string& name, const StarType& type) {
        BodySettings& star =
            add(name,
                {is_game_ ? 250 * raised_to(type.radius, 0.38) : sun_meters * type.radius,
                 star_mass(type.mass)},
                {});
        star.kind = BodyKind::star;
        star.luminosity = round_to_digits(type.luminosity(), 3);
        star.temperature = type.temperature;
        made_.stars += (made_.stars.empty() ? "" : " and ") + std::string(type.name);
    }

    void add_stars() {
        std::vector<BodySettings>& bodies = made_.settings.bodies;
        if (sketch_.hole_mass) {
            // In a game it is drawn far larger than its mass would make it.
            BodySettings& hole = add(made_.settings.name,
                                     {is_game_ ? draw(60, 110) : 2953 * *sketch_.hole_mass,
                                      star_mass(*sketch_.hole_mass)},
                                     {});
            hole.kind = BodyKind::black_hole;
            hole.disk_radius = draw(7, 13, 2);
            hole.axial_tilt = draw_angle(25);
            hole.tilt_direction = draw_angle(360);
        }
        add_star(bodies.empty() ? made_.settings.name : new_name(), sketch_.star);
        if (sketch_.companion) add_star(new_name(), *sketch_.companion);
        bodies.front().pinned = is_game_ && bodies.size() == 1;
        for (std::size_t i = 0; i < (sketch_.has_far_companion ? 1 : bodies.size()); ++i) {
            center_.push_back(bodies[i].name);
            center_mass_ += *bodies[i].mass;
            luminosity_ += bodies[i].luminosity.value_or(0);
            center_room_ +=
                *bodies[i].radius *
                (bodies[i].kind == BodyKind::black_hole ? bodies[i].disk_radius / 2 : 1);
        }
    }

    /// Where a planet's moons would be, in its radii.
    static double moon_distance(std::size_t number, bool is_giant, bool is_game) {
        // Neighbors' months are then as 1 to 2, like those of Jupiter's moons, and a little wider.
        return (is_game ? 2.5 : is_giant ? 7 : 16) * raised_to(1.63, static_cast<double>(number));
    }

    /// Moons are safe within this share of a planet's orbit.
    double moon_room(const SketchedPlanet& planet) const {
        return 0.33 / std::sqrt(caution_) *
               hill_radius(1 - planet.eccentricity, size_of(planet.mass).mass, center_mass_);
    }

    void space_planets() {
        const std::vector<SketchedPlanet>& planets = sketch_.planets;
        axes_.push_back(sketch_.innermost);
        for (std::size_t i = 1; i < planets.size(); ++i) {
            // Neighbors keep some of their common Hill radii apart, even at their nearest.
            const double hill =
                portable::root((size_of(planets[i - 1].mass).mass + size_of(planets[i].mass).mass) /
                                   (3 * center_mass_),
                               3);
            const double safe = (1 + planets[i - 1].eccentricity) / (1 - planets[i].eccentricity) *
                                (1 + caution_ * std::max(6.5 * hill, 0.15));
            axes_.push_back(axes_.back() * (sketch_.is_resonant
                                                ? planets[i].spacing
                                                : std::max(planets[i].spacing, safe)));
        }
        // A pair needs room for itself, and throws out what is within a few times that.
        const double clear = center_room_ * (center_.size() > 1                      ? 2.6 * 3.6
                                             : sketch_.kind == SystemKind::hot_giant ? 2.8
                                                                                     : 4.5);
        const double least = clear / (axes_.front() * (1 - planets.front().eccentricity));
        unit_ = is_game_ ? least : si::au * std::sqrt(luminosity_);
        double widening = std::max(least / unit_, 1.0);
        for (std::size_t i = 0; i < planets.size(); ++i) {
            if (!planets[i].has_family) continue;
            const double needed =
                1.01 * size_of(planets[i].mass).radius *
                moon_distance(planets[i].moons - 1, planets[i].mass > 6, is_game_);
            widening = std::max(widening, needed / (moon_room(planets[i]) * axes_[i] * unit_));
        }
        for (double& axis : axes_) axis *= unit_ * widening;
        // In a game the light is scaled along, and real planets only get colder.
        if (is_game_) unit_ *= widening;
        longest_ = period_of(axes_.back(), center_mass_);
    }

    void place_companion() {
        std::vector<BodySettings>& bodies = made_.settings.bodies;
        if (bodies.size() == 1) return;
        const double eccentricity = random_.uniform(0, 0.25);
        const double axis =
            sketch_.has_far_companion
                ? axes_.back() * caution_ * random_.uniform(4, 5) / (1 - eccentricity)
                : axes_.front() / (caution_ * (3.2 + 3 * eccentricity));
        bodies[1].orbit = orbit({bodies[0].name}, *bodies[0].mass + *bodies[1].mass, axis,
                                eccentricity, random_.uniform(0, 4));
    }

    void add_planet(std::size_t number) {
        const SketchedPlanet& sketched = sketch_.planets[number];
        const double axis = axes_[number];
        const BodySize size = size_of(sketched.mass);
        const double sunlight = unit_ * unit_ / (axis * axis);
        const std::string name = new_name();
        BodySettings& planet =
            add(name, size, {sketched.mass, radius_for_mass(sketched.mass), sunlight});
        planet.orbit =
            orbit(center_, center_mass_, axis, sketched.eccentricity, sketched.inclination);
        // Tides have stopped the spin of those that are close to their star.
        const bool is_locked = sunlight > 60 || (sketch_.is_resonant && sketch_.star.mass < 0.4);
        planet.spin_period =
            is_locked  ? round_to_digits(period_of(*planet.orbit->semi_major_axis, center_mass_), 4)
            : is_game_ ? draw(40, 160, 2)
                       : 3600 * (sketched.mass > 6 ? draw(9, 18, 2) : draw(16, 40, 2));
        if (!is_locked) {
            planet.axial_tilt = draw_angle(random_.below(8) == 0 ? 100 : 32);
            planet.tilt_direction = draw_angle(360);
        }
        for (std::size_t i = 0, moons = 0; moons < sketched.moons; ++i) {
            const double distance = size.radius * moon_distance(i, sketched.mass > 6, is_game_);
            if (distance > axis * moon_room(sketched)) break;
            if (!sketched.has_family &&
                period_of(distance, size.mass) * most_period_ratio < longest_)
                continue;
            add_moon(name, sketched, distance,
                     {.sunlight = sunlight,
                      .is_moon = true,
                      .is_kneaded = i == 0 && sketched.mass > 50});
            ++moons;
        }
    }

    void add_moon(const std::string& planet, const SketchedPlanet& sketched, double distance,
                  BodyNature nature) {
        const BodySize host = size_of(sketched.mass);
        // A family's moons are worlds of their own, the heavier for a heavy giant.
        const double share = sketched.mass > 6 ? (sketched.moons > 3 ? 5e-4 : 1.2e-4) : 0.012;
        nature.mass = sketched.mass * share * raised_to(0.1, random_.uniform());
        nature.radius = radius_for_mass(nature.mass);
        BodySize size = size_of(nature.mass);
        if (is_game_) {
            // Neighbors must be light, and yet dense enough for tides to leave them whole.
            const bool is_alone = sketched.moons == 1;
            const double share_of_size =
                is_alone ? random_.uniform(0.18, 0.26) : random_.uniform(0.1, 0.16);
            size.radius = std::min(0.8 * size.radius, host.radius * share_of_size);
            size.mass =
                host.mass * (is_alone ? 0.55 : 0.24) * raised_to(size.radius / host.radius, 3);
        }
        BodySettings& moon = add(new_name(), size, nature);
        moon.orbit =
            orbit({planet}, host.mass, distance, random_.uniform(0, 0.015), random_.uniform(0, 5));
        moon.spin_period =
            round_to_digits(period_of(*moon.orbit->semi_major_axis, host.mass + size.mass), 4);
    }

    void add_belt(std::size_t after) {
        const double inner = axes_[after] * (1 + sketch_.planets[after].eccentricity);
        const double outer = after + 1 < axes_.size()
                                 ? axes_[after + 1] * (1 - sketch_.planets[after + 1].eccentricity)
                                 : 1.8 * inner;
        const double gap = outer - inner;
        const bool is_icy = inner > 2.2 * unit_;
        made_.settings.belts.push_back(
            {.name = made_.settings.name + (made_.settings.belts.empty() ? " belt" : " outer belt"),
             .around = center_,
             .count = 4000,
             .seed = static_cast<std::int64_t>(random_.below(10000)),
             .inner_radius = round_to_digits(inner + 0.3 * gap, 3),
             .outer_radius = round_to_digits(inner + random_.uniform(0.38, 0.75) * gap, 3),
             .thickness = round_to_digits(0.06 * gap, 2),
             .eccentricity = 0.04,
             .rock_radius = is_game_ ? 8 : 50000.0,
             .color = color_of(is_icy ? 0xa9bccb : 0x9a8f80)});
    }

    const SystemSketch& sketch_;
    bool is_game_;
    double caution_;
    Random& random_;
    MadeSystem made_;

    // Of what the planets go around.
    Names center_;
    double center_mass_ = 0;
    double center_room_ = 0;
    double luminosity_ = 0;

    double unit_ = 1;  ///< The distance at which that gives the Earth's sunlight.
    std::vector<double> axes_;
    double longest_ = 0;  ///< Periods, as is the next.
    double shortest_ = HUGE_VAL;
};

}  // namespace

MadeSystem lay_out_system(const SystemSketch& sketch, Units units, double caution, Random& random) {
    return SystemLayout(sketch, units, caution, random).lay_out();
}

}  // namespace nebula
