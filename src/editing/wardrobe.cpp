#include "editing/wardrobe.h"

#include <algorithm>

#include "scene/bitmap_file.h"
#include "scene/opening.h"

namespace nebula {

Wardrobe::Wardrobe()
    : library_({[this](const FilePath& path) { return document_at(normal_path(path)); },
                [this](PlanetSettings settings, std::shared_ptr<const Shape> shape) {
                    return make(std::move(settings), std::move(shape));
                }}) {}

Document Wardrobe::document_at(const FilePath& path) const {
    const auto known = revision_->files().find(path);
    return known != revision_->files().end() && known->second ? known->second->document
                                                              : open_planet_document(path);
}

PlanetPointer Wardrobe::make(PlanetSettings settings, std::shared_ptr<const Shape> shape) const {
    const auto former = made_.find(settings.sources.front());
    std::shared_ptr<const Painter> painter;
    if (former != made_.end() && former->second.planet->settings().seed == settings.seed) {
        const Planet& old = *former->second.planet;
        const auto same = [&](const char* key) {
            return same_section(old.settings(), settings, key);
        };
        if (!shape && !old.settings().shape && same("layer") && same("terrain") && same("ocean"))
            shape = old.shared_shape();
        if (shape == old.shared_shape() && same("color")) painter = old.shared_painter();
    }
    return std::make_shared<Planet>(std::move(settings), std::move(shape), std::move(painter));
}

std::vector<FilePointer> Wardrobe::sources_of(const Planet& planet) const {
    std::vector<FilePointer> files;
    for (const FilePath& path : planet.settings().sources) {
        const auto known = revision_->files().find(path);
        files.push_back(known == revision_->files().end() ? nullptr : known->second);
    }
    return files;
}

PlanetPointer Wardrobe::planet(const Revision& revision, const FilePath& path) {
    revision_ = &revision;
    const auto former = made_.find(path);
    if (former != made_.end() && former->second.sources.front() &&
        former->second.sources == sources_of(*former->second.planet))
        return former->second.planet;
    // A shape that is borrowed is made first, so that it is kept for next time.
    if (const auto known = revision.files().find(path);
        known != revision.files().end() && known->second && !known->second->is_system() &&
        known->second->planet().shape && std::ranges::count(revision.files_in_use(), path) > 0)
        planet(revision, revision.shape_file(path));
    library_.forget_planets();
    PlanetPointer made = library_.read(document_at(path));
    made_[path] = {made, sources_of(*made)};
    return made;
}

Looks Wardrobe::dress(const Revision& revision, const Progress& progress) {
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
        attempt([&] { planet(revision, *path); });
        looks.planets[*path] = made_.contains(*path) ? made_[*path].planet : nullptr;
    }
    if (const auto& image = revision.settings().sky.image) {
        const FilePath path = named_path(revision.root(), *image);
        attempt([&] {
            if (sky_.first != path) sky_ = {path, std::make_shared<Bitmap>(read_bitmap(path, 3))};
            looks.sky = sky_.second;
        });
    }
    return looks;
}

Scene scene_of(const Revision& revision, const Looks& looks, const System& system) {
    Scene scene{.document = revision.file(revision.root()).document,
                .settings = revision.settings(),
                .system = system,
                .sky_image = looks.sky};
    scene.settings.bodies.clear();
    for (std::size_t i = 0; i < system.bodies.size(); ++i) {
        const std::vector<BodySettings>& authored = revision.settings().bodies;
        const std::size_t body = i < authored.size() && authored[i].name == system.bodies[i].name
                                     ? i
                                     : find_body(revision.system(), system.bodies[i].name);
        const auto planet = looks.planets.find(revision.planet_file(body).value_or(FilePath()));
        scene.settings.bodies.push_back(authored[body]);
        scene.planets.push_back(planet == looks.planets.end() ? nullptr : planet->second);
    }
    return scene;
}

}  // namespace nebula
