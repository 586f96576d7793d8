#include "editing/inspect/implied_values.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "planet/climate/seasonal_climate.h"
#include "planet/features/mark.h"
#include "population/groups.h"
#include "population/swatches.h"
#include "scene/appearance.h"
#include "scene/starlight.h"
#include "simulation/model/orbit_settings.h"

namespace nebula {
namespace {

std::optional<Value> implied_of_body(const Session& session, std::size_t number,
                                     const std::string& key) {
    const System& system = session.now().system();
    const Body& body = system.bodies[number];
    if (key == "radius") return body.radius;
    if (key == "mass") return body.mass;
    if (key == "gm") return body.gm;
    if (key == "surface_gravity" && body.radius > 0) return surface_gravity(body);
    if (key == "color") return session.view().color_of_body(number);
    if (key == "luminosity" || key == "temperature") {
        for (const Star& star :
             stars_of(scene_of(session.now(), session.looks().current(), system))) {
            if (star.body == number)
                return key == "luminosity" ? star.luminosity : star.temperature;
        }
    }
    if (key == "position") return body.state.position;
    if (key == "velocity") return body.state.velocity;
    const auto& orbit = session.now().settings().bodies[number].orbit;
    if (!orbit) return std::nullopt;
    const double mu = orbit_mu(system, find_center(system, orbit->around), body.gm);
    std::vector<Conflict> none;
    const Elements conic = elements_of(*orbit, mu, none);
    const double value =
        key == "semi_major_axis" ? conic.semi_major_axis()
        : key == "period"        ? conic.period(mu)
        : key == "periapsis"     ? conic.periapsis()
        : key == "apoapsis"      ? conic.apoapsis()
        : key == "eccentricity"  ? conic.eccentricity
        : key == "true_anomaly"
            ? (conic.true_anomaly < 0 && conic.is_bound() ? 360 : 0) + conic.true_anomaly
        : key == "mean_anomaly" ? mean_anomaly_of(conic)
                                : NAN;
    return std::isfinite(value) ? std::optional<Value>(value) : std::nullopt;
}

std::optional<Value> implied_of_group(const GroupSettings& settings, const std::string& key) {
    const Group group = complete_group(settings);
    std::int64_t count = 0;
    for (const ElementSettings& element : group.elements) count += element.count;
    const std::map<std::string, Value> values{{"name", group.name},
                                              {"count", count},
                                              {"min_height", group.min_height},
                                              {"max_height", group.max_height},
                                              {"margin", group.margin},
                                              {"max_slope", group.max_slope},
                                              {"min_altitude", group.min_altitude},
                                              {"max_altitude", group.max_altitude},
                                              {"period", group.period},
                                              {"zone", group.zone},
                                              {"clumping", group.clumping},
                                              {"near_water", group.near_water}};
    return values.contains(key) ? std::optional(values.at(key)) : std::nullopt;
}

/// Three of the colors that the swatch has now.
Gradient swatch_gradient(const PopulationSettings& population, const SwatchSettings& swatch) {
    const SwatchTables tables = bake_swatches(population);
    const std::vector<std::string> names = swatch_names(population);
    const std::size_t row =
        tables.row(static_cast<std::uint32_t>(
                       std::ranges::find(names, ascii_lowercase(swatch.name)) - names.begin()),
                   swatch.set);
    Gradient gradient;
    for (const std::size_t half : {0U, 1U, 2U})
        gradient.push_back({static_cast<double>(half) / 2,
                            {Vec3f(tables.colors.at(row * tables.color_width +
                                                    half * (tables.color_width - 1) / 2)) /
                             255.0F}});
    return gradient;
}

std::optional<Value> implied_of_ocean(const Session& session, const Address& key) {
    for (const auto& [path, planet] : session.looks().current().planets) {
        if (!planet || !planet->planet()->shape().sea_level() || !session.now().exists(path) ||
            session.now().shape_file(path) != key.file)
            continue;
        const Shape& shape = planet->planet()->shape();
        const double height = *shape.sea_level();
        if (key.path.back() == "coverage") return shape.sea_coverage();
        if (key.path.back() == "height") return height;
        if (shape.highest() > shape.lowest())
            return (height - shape.lowest()) / (shape.highest() - shape.lowest());
    }
    return std::nullopt;
}

}  // namespace

std::string light_summary(const Session& session, std::size_t body) {
    const System& system = session.now().system();
    // It is asked for at every change.
    if (system.bodies.size() > 300) return "";
    const Scene scene = scene_of(session.now(), session.looks().current(), system);
    if (const auto& planet = scene.planets[body]; planet && planet->settings().climate) {
        const SeasonalClimate& climate = *planet->planet()->shape().climate();
        const auto doubt = climate_doubt(*planet->settings().climate, climate);
        return fmt::format("Sunlight {:.4g} W/m², {:.0f} °C, rain {:.0f} mm a year{}",
                           planet->settings().climate->orbiting().sunlight,
                           climate.mean_temperature(), climate.mean_rain(),
                           doubt ? "; " + *doubt : "");
    }
    for (const Star& star : stars_of(scene)) {
        if (star.body == body)
            return fmt::format("Luminosity {:.3g} Suns, {:.0f} K", star.luminosity,
                               star.temperature);
    }
    const auto light = light_on_bodies(scene)[body];
    return light ? fmt::format("Sunlight {} W/m², {:.0f} °C with no air", light->orbiting.sunlight,
                               light->bare_temperature())
                 : "";
}

std::optional<Value> implied_value(const Session& session, const Address& key) {
    const Revision& revision = session.now();
    const std::string table = key.parent().pattern();
    const std::string& name = key.path.back();
    if (table == "body" || table == "body.orbit")
        return implied_of_body(session, std::stoul(key.path[1]), name);
    if (table == "climate") {
        const auto body = session.selection().body();
        const auto planet = body ? session.looks().current().of_body(revision, *body) : nullptr;
        const Orbiting given =
            planet && planet->settings().climate ? planet->settings().climate->given : Orbiting();
        const ClimateKeys all{given.sunlight,   given.eccentricity, given.periapsis_angle,
                              given.axial_tilt, given.day,          given.year,
                              given.locked};
        return climate_keys_table().field(name)->get(&all);
    }
    if (table == "geography") {
        const GeographySettings& geography = *revision.file(key.file).planet().geography;
        if (name == "erosion") return geography.erosion_in_effect();
        if (name == "lowest") return geography.image_range().first;
        if (name == "highest") return geography.image_range().second;
    }
    if (table == "feature") {
        const PlanetSettings& planet = revision.file(key.file).planet();
        const FeatureSettings& feature = planet.features.at(std::stoul(key.path[1]));
        if (name == "height")
            return round_to_digits(usual_height(feature.kind, feature.size, planet), 3);
        if (name == "clear") return feature.clears();
    }
    if (table == "swarm") {
        SwarmSettings made = revision.system().swarms.at(std::stoul(key.path[1])).settings;
        made.color = swarm_color(made);
        return swarm_table().field(name)->get(&made);
    }
    if (table == "ocean") return implied_of_ocean(session, key);
    if (table == "system" && name == "gravitational_constant")
        return revision.system().gravitational_constant;
    if (table == "system" && name == "integrator") return name_of(revision.system().integrator);
    if (table == "system" && name == "step" && revision.system().step > 0)
        return revision.system().step;
    if (table != "population.group" && key.pattern() != "population.swatch.gradient")
        return std::nullopt;
    const PopulationSettings& population = *revision.file(key.file).planet().population;
    const std::size_t item = std::stoul(key.path[2]);
    return name == "gradient" ? swatch_gradient(population, population.swatches[item])
                              : implied_of_group(population.groups[item], name);
}

}  // namespace nebula
