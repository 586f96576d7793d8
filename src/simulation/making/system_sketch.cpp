#include "simulation/making/system_sketch.h"

#include <algorithm>
#include <array>

#include "core/math/portable_math.h"

namespace nebula {
namespace {

/// Beyond this distance water freezes, and planets can grow into giants.
constexpr double snow_line = 2.2;

class Sketcher {
public:
    Sketcher(const SystemWishes& wishes, Random& random) : wishes_(wishes), random_(random) {}

    SystemSketch sketch() {
        using enum SystemKind;
        constexpr std::array with_one_star{classic, classic, hot_giant, eccentric_giant,
                                           moon_family};
        made_.kind = wishes_.kind == any ? with_one_star.at(random_.below(with_one_star.size()))
                                         : wishes_.kind;
        made_.star = dwarf_star(random_, 0.3, 2.2);
        switch (made_.kind) {
            case twin_suns:
                sketch_twins();
                break;
            case resonant_chain:
                sketch_chain();
                break;
            case hot_giant:
                sketch_hot_giant();
                break;
            case eccentric_giant:
                sketch_eccentric_giant();
                break;
            case moon_family:
                sketch_family();
                break;
            case black_hole:
                made_.star = chance(0.3) ? red_giant(random_) : dwarf_star(random_, 1.5, 5);
                made_.hole_mass = spread(4, 12);
                add_ordinary(spread(0.5, 1.5), count(1, 4));
                break;
            default:
                if (chance(0.15)) made_.star = red_giant(random_);
                add_ordinary(spread(0.25, 0.6), count(3, 7));
        }
        const std::size_t planets = made_.planets.size();
        const std::size_t belts =
            wishes_.kind == any ? 1
                                : std::array<std::size_t, 5>{0, 0, 1, 1, 2}.at(random_.below(5));
        for (std::size_t i = 0; i < belts; ++i) {
            const std::size_t after =
                made_.is_resonant || i == 1 ? planets - 1 : random_.below(planets);
            if (made_.belts.empty() || made_.belts.back() != after) made_.belts.push_back(after);
            if (after + 1 < planets) made_.planets[after + 1].spacing *= 1.3;
        }
        if (wishes_.kind == any && made_.kind != moon_family) {
            SketchedPlanet& heaviest = *std::ranges::max_element(
                made_.planets.rbegin(), made_.planets.rend(), {}, &SketchedPlanet::mass);
            (heaviest.eccentricity < 0.2 && made_.kind != hot_giant ? heaviest
                                                                    : made_.planets.back())
                .has_family = true;
            for (SketchedPlanet& planet : made_.planets)
                planet.moons = planet.has_family ? 1 + random_.below(2) : planet.moons;
        }
        return made_;
    }

private:
    bool chance(double probability) { return random_.uniform() < probability; }

    /// Evenly in proportion.
    double spread(double low, double high) {
        return low * portable::exp(random_.uniform() * portable::log(high / low));
    }

    std::size_t count(std::size_t least, std::size_t most) {
        const std::size_t drawn = least + random_.below(most - least + 1);
        return wishes_.planets ? static_cast<std::size_t>(*wishes_.planets) : drawn;
    }

    /// Small and rocky near the star, and mostly giants beyond the snow line.
    void add_ordinary(double distance, std::size_t planets) {
        if (made_.planets.empty()) made_.innermost = distance;
        const double stirred = chance(0.35) ? 3 : 1;
        for (std::size_t i = 0; i < planets; ++i) {
            const double spacing =
                planets > 7 ? random_.uniform(1.35, 1.5) : random_.uniform(1.4, 1.9);
            if (!made_.planets.empty()) distance *= spacing;
            const bool is_giant = chance(distance > snow_line ? 0.65 : distance > 1.3 ? 0.2 : 0.06);
            const double mass = !is_giant                    ? spread(0.08, 5)
                                : planets > 7 || chance(0.4) ? spread(10, 25)
                                                             : spread(70, 500);
            made_.planets.push_back({mass, spacing, random_.uniform(0, 0.05 * stirred),
                                     random_.uniform(0, 3.5 * stirred),
                                     static_cast<std::size_t>(random_.below(is_giant ? 4 : 3))});
        }
    }

    void sketch_twins() {
        made_.star = dwarf_star(random_, 0.6, 3.5);
        made_.companion = dwarf_star(random_, 0.14 * made_.star.mass, made_.star.mass);
        made_.has_far_companion = chance(0.35);
        add_ordinary(spread(0.5, 1.1), count(1, made_.has_far_companion ? 3 : 4));
    }

    // As at TRAPPIST-1, each year is in a ratio of small numbers to the one before.
    void sketch_chain() {
        made_.star = dwarf_star(random_, 0, 0.75);
        made_.is_resonant = true;
        made_.innermost = spread(0.22, 0.55);
        constexpr std::array ratios{1.5, 1.5, 4.0 / 3, 5.0 / 3, 2.0, 1.6};
        const double usual_mass = spread(0.5, 4);
        const std::size_t planets = count(4, 8);
        for (std::size_t i = 0; i < planets; ++i) {
            // Real chains lie a little wide of the exact ratios.
            const double ratio = 1.006 * ratios.at(random_.below(planets > 8 ? 3 : ratios.size()));
            made_.planets.push_back({usual_mass * spread(0.4, 1.5),
                                     portable::root(ratio * ratio, 3), random_.uniform(0, 0.006),
                                     random_.uniform(0, 0.6)});
        }
    }

    void sketch_hot_giant() {
        made_.star = dwarf_star(random_, 0.65, 1.9);
        made_.innermost = spread(0.05, 0.11);
        made_.planets.push_back({spread(150, 900), 1, 0, random_.uniform(0, 25)});
        add_ordinary(0.4, count(2, 4) - 1);
        if (made_.planets.size() > 1) made_.planets[1].spacing = spread(3.5, 7);
    }

    // It has thrown out whatever was near its path.
    void sketch_eccentric_giant() {
        const std::size_t planets = count(1, 4);
        add_ordinary(spread(0.3, 0.9), planets - 1);
        if (planets == 1) made_.innermost = spread(0.7, 3);
        made_.planets.push_back(
            {spread(150, 1200), 3, random_.uniform(0.4, 0.78), random_.uniform(0, 24), 1});
    }

    void sketch_family() {
        made_.star = dwarf_star(random_, 0.55, 3.5);
        const std::size_t planets = count(1, 3);
        add_ordinary(spread(0.3, 0.9), planets - 1);
        // Near enough for its moons to have seas, or out in the cold.
        if (planets == 1) made_.innermost = chance(0.6) ? spread(0.9, 1.2) : spread(2, 4);
        made_.planets.push_back({spread(250, 1200), 2, random_.uniform(0, 0.04),
                                 random_.uniform(0, 3),
                                 4 + static_cast<std::size_t>(random_.below(3)), true});
    }

    const SystemWishes& wishes_;
    Random& random_;
    SystemSketch made_;
};

}  // namespace

SystemSketch sketch_system(const SystemWishes& wishes, Random& random) {
    return Sketcher(wishes, random).sketch();
}

}  // namespace nebula
