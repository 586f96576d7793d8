#include "scene/planets/planet_resolver.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "document/file_paths.h"
#include "document/settings_reader.h"
#include "scene/opening.h"

namespace nebula {
namespace {

constexpr std::size_t max_nesting = 16;

}  // namespace

PlanetFile::PlanetFile(Document text, const std::vector<Assignment>& assignments)
    : document(std::move(text)), settings{.sources = {document.path()}} {
    apply_assignments(document, planet_file_table(), assignments, problems);
    read_settings(document, planet_file_table(), Units::si, &settings, problems);
}

const ResolvedPlanet& ResolvedPlanet::owner_of(const PlanetPart& part) const {
    return lenders.contains(&part) ? lenders.at(&part)->owner_of(part) : *this;
}

std::vector<const ResolvedPlanet*> ResolvedPlanet::all_files() const {
    std::vector<const ResolvedPlanet*> all{this};
    for (const PlanetPart* part : planet_parts) {
        if (lenders.contains(part))
            std::ranges::copy(lenders.at(part)->all_files(), std::back_inserter(all));
    }
    return all;
}

PlanetSettings ResolvedPlanet::settings() const {
    PlanetSettings whole = file->settings;
    whole.sources.clear();
    for (const ResolvedPlanet* one : all_files())
        std::ranges::copy(one->file->settings.sources, std::back_inserter(whole.sources));
    for (const auto& [part, lender] : lenders)
        copy_part(*part, lender->owner_of(*part).file->settings, whole);
    if (whole.shape) {
        whole.shape_seed = owner_of(shape_part).file->settings.seed;
        whole.shape_radius = owner_of(shape_part).file->settings.radius;
    }
    return whole;
}

PlanetResolver::Pointer PlanetResolver::resolve(const std::shared_ptr<const PlanetFile>& file) {
    const Document& document = file->document;
    ResolvedPlanet planet{files_->normal(document.path()), file};
    std::vector<Problem> problems = file->problems;
    std::vector<Conflict> conflicts = find_conflicts(file->settings);
    for (const PlanetPart* part : planet_parts) {
        const std::optional<std::string>& written = file->settings.*part->file;
        if (!written) continue;
        for (const char* section : part->sections) {
            if (!document.has({section})) continue;
            conflicts.push_back(
                {{section},
                 fmt::format(
                     "this planet takes its {} from {}; change it there, or remove planet.{}",
                     section, quote(*written), part->key)});
        }
        resolving_.push_back(planet.path);
        planet.lenders[part] = resolve_named(document, {"planet", part->key}, *written, problems);
        resolving_.pop_back();
        // Its mistakes were listed when another file first named it.
        if (!planet.lenders[part] && problems.empty())
            conflicts.push_back(
                {{"planet", part->key},
                 fmt::format("{} has mistakes; mend those first", quote(*written))});
    }
    report_mistakes(document, conflicts, std::move(problems));
    if (check_) check_(*file);
    return std::make_shared<const ResolvedPlanet>(std::move(planet));
}

std::vector<PlanetResolver::Pointer> PlanetResolver::resolve_bodies(
    const Document& system, std::vector<BodySettings>& bodies, std::vector<Problem>& problems) {
    std::vector<Pointer> planets(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        BodySettings& body = bodies[i];
        if (!body.planet) continue;
        planets[i] =
            resolve_named(system, {"body", std::to_string(i), "planet"}, *body.planet, problems);
        if (!body.radius) body.radius = planets[i] ? planets[i]->file->settings.radius : NAN;
    }
    return planets;
}

PlanetResolver::Pointer PlanetResolver::resolve_named(const Document& referrer, const KeyPath& key,
                                                      const std::string& written,
                                                      std::vector<Problem>& problems) {
    const std::filesystem::path path = resolve_path(referrer.path(), written);
    const std::filesystem::path identity = files_->normal(path);
    if (std::ranges::count(resolving_, identity) > 0 || resolving_.size() > max_nesting) {
        problems.push_back(
            {referrer.locate(key), fmt::format("{} leads back to itself, or through over {} files; "
                                               "name a file that has its own layers or colors",
                                               quote(written), max_nesting)});
        return nullptr;
    }
    if (const auto known = resolved_.find(identity); known != resolved_.end()) return known->second;
    Pointer planet;
    try {
        planet = resolve(open_(path));
    } catch (const InputError& error) {
        add_problems_of_named(error, referrer.locate(key), problems);
    }
    return resolved_[identity] = planet;
}

}  // namespace nebula
