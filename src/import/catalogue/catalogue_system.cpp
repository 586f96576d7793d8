#include "import/catalogue/catalogue_system.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/fields/typed_units.h"
#include "core/text.h"
#include "import/catalogue/catalogue_angles.h"
#include "import/catalogue/catalogue_sizes.h"
#include "orbit/elements.h"
#include "scene/scene.h"

namespace nebula {
namespace {

/// For a pair of stars of which nothing is known, and which no planet goes around.
constexpr double wide_pair = 1000 * si::au;

/// A planet is safe at five times its pair's distance, and a pair at a fifth of the planet's.
constexpr double safe_ratio = 5;

/// A period and an axis that differ by less agree, as far as rounded masses can tell.
constexpr double axis_tolerance = 0.03;

/// A star or a binary with all that goes around it. Its first body starts at the origin.
struct Subsystem {
    std::vector<DraftBody> bodies;
    std::vector<std::string> centers;  ///< What a companion goes around: its stars, as a rule.
    double gm = 0;                     ///< Of those.
    double reach = 0;                  ///< Of its widest orbit.
};

struct OrbitSize {
    std::string key;  ///< As TOML.
    double axis = 0;
};

class CatalogueBuilder {
public:
    CatalogueBuilder(const CatalogueEntry& system, Assumptions& assumptions)
        : system_(system), assumptions_(assumptions), angles_(system, assumptions) {}

    std::vector<DraftBody> build() {
        // A system with no star has a free planet at its center.
        const bool has_star = !system_.members.empty();
        Subsystem all = subsystem_of(has_star ? system_.members[0] : system_.planets[0]);
        for (std::size_t i = has_star ? 0 : 1; i < system_.planets.size(); ++i)
            add_planet(system_.planets[i], system_, all);
        for (DraftBody& body : all.bodies) {
            const Sizes& sizes = sizes_.at(body.name);
            const double radius = radius_of(*sizes.entry, sizes.mass, sizes.room, assumptions_);
            if (radius > 0) {
                body.lines.insert(body.lines.begin(),
                                  quantity_key("radius", radius, size_unit_of(*sizes.entry)));
            }
        }
        std::vector<std::string> names(all.bodies.size());
        std::ranges::transform(all.bodies, names.begin(), &DraftBody::name);
        shift(all, State{} - center_of_mass(all.bodies, names));
        return std::move(all.bodies);
    }

private:
    struct Sizes {
        const CatalogueEntry* entry = nullptr;
        double mass = 0;
        double room = INFINITY;  ///< For its radius.
    };

    /// By the one reader, which knows what the orbits mean.
    State center_of_mass(std::vector<DraftBody> bodies,
                         const std::vector<std::string>& names) const {
        System system;
        try {
            system =
                read_scene({}, {"", write_draft({"System", "", std::move(bodies)}).text}).system;
        } catch (const InputError& error) {
            throw InputError(system_.where, error.problems().front().message);
        }
        State moment;
        double gm = 0;
        for (const std::string& name : names) {
            const Body& body = system.bodies[find_body(system, name)];
            moment = moment + body.state * body.gm;
            gm += body.gm;
        }
        return gm > 0 ? moment * (1 / gm) : State{};
    }

    static void shift(Subsystem& part, const State& by) {
        for (DraftBody& body : part.bodies) {
            if (body.state) body.state = *body.state + by;
        }
    }

    Subsystem subsystem_of(const CatalogueEntry& entry) {
        Subsystem part =
            entry.kind == CatalogueEntry::Kind::binary ? pair_of(entry) : body_of(entry);
        for (const CatalogueEntry& planet : entry.planets) add_planet(planet, entry, part);
        return part;
    }

    Subsystem body_of(const CatalogueEntry& entry) {
        const double mass = mass_of(entry, assumptions_);
        const std::string unit = size_unit_of(entry);
        sizes_[entry.name] = {&entry, mass};
        const bool is_star = entry.kind == CatalogueEntry::Kind::star;
        return {{{entry.name,
                  is_star ? BodyKind::star : BodyKind::planet,
                  {quantity_key("mass", mass, unit)},
                  State{}}},
                {entry.name},
                mass * *unit_size(unit, Dimension::mass) * si::gravitational_constant};
    }

