#include "scene/planets/planet_reader.h"

#include "document/file_paths.h"
#include "planet/shape/height_bounds.h"
#include "scene/opening.h"
#include "scene/pictures/bitmap_file.h"
#include "scene/planets/planet_notices.h"
#include "scene/planets/population_files.h"

namespace nebula {

namespace fs = std::filesystem;

PlanetReader::PlanetReader(const Sources& sources, OpenDocument open,
                           std::shared_ptr<PlanetCache> cache)
    : sources_(sources),
      open_(std::move(open)),
      cache_(cache ? std::move(cache) : std::make_shared<PlanetCache>(sources.cache)) {}

void PlanetReader::load_pictures(const Document& document, PlanetSettings& settings,
                                 std::vector<Problem>& problems) {
    const auto load = [&](const std::optional<std::string>& written, const KeyPath& key,
                          std::size_t channels) -> std::shared_ptr<const Bitmap> {
        if (!written) return nullptr;
        const fs::path path = resolve_path(document.path(), *written);
        settings.sources.push_back(path);
        auto& picture = pictures_[{sources_.files->normal(path), channels}];
        try {
            if (!picture) picture = std::make_shared<Bitmap>(read_bitmap(sources_, path, channels));
        } catch (const InputError& error) {
            problems.push_back({document.locate(key), error.what()});
        }
        settings.loaded[key.front()].push_back(picture);
        return picture;
    };
    for (std::size_t i = 0; i < settings.layers.size(); ++i) {
        settings.layers[i].loaded_image =
            load(settings.layers[i].image, {"layer", std::to_string(i), "image"}, 1);
    }
    for (std::size_t i = 0; i < settings.features.size(); ++i) {
        if (FeatureSettings& feature = settings.features[i]; feature.image)
            feature.loaded_image = load(feature.image, {"feature", std::to_string(i), "image"}, 1);
    }
    if (auto& geography = settings.geography)
        geography->loaded_image = load(geography->image, {"geography", "image"}, 1);
    if (auto& noise = settings.color.biome_noise)
        noise->loaded_image = load(noise->image, {"color", "biome_noise", "image"}, 1);
    for (std::size_t i = 0; i < settings.color.materials.size(); ++i) {
        MaterialSettings& m = settings.color.materials[i];
        const auto key = [&](const char* name) {
            return KeyPath{"color", "material", std::to_string(i), name};
        };
        m.loaded_maps = {load(m.color_map, key("color_map"), 3),
                         load(m.normal_map, key("normal_map"), 3),
                         load(m.roughness_map, key("roughness_map"), 3),
                         load(m.occlusion_map, key("occlusion_map"), 3)};
    }
    for (std::size_t i = 0; settings.population && i < settings.population->swatches.size(); ++i) {
        SwatchSettings& swatch = settings.population->swatches[i];
        const auto key = [&](const char* name) {
            return KeyPath{"population", "swatch", std::to_string(i), name};
        };
        swatch.loaded_maps = {load(swatch.normal_map, key("normal_map"), 3),
                              load(swatch.detail_map, key("detail_map"), 3)};
    }
}

std::shared_ptr<const PlanetFile> PlanetReader::load(Document document,
                                                     const std::vector<Assignment>& assignments) {
    auto file = std::make_shared<PlanetFile>(std::move(document), assignments);
    load_pictures(file->document, file->settings, file->problems);
    load_population_files(sources_, file->document, file->settings, file->problems);
    return file;
}

void PlanetReader::check_heights(const PlanetFile& file, const Progress& progress) {
    if (has_safe_heights(file.settings, progress)) return;
    try {
        cache_->shape(std::make_shared<PlanetSettings>(file.settings), progress);
    } catch (const InputError& error) {
        const auto advice = height_map_advice(file.settings);
        throw InputError(file.document.locate(KeyPath{"layer"}),
                         error.what() + (advice ? "; " + *advice : ""));
    }
}

PlanetResolver PlanetReader::resolver(const Progress& progress) {
    return {sources_.files,
            [this](const fs::path& path) {
                return load(open_ ? open_(path) : open_planet_document(*sources_.files, path), {});
            },
            // How many files there will be is not known, so this only lets the work be canceled.
            [this, stage = progress.part(0, 0)](const PlanetFile& file) {
                check_heights(file, stage);
            }};
}

LazyPlanetPointer PlanetReader::unbuilt(const ResolvedPlanet& planet) const {
    return std::make_shared<LazyPlanet>(std::make_shared<PlanetSettings>(planet.settings()),
                                        cache_);
}

LazyPlanetPointer PlanetReader::read(Document document, const std::vector<Assignment>& assignments,
                                     const Progress& progress) {
    return unbuilt(*resolver(progress).resolve(load(std::move(document), assignments)));
}

std::vector<LazyPlanetPointer> PlanetReader::read_bodies(const Document& system,
                                                         std::vector<BodySettings>& bodies,
                                                         std::vector<Problem>& problems,
                                                         const Progress& progress) {
    std::map<PlanetResolver::Pointer, LazyPlanetPointer> known;
    std::vector<LazyPlanetPointer> planets;
    for (const auto& resolved : resolver(progress).resolve_bodies(system, bodies, problems)) {
        if (resolved && !known.contains(resolved)) known[resolved] = unbuilt(*resolved);
        planets.push_back(known[resolved]);
    }
    return planets;
}

}  // namespace nebula
