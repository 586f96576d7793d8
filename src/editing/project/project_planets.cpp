#include "editing/project/project_planets.h"

#include <algorithm>

#include "scene/opening.h"
#include "scene/pictures/bitmap_file.h"
#include "scene/starlight.h"

namespace nebula {

void Looks::build(const Progress& progress) const {
    std::size_t built = 0;
    for (const auto& [path, planet] : planets) {
        const Progress stage = progress.item(built++, planets.size());
        if (planet) planet->planet(stage);
    }
    for (const auto& [name, planet] : climates) planet->planet(progress.part(1, 1));
}

LazyPlanetPointer Looks::of_body(const Revision& revision, std::size_t body) const {
    const auto planet = planets.find(revision.planet_file(body).value_or(FilePath()));
    if (planet == planets.end()) return nullptr;
    const auto own = climates.find(revision.system().bodies[body].name);
    return own == climates.end() ? planet->second : own->second;
}

std::optional<Looks> Looks::drafts() const {
    Looks quick = *this;
    const auto hasten = [](auto& entries) {
        for (auto& [key, planet] : entries) {
            if (LazyPlanetPointer draft = planet ? planet->draft() : nullptr)
                planet = std::move(draft);
        }
    };
    hasten(quick.planets);
    hasten(quick.climates);
    return quick.planets == planets && quick.climates == climates ? std::nullopt
                                                                  : std::optional(quick);
}

ProjectPlanets::ProjectPlanets(const Sources& sources, std::shared_ptr<PlanetCache> cache)
    : reader_(
          sources,
          [this](const FilePath& path) { return document_at(revision_->store().normal(path)); },
          std::move(cache)) {}

Document ProjectPlanets::document_at(const FilePath& path) const {
    const auto known = revision_->files().find(path);
    return known != revision_->files().end() && known->second
               ? known->second->document
               : open_planet_document(revision_->store(), path);
}

std::vector<FilePointer> ProjectPlanets::files_of(const LazyPlanet& planet) const {
    std::vector<FilePointer> files;
    for (const FilePath& path : planet.settings().sources) {
        const auto known = revision_->files().find(path);
        files.push_back(known == revision_->files().end() ? nullptr : known->second);
    }
    return files;
}

LazyPlanetPointer ProjectPlanets::planet(const Revision& revision, const FilePath& path,
                                         const Progress& progress) {
    revision_ = &revision;
    const auto former = known_.find(path);
    if (former != known_.end() && former->second.files.front() &&
        former->second.files == files_of(*former->second.planet))
        return former->second.planet;
    LazyPlanetPointer planet = reader_.read(document_at(path), {}, progress);
    known_[path] = {planet, files_of(*planet)};
    return planet;
}

Looks ProjectPlanets::read_checked(const Revision& revision, const Progress& progress) {
    Looks looks = read(revision, progress);
    if (!looks.problems.empty()) throw InputError(looks.problems);
    return looks;
}

Looks ProjectPlanets::read(const Revision& revision, const Progress& progress) {
    Looks looks;
    const auto attempt = [&](const auto& work) {
        try {
            work();
        } catch (const InputError& error) {
            std::ranges::copy(error.problems(), std::back_inserter(looks.problems));
        }
    };
    const std::size_t count = revision.system().bodies.size();
    for (std::size_t i = 0; i < count; ++i) {
        const auto path = revision.planet_file(i);
        if (!path || looks.planets.contains(*path)) continue;
        progress.item(i, count).report(0);
        attempt([&] { planet(revision, *path, progress.item(i, count)); });
        looks.planets[*path] = known_.contains(*path) ? known_[*path].planet : nullptr;
    }
    Scene scene = scene_of(revision, looks, revision.system());
    light_planets(scene);
    for (std::size_t i = count; i-- > 0;) {
        if (!scene.planets[i] || !scene.planets[i]->settings().climate) continue;
        looks.planets[*revision.planet_file(i)] = looks.climates[scene.system.bodies[i].name] =
            scene.planets[i];
    }
    if (const auto& image = revision.settings().sky.image) {
        const FilePath path = revision.named_path(revision.root(), *image);
        attempt([&] {
            if (sky_.first != path)
                sky_ = {path, std::make_shared<Bitmap>(read_bitmap(revision.sources(), path, 3))};
            looks.sky = sky_.second;
        });
    }
    return looks;
}

Scene scene_of(const Revision& revision, const Looks& looks, const System& system) {
    Scene scene{.document = revision.file(revision.root()).document,
                .sources = revision.sources(),
                .settings = revision.settings(),
                .system = system,
                .sky_image = looks.sky};
    scene.settings.bodies.clear();
    for (std::size_t i = 0; i < system.bodies.size(); ++i) {
        const std::vector<BodySettings>& authored = revision.settings().bodies;
        const std::size_t body = i < authored.size() && authored[i].name == system.bodies[i].name
                                     ? i
                                     : find_body(revision.system(), system.bodies[i].name);
        scene.settings.bodies.push_back(authored[body]);
        scene.planets.push_back(looks.of_body(revision, body));
    }
    return scene;
}

}  // namespace nebula