    void add_planet(const CatalogueEntry& planet, const CatalogueEntry& host, Subsystem& center) {
        if (planet.is_listed(retracted_list))
            return assumptions_.add("the discovery of {} was retracted, so it is left out",
                                    planet.name);
        const auto gives = [&](const char* tag) {
            Assumptions noted_later;
            return positive_number(planet, tag, planet.name, noted_later).has_value();
        };
        if (!gives("period") && !gives("semimajoraxis") && !gives("separation")) {
            return assumptions_.warn(
                "no period, semi-major axis or separation is given for {}, so it is left out",
                planet.name);
        }
        if (center.gm == 0) {
            return assumptions_.warn("there is no mass for {} to go around, so it is left out",
                                     planet.name);
        }
        if (planet.is_listed("Controversial"))
            assumptions_.add("the existence of {} is disputed", planet.name);
        Subsystem part = subsystem_of(planet);
        const OrbitSize size = *size_of(planet, planet.name, center.gm + part.gm);
        join(center, std::move(part), planet, host, size, false);
    }

    Subsystem pair_of(const CatalogueEntry& binary) {
        Subsystem first = subsystem_of(binary.members[0]);
        Subsystem second = subsystem_of(binary.members[1]);
        // A lone star can go around a pair, but not the other way around.
        const bool swapped = first.centers.size() == 1 && second.centers.size() > 1;
        if (swapped) std::swap(first, second);
        const double gm = first.gm + second.gm;
        const std::vector<std::string> stars = second.centers;
        auto size = size_of(binary, stars[0], gm);
        if (!size) {
            assumptions_.warn("nothing gives the size of the orbit of {}, so it is made up",
                              stars[0]);
            double axis = std::max(wide_pair, 2 * safe_ratio * std::max(first.reach, second.reach));
            for (const CatalogueEntry& planet : binary.planets) {
                Assumptions noted_later;
                if (const auto outer = size_of(planet, planet.name, gm, noted_later))
                    axis = std::min(axis, outer->axis / safe_ratio);
            }
            size = by_axis(round_to_digits(axis / si::au, 2));
        }
        join(first, std::move(second), binary, binary, *size, swapped);
        first.centers.insert(first.centers.end(), stars.begin(), stars.end());
        first.gm = gm;
        return first;
    }

    static OrbitSize by_axis(double au) {
        return {quantity_key("semi_major_axis", au, "au"), au * si::au};
    }

    std::optional<OrbitSize> size_of(const CatalogueEntry& orbit, const std::string& name,
                                     double gm) {
        return size_of(orbit, name, gm, assumptions_);
    }

    /// A period is measured far better than an axis, and keeps resonances and transits in step.
    static std::optional<OrbitSize> size_of(const CatalogueEntry& orbit, const std::string& name,
                                            double gm, Assumptions& assumptions) {
        const bool axis_is_better = !orbit.number("period") && orbit.number("semimajoraxis") > 0;
        const auto days =
            axis_is_better ? std::nullopt : positive_number(orbit, "period", name, assumptions);
        if (days) {
            const double axis = semi_major_axis_for_period(*days * si::day, gm);
            const double given = orbit.number("semimajoraxis").value_or(NAN) * si::au;
            if (std::abs(given / axis - 1) > axis_tolerance) {
                assumptions.add(fmt::format("the period of {{}} is kept, which with these masses "
                                            "makes its semi-major axis {:.4g} au, not {:.4g} au",
                                            axis / si::au, given / si::au),
                                name);
            }
            return OrbitSize{quantity_key("period", *days, "d"), axis};
        }
        if (const auto au = positive_number(orbit, "semimajoraxis", name, assumptions))
            return by_axis(*au);
        const auto au = positive_number(orbit, "separation", name, assumptions);
        if (!au) return std::nullopt;
        assumptions.add("the separation on the sky stands in for the semi-major axis of {}", name);
        return by_axis(*au);
    }

