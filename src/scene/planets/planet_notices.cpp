#include "scene/planets/planet_notices.h"

#include <set>

#include <fmt/format.h>

#include "core/math/places.h"
#include "core/text.h"
#include "document/settings_reader.h"
#include "planet/climate/seasonal_climate.h"
#include "population/scatter/habitats.h"

namespace nebula {
namespace {

void add_model_notices(const std::vector<ElementSettings>& elements, std::set<std::string>& found) {
    for (const ElementSettings& element : elements) {
        for (const MeshSettings& mesh : element.meshes) {
            if (mesh.loaded) found.insert(mesh.loaded->notices.begin(), mesh.loaded->notices.end());
        }
    }
}

void add_feature_notices(const Planet& planet, std::set<std::string>& found) {
    const PlanetSettings& settings = planet.settings();
    if (!settings.has_ground() && (!settings.features.empty() || settings.brush))
        found.insert("features and strokes are meant for solid ground, and this is a ball of gas");
    for (std::size_t i = 0; i < settings.features.size(); ++i) {
        const FeatureSettings& feature = settings.features[i];
        if (!feature.enabled) continue;
        const std::string name = feature.name ? quote(*feature.name) : fmt::format("feature.{}", i);
        const double steepness = std::abs(feature.height.value_or(0)) / feature.size;
        if (steepness > 5)
            found.insert(fmt::format(
                "the height of {} is {:.3g} times its size; a length with no unit counts in radii",
                name, steepness));
        if (feature.kind != FeatureKind::flatten || !feature.at) continue;
        const std::vector middle{direction_at(feature.at->x, feature.at->y)};
        if (planet.shape().is_sea(GroundSamples(planet.shape(), middle).heights[0]))
            found.insert(fmt::format("{} lies under the sea; move it, or give it a height", name));
    }
}

}  // namespace

std::optional<std::string> height_map_advice(const PlanetSettings& settings) {
    for (const Layer& layer : settings.layers) {
        const Bitmap* const map = layer.loaded_image.get();
        if (map == nullptr || map->highest - map->lowest == 1 ||
            std::abs(layer.strength) * (map->highest - map->lowest) < 1)
            continue;
        return fmt::format(
            "the numbers in {} run from {:.6g} to {:.6g} and count as they are; if they are "
            "heights in the radius's units, give that layer strength = {:.6g} and ground_level = 0",
            quote(*layer.image), map->lowest, map->highest, 1 / settings.radius);
    }
    return std::nullopt;
}

std::vector<std::string> planet_notices(const Planet& planet) {
    const PlanetSettings& settings = planet.settings();
    std::set<std::string> of_files;
    for (std::size_t i = 0; settings.population && i < settings.population->groups.size(); ++i) {
        add_model_notices(settings.population->groups[i].elements, of_files);
        add_model_notices(settings.population->groups[i].loaded_elements, of_files);
    }
    for (const LandmarkSettings& landmark : settings.landmarks) {
        if (landmark.loaded)
            of_files.insert(landmark.loaded->notices.begin(), landmark.loaded->notices.end());
    }
    add_feature_notices(planet, of_files);
    const Names known = mask_names(settings);
    for (const auto& [path, name] : mask_keys(settings)) {
        if (std::ranges::count(known, name) == 0)
            of_files.insert(fmt::format(
                "{} is {}, and this planet's shape has no layer or feature of that name",
                fmt::join(path, "."), quote(name)));
    }
    const auto advice = height_map_advice(settings);
    if (advice && planet.shape().highest() > 1) of_files.insert(*advice);
    const Shape& shape = planet.shape();
    if (const auto doubt =
            shape.climate() ? climate_doubt(*settings.climate, *shape.climate()) : std::nullopt)
        of_files.insert(*doubt);
    if (settings.geography && shape.sea_level() > 2 * std::abs(shape.highest()))
        of_files.insert(
            fmt::format("the sea covers everything, since ocean.height is a fraction of the "
                        "radius; if {} is in meters, write {:.3g}",
                        *shape.sea_level(), *shape.sea_level() / settings.radius));
    if (!settings.scatters.empty() && shape.fine() == nullptr)
        of_files.insert(
            "[[scatter]] has no effect, since the file that this planet takes its shape from has "
            "no [ground]");
    for (const ScatterKind& kind : scatter_kinds(planet)) {
        if (settings.color.climate || settings.climate ||
            climate_fit(kind.habitat, Cover{}) * local_fit(kind.habitat, Cover{}, Lie{}) > 0)
            continue;
        of_files.insert(
            fmt::format("{} is found nowhere, since its habitat needs a climate; add "
                        "[color.climate], or give it habitat = \"anywhere\"",
                        quote(kind.name)));
    }
    std::vector<std::string> notices = idle_keys(planet_file_table(), &settings);
    notices.insert(notices.end(), of_files.begin(), of_files.end());
    return notices;
}

}  // namespace nebula
