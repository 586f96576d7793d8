#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/output/descriptions.h"
#include "cli/output/text_table.h"
#include "scene/starlight.h"
#include "simulation/model/osculation.h"

namespace nebula::cli {
namespace {

using Json = nlohmann::ordered_json;

double escape_speed(const Body& body) {
    return std::sqrt(2 * body.gm / body.radius);
}

Json to_json(const Vec3& v) {
    return Json::array({v.x, v.y, v.z});
}

Json orbit_json(const Osculation& orbit, const System& system) {
    const Elements& elements = orbit.elements;
    return {
        {"around", system.bodies[orbit.primary].name},
        {"center", names_of(system, orbit.center)},
        {"of", names_of(system, orbit.travelers)},
        {"period", elements.period(orbit.mu)},
        {"semi_major_axis", elements.semi_major_axis()},
        {"eccentricity", elements.eccentricity},
        {"inclination", elements.inclination},
        {"ascending_node", elements.ascending_node},
        {"argument_of_periapsis", elements.argument_of_periapsis},
        {"true_anomaly", elements.true_anomaly},
        {"mean_anomaly", elements.parabolic || elements.radial ? NAN : mean_anomaly_of(elements)},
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
    const auto lights = light_on_bodies(scene);
    for (std::size_t i = 0; i < lights.size(); ++i) {
        if (lights[i])
            bodies[i].update({{"sunlight", lights[i]->orbiting.sunlight},
                              {"bare_temperature", lights[i]->bare_temperature()}});
    }
    for (const Star& star : stars_of(scene))
        bodies[star.body].update(
            {{"luminosity", star.luminosity},
             {"temperature", star.temperature},
             {"habitable_zone", {star.habitable_zone.x, star.habitable_zone.y}}});
    Json swarms = Json::array();
    for (const Swarm& swarm : system.swarms) {
        swarms.push_back({{"name", swarm.settings.name},
                          {"kind", name_of(swarm.settings.kind)},
                          {"around", swarm.settings.around},
                          {"count", swarm.grains->size()},
                          {"mass", swarm.mass()},
                          {"softening", *swarm.settings.softening}});
    }
    Json belts = Json::array();
    for (const Belt& belt : system.belts) {
        belts.push_back({{"name", belt.settings.name},
                         {"around", belt.settings.around.front()},
                         {"center", belt.settings.around},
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
            {"epoch", system.epoch ? Json(iso_date(*system.epoch).value_or("")) : Json()},
            {"bodies", bodies},
            {"belts", belts},
            {"swarms", swarms},
            {"maneuvers", maneuvers}};
}

}  // namespace

std::string system_as_json(const Scene& scene) {
    return system_json(scene).dump(2) + '\n';
}

std::string light_as_text(const Scene& scene) {
    const System& system = scene.system;
    const auto lights = light_on_bodies(scene);
    std::vector<TextRow> rows{{"body", "sunlight", "temperature with no air"}};
    for (std::size_t i = 0; i < lights.size(); ++i) {
        if (lights[i] && system.bodies[i].kind == BodyKind::planet)
            rows.push_back({printable(system.bodies[i].name),
                            fmt::format("{} W/m²", lights[i]->orbiting.sunlight),
                            fmt::format("{:.0f} °C", lights[i]->bare_temperature())});
    }
    if (rows.size() == 1) return "";
    std::vector<TextRow> stars{{"star", "luminosity", "temperature", "habitable zone"}};
    const auto shown = [&](double length) {
        return format_quantity(length, Dimension::length, system.units);
    };
    for (const Star& star : stars_of(scene))
        stars.push_back({printable(system.bodies[star.body].name),
                         fmt::format("{:.3g} Suns", star.luminosity),
                         fmt::format("{:.0f} K", star.temperature),
                         shown(star.habitable_zone.x) + " to " + shown(star.habitable_zone.y)});
    return '\n' + aligned(stars) + '\n' + aligned(rows);
}

std::string system_as_text(const System& system) {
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
    auto orbits = osculating_orbits(system);
    Names tangled;
    for (const std::size_t body : find_tangle(system)) {
        tangled.push_back(printable(system.bodies[body].name));
        orbits[body].reset();
    }
    for (std::size_t i = 0; i < system.bodies.size(); ++i) {
        const Body& body = system.bodies[i];
        bodies.push_back(
            {printable(body.name),
             name_of(body.kind) + (body.pinned ? ", pinned" : "") + (body.rogue ? ", rogue" : "") +
                 (body.perch ? ", on " + printable(body.perch->on) : ""),
             shown(body.radius, length), shown(body.mass, mass),
             shown(surface_gravity(body), acceleration), shown(escape_speed(body), speed)});
        if (!orbits[i]) continue;
        const Elements& conic = orbits[i]->elements;
        paths.push_back({printable(center_label(system, orbits[i]->travelers)),
                         printable(center_label(system, orbits[i]->center)),
                         conic.is_bound() ? shown(conic.period(orbits[i]->mu), time) : "escapes",
                         shown(conic.semi_major_axis(), length),
                         fmt::format("{:.4f}", conic.eccentricity), degrees(conic.inclination),
                         degrees(conic.ascending_node), degrees(conic.argument_of_periapsis),
                         degrees(conic.true_anomaly)});
    }
    std::string remarks;
    if (!tangled.empty())
        remarks = fmt::format(
            "\n{} are near equals, and follow no simple orbit around their center of mass\n",
            list_of(tangled, "and"));
    for (const Belt& belt : system.belts) {
        const BeltSettings& given = belt.settings;
        remarks += fmt::format(
            "\n{}: {} rocks {} around {}, from {} to {}\n", printable(given.name), given.count,
            given.motion == BeltMotion::rails ? "on rails" : "as particles",
            printable(center_label(given.around)), shown(given.inner_radius, length),
            shown(given.outer_radius, length));
    }
    for (const Swarm& swarm : system.swarms) remarks += '\n' + describe(swarm, system.units) + '\n';
    if (!system.scars.empty())
        remarks += fmt::format("\n{} {} of impacts\n", system.scars.size(),
                               system.scars.size() == 1 ? "crater" : "craters");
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
               system.bodies.size() == 1 ? "body" : "bodies",
               shown(system.time, time) +
                   (system.epoch ? " (" + system.moment(system.time) + ")" : ""),
               system.units == Units::si ? "SI" : "game", system.gravitational_constant,
               name_of(system.integrator), fixed ? " with step " + shown(system.step, time) : "",
               name_of(system.collisions), aligned(bodies),
               paths.size() > 1 ? "\n" + aligned(paths) : "") +
           remarks + (plans.size() > 1 ? "\n" + aligned(plans) : "");
}

}  // namespace nebula::cli
