#include <map>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "flag_values.h"
#include "population/population.h"
#include "simulation/hierarchy.h"
#include "simulation/run_advice.h"
#include "text_table.h"

namespace nebula::cli {
namespace {

using Json = nlohmann::ordered_json;

// Where a figure is undefined it is NaN or infinite, which is null in JSON and a dash in text.

double surface_gravity(const Body& body) {
    return body.gm / (body.radius * body.radius);
}

double escape_speed(const Body& body) {
    return std::sqrt(2 * body.gm / body.radius);
}

Json to_json(const Vec3& v) {
    return Json::array({v.x, v.y, v.z});
}

Json props_json(const Population& population) {
    Json elements = Json::array();
    for (const PlacedElement& element : population.elements) {
        elements.push_back(
            {{"group", population.groups[element.group].name},
             {"element", element.settings.name},
             {"wanted", element.settings.count},
             {"placed", element.props.size()},
             {"refused_most",
              element.is_short() ? Json(name_of(element.strictest_test())) : Json()}});
    }
    return elements;
}

/// Which swatches the parts of the user's own models took.
std::string models_text(const Planet& planet, const Population& population) {
    std::map<std::string, std::string> lines;
    for (const PlacedElement& element : population.elements) {
        for (const MeshSettings& mesh : element.settings.meshes) {
            if (!mesh.loaded) continue;
            const std::vector<std::string> names = swatch_names(*planet.settings().population);
            std::set<std::string> used;
            for (const PropVertex& vertex : mesh.loaded->vertices)
                used.insert(names[vertex.swatch]);
            lines[*mesh.file] = fmt::format("{} triangles in {}", mesh.loaded->vertices.size() / 3,
                                            list_of({used.begin(), used.end()}, "and"));
        }
    }
    std::string text = lines.empty() ? "" : "\n";
    for (const auto& [file, line] : lines)
        text += printable(fmt::format("{}: {}", file, line)) + '\n';
    return text;
}

std::string props_text(const Population& population) {
    if (population.elements.empty()) return "";
    std::vector<TextRow> rows{{"group", "element", "placed", "wanted"}};
    for (const PlacedElement& element : population.elements) {
        rows.push_back({printable(population.groups[element.group].name),
                        printable(element.settings.name), std::to_string(element.props.size()),
                        std::to_string(element.settings.count)});
    }
    return fmt::format("\n{} props:\n\n{}", population.size(), aligned(rows));
}

Json planet_json(const Planet& planet, const Population& population) {
    const PlanetSettings& settings = planet.settings();
    const auto distance = [&](double height) { return settings.radius * (1 + height); };
    return {{"type", "planet"},
            {"format", settings.format},
            {"name", settings.name},
            {"radius", settings.radius},
            {"seed", settings.seed},
            {"layers", settings.layers.size()},
            {"lowest", distance(planet.shape().lowest())},
            {"highest", distance(planet.shape().highest())},
            {"sea_level", distance(planet.shape().sea_level().value_or(NAN))},
            {"sea_coverage", planet.shape().sea_coverage()},
            {"props", population.size()},
            {"population", props_json(population)}};
}

std::string planet_text(const Planet& planet) {
    const PlanetSettings& settings = planet.settings();
    const auto place = [&](double height) {
        return fmt::format("{:.6g} from the center ({:+.2f}%)", settings.radius * (1 + height),
                           100 * height);
    };
    std::vector<TextRow> rows{{"radius", fmt::format("{}", settings.radius)},
                              {"seed", std::to_string(settings.seed)},
                              {"layers", std::to_string(settings.layers.size())},
                              {"lowest", place(planet.shape().lowest())},
                              {"highest", place(planet.shape().highest())}};
    if (planet.shape().sea_level()) {
        rows.push_back({"sea level", place(*planet.shape().sea_level())});
        rows.push_back(
            {"sea coverage", fmt::format("{:.1f}%", 100 * planet.shape().sea_coverage())});
    }
    return fmt::format("{}: a planet\n\n{}", printable(settings.name), aligned(rows));
}

Json orbit_json(const Osculation& orbit, const System& system) {
    const Elements& elements = orbit.elements;
    return {{"around", system.bodies[orbit.primary].name},
            {"period", elements.period(orbit.mu)},
            {"semi_major_axis", elements.semi_major_axis()},
            {"eccentricity", elements.eccentricity},
            {"inclination", elements.inclination},
            {"ascending_node", elements.ascending_node},
            {"argument_of_periapsis", elements.argument_of_periapsis},
            {"true_anomaly", elements.true_anomaly},
            {"periapsis", elements.periapsis()},
            {"apoapsis", elements.apoapsis()}};
}

Json system_json(const Scene& scene) {
    const System& system = scene.system;
    const auto orbits = osculating_orbits(system);
    Json bodies = Json::array();
    for (std::size_t i = 0; i < system.bodies.size(); ++i) {
        const Body& body = system.bodies[i];
        bodies.push_back({{"name", body.name},
                          {"kind", name_of(body.kind)},
                          {"radius", body.radius},
                          {"mass", body.mass},
                          {"gm", body.gm},
                          {"surface_gravity", surface_gravity(body)},
                          {"escape_speed", escape_speed(body)},
                          {"pinned", body.pinned},
                          {"rogue", body.rogue},
                          {"spin_period", body.spin.period},
                          {"axial_tilt", body.spin.tilt},
                          {"position", to_json(body.state.position)},
                          {"velocity", to_json(body.state.velocity)},
                          {"orbit", orbits[i] ? orbit_json(*orbits[i], system) : Json()}});
    }
    Json belts = Json::array();
    for (const Belt& belt : system.belts) {
        belts.push_back({{"name", belt.settings.name},
                         {"around", belt.settings.around},
                         {"count", belt.settings.count}});
    }
    Json maneuvers = Json::array();
    for (const Maneuver& maneuver : system.maneuvers) {
        const ManeuverSettings& given = maneuver.settings;
        maneuvers.push_back({{"ship", given.ship},
                             {"at", std::visit([](const auto& at) { return Json(at); }, given.at)},
                             {"delta_v", size_of(given).value_or(NAN)}});
    }
    return {{"type", "system"},
            {"format", scene.settings.format},
            {"name", system.name},
            {"units", system.units == Units::si ? "si" : "game"},
            {"gravitational_constant", system.gravitational_constant},
            {"integrator", name_of(system.integrator)},
            {"step", system.step > 0 ? system.step : NAN},
            {"collisions", name_of(system.collisions)},
            {"time", system.time},
            {"bodies", bodies},
            {"belts", belts},
            {"maneuvers", maneuvers}};
}

std::string system_text(const System& system) {
    using enum Dimension;
    const auto shown = [&](double value, Dimension dimension) {
        return std::isfinite(value) ? format_quantity(value, dimension, system.units) : "-";
    };
    const auto degrees = [](double value) {
        return fmt::format("{:.2f}", value < 359.995 ? value : 0);
    };
    std::vector<TextRow> bodies{
        {"body", "kind", "radius", "mass", "surface gravity", "escape speed"}};
    std::vector<TextRow> paths{{"body", "around", "period", "semi-major axis", "eccentricity",
                                "inclination", "node", "periapsis angle", "anomaly"}};
    const auto orbits = osculating_orbits(system);
    for (std::size_t i = 0; i < system.bodies.size(); ++i) {
        const Body& body = system.bodies[i];
        bodies.push_back(
            {printable(body.name),
             name_of(body.kind) + (body.pinned ? ", pinned" : "") + (body.rogue ? ", rogue" : ""),
             shown(body.radius, length), shown(body.mass, mass),
             shown(surface_gravity(body), acceleration), shown(escape_speed(body), speed)});
        if (!orbits[i]) continue;
        const Elements& conic = orbits[i]->elements;
        paths.push_back({printable(body.name), printable(system.bodies[orbits[i]->primary].name),
                         conic.is_bound() ? shown(conic.period(orbits[i]->mu), time) : "escapes",
                         shown(conic.semi_major_axis(), length),
                         fmt::format("{:.4f}", conic.eccentricity), degrees(conic.inclination),
                         degrees(conic.ascending_node), degrees(conic.argument_of_periapsis),
                         degrees(conic.true_anomaly)});
    }
    std::string belts;
    for (const Belt& belt : system.belts) {
        const BeltSettings& given = belt.settings;
        belts += fmt::format("\n{}: {} rocks {} around {}, from {} to {}\n", printable(given.name),
                             given.count,
                             given.motion == BeltMotion::rails ? "on rails" : "as particles",
                             printable(given.around), shown(given.inner_radius, length),
                             shown(given.outer_radius, length));
    }
    std::vector<TextRow> plans{{"maneuver of", "at", "delta-v"}};
    for (const Maneuver& maneuver : system.maneuvers) {
        const ManeuverSettings& given = maneuver.settings;
        const auto* at = std::get_if<double>(&given.at);
        plans.push_back({printable(given.ship),
                         at != nullptr ? shown(*at, time) : std::get<std::string>(given.at),
                         shown(size_of(given).value_or(NAN), speed)});
    }
    const bool fixed = system.integrator != Method::adaptive;
    return fmt::format(
               "{}: {} {} at time {}, in {} units with G = {}\nintegrator {}{}; collisions "
               "{}\n\n{}{}",
               printable(system.name), system.bodies.size(),
               system.bodies.size() == 1 ? "body" : "bodies", shown(system.time, time),
               system.units == Units::si ? "SI" : "game", system.gravitational_constant,
               name_of(system.integrator), fixed ? " with step " + shown(system.step, time) : "",
               name_of(system.collisions), aligned(bodies),
               paths.size() > 1 ? "\n" + aligned(paths) : "") +
           belts + (plans.size() > 1 ? "\n" + aligned(plans) : "");
}

}  // namespace

void run_info(const Arguments& arguments, Terminal& terminal) {
    const Content content = open_content(arguments, terminal);
    if (const Scene* scene = std::get_if<Scene>(&content)) {
        terminal.print(arguments.json ? system_json(*scene).dump(2) + '\n'
                                      : system_text(scene->system));
        for (const Advice& advice : advise(scene->system)) terminal.warn(advice.text);
    } else {
        const Planet& planet = *std::get<PlanetPointer>(content);
        const Population population = populate(planet, terminal.progress("placing"));
        terminal.print(arguments.json ? planet_json(planet, population).dump(2) + '\n'
                                      : planet_text(planet) + props_text(population) +
                                            models_text(planet, population));
        for (const std::string& shortfall : population.shortfalls()) terminal.warn(shortfall);
    }
}

}  // namespace nebula::cli
