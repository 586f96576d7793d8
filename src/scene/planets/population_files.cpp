#include "scene/planets/population_files.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/text.h"
#include "document/file_paths.h"
#include "document/settings_reader.h"
#include "scene/opening.h"

namespace nebula {
namespace fs = std::filesystem;
namespace {

class PopulationLoader {
public:
    PopulationLoader(const Sources& sources, PlanetSettings& planet, std::vector<Problem>& problems)
        : sources_(sources),
          swatches_(swatch_names(planet.population_or_usual())),
          paths_(planet.sources),
          loaded_(planet.loaded["population"]),
          problems_(problems) {}

    /// `path` leads to the list of elements in the document.
    void load_models(const Document& document, const KeyPath& path,
                     std::vector<ElementSettings>& elements) {
        for (std::size_t e = 0; e < elements.size(); ++e) {
            for (std::size_t m = 0; m < elements[e].meshes.size(); ++m) {
                KeyPath own = path;
                own.insert(own.end(), {std::to_string(e), "mesh", std::to_string(m)});
                if (elements[e].meshes[m].file) load_model(document, own, elements[e].meshes[m]);
            }
        }
    }

    std::vector<ElementSettings> load_elements(const Document& planet, const KeyPath& key,
                                               const std::string& written) {
        const fs::path path = resolve_path(planet.path(), written);
        paths_.push_back(path);
        ElementSet set;
        try {
            const Document document(path, sources_.files->read(path));
            std::vector<Problem> problems;
            std::vector<Conflict> conflicts;
            read_settings(document, element_file_table(), Units::si, &set, problems);
            check_elements(set.elements, {"element"}, conflicts);
            report_mistakes(document, conflicts, std::move(problems));
            if (set.elements.empty())
                throw InputError({path.string()}, "this file has no [[element]] tables");
            load_models(document, {"element"}, set.elements);
        } catch (const InputError& error) {
            add_problems_of_named(error, planet.locate(key), problems_);
            return {};
        }
        loaded_.push_back(std::make_shared<ElementSet>(set));
        return set.elements;
    }

    void load_model(const Document& document, KeyPath key, MeshSettings& mesh) {
        const std::string swatch = mesh.swatch.value_or("wall");
        const auto fallback = std::ranges::find(swatches_, ascii_lowercase(trim(swatch)));
        key.emplace_back(fallback == swatches_.end() ? "swatch" : "file");
        if (fallback == swatches_.end()) {
            problems_.push_back(
                {document.locate(key), fmt::format("the planet has no swatch {}; {}", quote(swatch),
                                                   suggest(swatch, swatches_))});
            return;
        }
        const fs::path path = resolve_path(document.path(), *mesh.file);
        paths_.push_back(path);
        const OwnColors own = mesh.own_colors ? OwnColors::always
                              : mesh.swatch   ? OwnColors::never
                                              : OwnColors::unless_named;
        auto& known = models_[{path, *fallback, own}];
        try {
            if (sources_.importers.model == nullptr)
                throw InputError({path.string()},
                                 "this build cannot read models; choose a built-in one");
            if (!known)
                known = std::make_shared<PropMesh>(sources_.importers.model(
                    sources_, path, swatches_,
                    static_cast<std::uint32_t>(fallback - swatches_.begin()), own));
        } catch (const InputError& error) {
            problems_.push_back({document.locate(key), error.what()});
        }
        mesh.loaded = known;
        loaded_.push_back(known);
    }

private:
    const Sources& sources_;
    std::vector<std::string> swatches_;
    std::vector<fs::path>& paths_;
    std::vector<std::shared_ptr<const void>>& loaded_;
    std::vector<Problem>& problems_;
    std::map<std::tuple<fs::path, std::string, OwnColors>, std::shared_ptr<const PropMesh>> models_;
};

}  // namespace

void load_population_files(const Sources& sources, const Document& document, PlanetSettings& planet,
                           std::vector<Problem>& problems) {
    if (!planet.has_props()) return;
    PopulationLoader loader(sources, planet, problems);
    for (std::size_t i = 0; i < planet.landmarks.size(); ++i) {
        MeshSettings mesh{.file = planet.landmarks[i].file};
        if (mesh.file) loader.load_model(document, {"landmark", std::to_string(i)}, mesh);
        planet.landmarks[i].loaded = mesh.loaded;
    }
    for (std::size_t i = 0; planet.population && i < planet.population->groups.size(); ++i) {
        GroupSettings& group = planet.population->groups[i];
        const auto key = [&](const char* name) {
            return KeyPath{"population", "group", std::to_string(i), name};
        };
        if (group.element_file)
            group.loaded_elements =
                loader.load_elements(document, key("element_file"), *group.element_file);
        loader.load_models(document, key("element"), group.elements);
        for (const ElementSettings& own : group.elements) {
            if (std::ranges::count(group.loaded_elements, own.name, &ElementSettings::name) == 0)
                continue;
            problems.push_back(
                {document.locate(key("element_file")),
                 fmt::format("that file and this group both have an element named {}; rename one",
                             quote(own.name))});
        }
    }
}

}  // namespace nebula
