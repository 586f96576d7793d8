#include "editing/view/thumbnails.h"

#include "editing/project/project_planets.h"
#include "render/renderer.h"
#include "staging/staging.h"

namespace nebula {
namespace {

std::string key_of(const LibraryItem& item) {
    return item.file ? item.file->document.path().string() : item.name;
}

/// With those of the files that it takes its shape or colors from.
std::string texts_behind(const Revision& revision, const LibraryItem& item) {
    if (!item.file) return "";
    std::string text = item.file->document.text();
    for (const FilePath& path : planets_named_by(revision, *item.file)) {
        const auto lender = revision.files().find(path);
        if (lender != revision.files().end() && lender->second)
            text += lender->second->document.text();
    }
    return text;
}

}  // namespace

void Thumbnails::order(const std::shared_ptr<const Revision>& revision,
                       const std::vector<LibraryItem>& items) {
    std::vector<LibraryItem> missing = items;
    std::erase_if(missing, [&](const LibraryItem& item) {
        const auto known = pictures_.find(key_of(item));
        return known != pictures_.end() && known->second.text == texts_behind(*revision, item);
    });
    if (missing.empty()) return;
    worker_.start([revision, missing, size = size_,
                   make_context = make_context_](const auto& channel) {
        const Progress progress([&](double /*share*/) { return !channel.is_stale(); });
        try {
            const std::unique_ptr<GraphicsContext> context = make_context();
            Renderer renderer({.quality = Quality::low, .threads = 1, .samples = 4});
            ProjectPlanets planets(revision->sources());
            Pictures done;
            for (const LibraryItem& item : missing) {
                Drawn& drawn = done[key_of(item)] = {texts_behind(*revision, item)};
                try {
                    const LazyPlanetPointer own =
                        item.file ? planets.planet(*revision, item.file->document.path(), progress)
                                  : nullptr;
                    const PlanetPointer planet =
                        !own ? std::make_shared<Planet>(drafted(make_look(item.name, library_seed)))
                             : (own->draft() ? own->draft() : own)->planet(progress);
                    View view = stage_planet(planet, {.width = size,
                                                      .height = size,
                                                      .shot = {.phase = 40},
                                                      .transparent = true});
                    view.fill_light = editing_fill_light;
                    drawn.image = renderer.picture(view, progress);
                } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
                    // Attaching it tells why.
                }
                channel.publish(done);
            }
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): stale, or the viewport
                                           // tells why.
        }
    });
}

bool Thumbnails::update() {
    auto done = worker_.take();
    if (!done) return false;
    for (auto& [key, drawn] : *done) pictures_[key] = std::move(drawn);
    return true;
}

const Image* Thumbnails::find(const LibraryItem& item) const {
    const auto known = pictures_.find(key_of(item));
    return known == pictures_.end() || known->second.image.bytes.empty() ? nullptr
                                                                         : &known->second.image;
}

}  // namespace nebula
