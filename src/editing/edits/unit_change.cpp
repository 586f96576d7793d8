#include "editing/edits/unit_change.h"

#include <algorithm>

#include "core/text.h"
#include "document/settings_writer.h"
#include "editing/edits/body_sizes.h"
#include "editing/edits/written_units.h"
#include "prediction/orbit_sizes.h"
#include "simulation/swarms/swarm_making.h"

namespace nebula {
namespace {

/// Enough for a moon whose position is given from the far-off origin.
constexpr int resized_digits = 10;

/// No game-sized body is as heavy, and few real worlds are lighter.
constexpr double least_real_mass = 1e18;

struct Factors {
    double length = 1;
    double mass = 1;
    double time = 1;

    double of(Dimension dimension) const {
        switch (dimension) {
            case Dimension::length:
                return length;
            case Dimension::mass:
                return mass;
            case Dimension::time:
                return time;
            case Dimension::speed:
                return length / time;
            case Dimension::acceleration:
                return length / (time * time);
            case Dimension::gm:
                return length * length * length / (time * time);
            default:
                return 1;
        }
    }
};

Factors factors_for(System system, Units units, double new_g) {
    const double size = size_of(system);
    gather_swarms(system);
    const bool real = units == Units::si;
    const Body& anchor = *std::ranges::max_element(system.bodies, {}, [](const Body& body) {
        return std::pair(body.kind == BodyKind::star && body.mass > 0, body.mass);
    });
    if (anchor.gm == 0 || (real && anchor.mass > least_real_mass)) return {};
    const BodySize wanted = anchor.kind == BodyKind::planet ? (real ? real_earth() : game_planet)
                                                            : (real ? real_sun() : game_sun);
    // A point or a black hole has no size to go by, so the whole system's is set.
    const double length = anchor.radius > 0 && anchor.kind != BodyKind::black_hole
                              ? wanted.radius / anchor.radius
                              : 200 * wanted.radius / size;
    const double gm = new_g * wanted.mass / anchor.gm;
    return {length, wanted.mass / anchor.mass, std::sqrt(length * length * length / gm)};
}

class Resizer {
public:
    Resizer(const Document& document, const Factors& factors, Units units)
        : document_(document), factors_(factors), units_(units) {}

    void add(const KeyPath& key, const Value& value, Dimension dimension) {
        UnitNames names;
        const auto resized = [&](double number, std::string& unit) {
            number *= factors_.of(dimension);
            if (number != 0) unit = unit_in(format_quantity(number, dimension, units_));
            return round_in_unit(number, dimension, unit, resized_digits);
        };
        const auto* vector = std::get_if<Vec3>(&value);
        const Value result = vector != nullptr
                                 ? Vec3(resized(vector->x, names[0]), resized(vector->y, names[1]),
                                        resized(vector->z, names[2]))
                                 : Value(resized(std::get<double>(value), names[0]));
        edits.push_back({key, literal_in_units(result, dimension, names)});
    }

    /// All quantities that are written in this table and those within it.
    void add_table(const Place& place, const KeyPath& path) {
        for (const Field& field : place.table->fields) {
            const auto value = field.get(place.settings);
            if (field.dimension != Dimension::none && field.dimension != Dimension::angle &&
                field.key != "speed_of_light" && document_.has(extended(path, field.key)) &&
                !std::holds_alternative<std::string>(*value))
                add(extended(path, field.key), *value, field.dimension);
        }
        for (const Section& section : place.table->sections) {
            const std::vector<const void*> items = section.items(place.settings);
            for (std::size_t i = 0; i < items.size(); ++i)
                add_table({section.table, items[i]}, item_path(path, section, i));
        }
    }

    std::vector<Edit> edits;

private:
    const Document& document_;
    Factors factors_;
    Units units_;
};

}  // namespace

void change_units(Revision& revision, Units units) {
    const System& system = revision.system();
    if (units == system.units) return;
    const OpenFile& file = revision.file(revision.root());
    const SystemSettings& given = file.system();
    const System usual = build_system({.units = units, .bodies = {{.name = "a", .mass = 1}}});
    const Factors factors = factors_for(system, units, usual.gravitational_constant);
    Resizer resizer(file.document, factors, units);
    std::vector<Edit>& edits = resizer.edits;
    edits = {{{"system", "units"}, quote(units == Units::si ? "si" : "game")}, {{"resume"}}};
    if (system.gravitational_constant > 0) edits.push_back({{"system", "gravitational_constant"}});
    resizer.add_table(file.place(), {});

    for (std::size_t i = 0; i < given.swarms.size(); ++i) {
        if (!given.swarms[i].grains) continue;
        GrainList grains = *system.swarms[i].grains;
        for (auto& [number, mass, radius, state] : grains) {
            mass *= factors.mass;
            radius *= factors.length;
            state = {state.position * factors.length,
                     state.velocity * factors.of(Dimension::speed)};
        }
        edits.push_back({{"swarm", std::to_string(i), "grains"},
                         to_literal(*swarm_table().field("grains"), grain_lines(grains))});
    }

    // What is left out has a default of its own in each kind of units.
    for (std::size_t i = 0; i < given.bodies.size(); ++i) {
        if (!given.bodies[i].radius && given.bodies[i].planet)
            resizer.add(extended(revision.body_address(i).path, "radius"), system.bodies[i].radius,
                        Dimension::length);
    }
    if (!given.integrator && units == Units::game)
        edits.push_back({{"system", "integrator"}, quote(name_of(system.integrator))});
    if (system.integrator != Method::adaptive &&
        (given.integrator || given.gravity == Summation::tree || given.softening > 0) &&
        !given.step && given.swarms.empty())
        resizer.add({"system", "step"}, system.step, Dimension::time);
    const bool light_matters =
        system.relativity ||
        std::ranges::count(system.bodies, BodyKind::black_hole, &Body::kind) > 0;
    if (system.speed_of_light != si::speed_of_light || (units == Units::game && light_matters)) {
        resizer.add({"system", "speed_of_light"}, system.speed_of_light, Dimension::speed);
    } else if (file.document.has({"system", "speed_of_light"})) {
        edits.push_back({{"system", "speed_of_light"}, to_literal(si::speed_of_light)});
    }
    revision.edit(revision.root(), [&](Document& document) { document.apply(edits); });
}

}  // namespace nebula