    double eccentricity_of(const CatalogueEntry& orbit, const std::string& name) {
        const auto found = orbit.numbers.find("eccentricity");
        // An upper limit is what is published when a circle fits.
        if (found == orbit.numbers.end() || (!found->second.value && !found->second.lower_limit)) {
            assumptions_.add("no eccentricity is given for {}, so it is 0", name);
            return 0;
        }
        const double e = positive_number(orbit, "eccentricity", name, assumptions_).value_or(0);
        if (e < 1) return e;
        assumptions_.warn("the <eccentricity> of {} is 1 or more, so it is not used", name);
        return 0;
    }

    /// Puts `outer` on its orbit around the centers of `inner`, and makes it a part of that.
    void join(Subsystem& inner, Subsystem outer, const CatalogueEntry& orbit,
              const CatalogueEntry& host, const OrbitSize& size, bool reversed) {
        const std::string name = outer.centers[0];
        const double gm = inner.gm + outer.gm;
        const double e = eccentricity_of(orbit, name);
        const double derived = 2 * pi * size.axis * std::sqrt(size.axis / gm) / si::day;
        OrbitAngles angles = angles_.of(orbit, host, name, derived, e);
        if (reversed)
            angles.argument_of_periapsis = std::fmod(angles.argument_of_periapsis + 180, 360);
        for (const Subsystem* part : {&inner, &outer}) {
            for (const std::string& center : part->centers)
                sizes_.at(center).room = std::min(sizes_.at(center).room, size.axis * (1 - e) / 2);
        }
        if (outer.centers.size() == 1) {
            outer.bodies[0].lines.push_back(orbit_key(inner.centers, size, e, angles));
            outer.bodies[0].state.reset();
        } else {
            // No key puts a pair's center of mass on an orbit, so a stand-in finds the place.
            const auto stand_in = [](const char* label, double its_gm) {
                return DraftBody{label, BodyKind::star, {"gm = " + exact_digits(its_gm)}};
            };
            std::vector stand_ins{stand_in("inner", inner.gm), stand_in("outer", outer.gm)};
            stand_ins[1].lines.push_back(orbit_key({"inner"}, size, e, angles));
            shift(outer, center_of_mass(inner.bodies, inner.centers) +
                             center_of_mass(stand_ins, {"outer"}) -
                             center_of_mass(outer.bodies, outer.centers));
        }
        inner.bodies.insert(inner.bodies.end(), outer.bodies.begin(), outer.bodies.end());
        inner.reach = std::max(inner.reach, size.axis * (1 + e));
    }

    static std::string orbit_key(std::vector<std::string> centers, const OrbitSize& size,
                                 double eccentricity, const OrbitAngles& angles) {
        for (std::string& center : centers) center = quote(center);
        const std::string around =
            centers.size() == 1 ? centers[0] : fmt::format("[{}]", fmt::join(centers, ", "));
        std::string text = fmt::format("orbit = {{ around = {}, {}", around, size.key);
        for (const auto& [key, value] : {std::pair{"eccentricity", eccentricity},
                                         {"inclination", angles.inclination},
                                         {"ascending_node", angles.ascending_node},
                                         {"argument_of_periapsis", angles.argument_of_periapsis},
                                         {"mean_anomaly", angles.mean_anomaly}}) {
            if (value != 0) text += fmt::format(", {} = {}", key, round_to_digits(value, 12));
        }
        return text + " }";
    }

    const CatalogueEntry& system_;
    Assumptions& assumptions_;
    CatalogueAngles angles_;
    std::map<std::string, Sizes> sizes_;
};

}  // namespace

DraftSystem draft_from_catalogue(const CatalogueEntry& system) {
    DraftSystem draft{.name = system.name, .origin = "the Open Exoplanet Catalogue"};
    draft.bodies = CatalogueBuilder(system, draft.assumptions).build();
    return draft;
}

}  // namespace nebula
