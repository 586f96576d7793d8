#include <map>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "bake/maps/outlines.h"
#include "cli/output/descriptions.h"
#include "cli/output/text_table.h"
#include "planet/geography/geography.h"

namespace nebula::cli {
namespace {

using Json = nlohmann::ordered_json;

Json props_json(const Population& population) {
    Json elements = Json::array();
    for (const PlacedElement& element : population.elements) {
        elements.push_back({{"group", population.groups[element.group].name},
                            {"element", element.settings.name},
                            {"wanted", element.settings.count},
                            {"placed", element.props.size()},
                            {"refused_most",
                             element.is_short() ? Json(name_of(element.strictest_rule)) : Json()}});
    }
    return elements;
}

/// Which swatches the parts of the user's own models took.
std::string models_text(const Planet& planet, const Population& population) {
    std::map<std::string, std::string> lines;
    for (const PlacedElement& element : population.elements) {
        for (const MeshSettings& mesh : element.settings.meshes) {
            if (!mesh.loaded) continue;
            const std::vector<std::string> names =
                swatch_names(planet.settings().population_or_usual());
            std::set<std::string> used;
            for (const PropVertex& vertex : mesh.loaded->vertices)
                used.insert(vertex.color ? "its own colors" : names[vertex.swatch]);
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

/// Null for a planet that has none. A small world's figures are those of an Earth-sized one.
Json geography_json(const Planet& planet) {
    const Geography* geography = planet.shape().geography();
    if (geography == nullptr) return {};
    const World& world = geography->world();
    const std::vector<RiverLine> rivers = river_lines(planet.shape());
    const double km = earth_km * std::sqrt(geography->scale().area_ratio);
    double longest = 0;
    double largest = 0;
    for (const RiverLine& river : rivers) {
        longest = std::max(longest, km * length_of(river.points));
        largest = std::max(largest, river.basin_km2);
    }
    return {{"plates", std::set(world.plates.begin(), world.plates.end()).size()},
            {"rivers", rivers.size()},
            {"longest_river_km", longest},
            {"largest_basin_km2", largest},
            {"lakes", lake_count(planet.shape())}};
}

Json climate_json(const Planet& planet) {
    const auto& climate = planet.shape().climate();
    if (!climate) return {};
    const Orbiting orbiting = planet.settings().climate->orbiting();
    return {{"sunlight", orbiting.sunlight},
            {"axial_tilt", orbiting.axial_tilt},
            {"eccentricity", orbiting.eccentricity},
            {"locked", orbiting.locked},
            {"temperature", climate->mean_temperature()},
            {"precipitation", climate->mean_rain()}};
}

/// The features, and then the landmarks.
Json places_json(const PlanetSettings& planet) {
    Json places = Json::array();
    const auto add = [&](const std::string& name, const std::string& kind, const Vec2& at) {
        places.push_back({{"name", name}, {"kind", kind}, {"longitude", at.x}, {"latitude", at.y}});
    };
    for (const FeatureSettings& feature : planet.features)
        add(feature.name.value_or(""),
            feature_kind_names().at(static_cast<std::size_t>(feature.kind)),
            feature.places().front());
    for (const LandmarkSettings& landmark : planet.landmarks)
        add(landmark.name, "landmark", landmark.at);
    return places;
}

std::string places_text(const PlanetSettings& planet) {
    constexpr std::size_t most = 30;
    const Json places = places_json(planet);
    std::vector<TextRow> rows{{"place", "kind", "longitude", "latitude"}};
    for (const Json& place : places) {
        if (rows.size() <= most)
            rows.push_back({printable(place["name"].get<std::string>()), place["kind"],
                            fmt::format("{:g}", place["longitude"].get<double>()),
                            fmt::format("{:g}", place["latitude"].get<double>())});
    }
    if (places.empty()) return "";
    return '\n' + aligned(rows) +
           (places.size() > most
                ? fmt::format("and {} more, which --json lists\n", places.size() - most)
                : "");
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
            {"geography", geography_json(planet)},
            {"climate", climate_json(planet)},
            {"places", places_json(settings)},
            {"props", population.size()},
            {"population", props_json(population)}};
}

std::string planet_text(const Planet& planet) {
    const PlanetSettings& settings = planet.settings();
    const auto place = [&](double height) {
        if ((settings.geography || settings.ground) && settings.radius > 1e4)
            return fmt::format("{:+.0f} m", settings.radius * height);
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
    if (const Json found = geography_json(planet); !found.is_null()) {
        rows.push_back({"plates", found["plates"].dump()});
        rows.push_back({"rivers", found["rivers"].dump()});
        rows.push_back(
            {"longest river",
             fmt::format("{:.0f} km{}", found["longest_river_km"].get<double>(),
                         planet.shape().geography()->scale().height_radius > settings.radius
                             ? ", if it were the Earth's size"
                             : "")});
        rows.push_back({"lakes", found["lakes"].dump()});
    }
    if (const auto& climate = planet.shape().climate()) {
        rows.push_back(
            {"sunlight", fmt::format("{:.4g} W/m²", settings.climate->orbiting().sunlight)});
        rows.push_back({"temperature", fmt::format("{:.1f} °C", climate->mean_temperature())});
        rows.push_back({"rain", fmt::format("{:.0f} mm a year", climate->mean_rain())});
    }
    return fmt::format("{}: a planet\n\n{}", printable(settings.name), aligned(rows));
}

}  // namespace

std::string planet_as_json(const Planet& planet, const Population& population) {
    return planet_json(planet, population).dump(2) + '\n';
}

std::string planet_as_text(const Planet& planet, const Population& population) {
    return planet_text(planet) + places_text(planet.settings()) + props_text(population) +
           models_text(planet, population);
}

}  // namespace nebula::cli
