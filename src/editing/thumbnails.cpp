#include "editing/thumbnails.h"

#include "editing/wardrobe.h"
#include "render/headless_context.h"
#include "render/renderer.h"
#include "render/staging.h"

namespace nebula {
namespace {

std::string key_of(const LibraryItem& item) {
    return item.file ? item.file->document.path().string() : item.name;
}

/// With those of the files that it takes its shape or colors from.
std::string text_of(const Revision& revision, const LibraryItem& item) {
    if (!item.file) return "";
    std::string text = item.file->document.text();
    for (const FilePath& path : planets_named_by(*item.file)) {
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
        return known != pictures_.end() && known->second.text == text_of(*revision, item);
    });
    if (missing.empty()) return;
    thread_.start([revision, missing, size = size_](const auto& channel) {
        const Progress progress([&](double /*share*/) { return !channel.is_stale(); });
        try {
            const HeadlessContext context;
            Renderer renderer({.quality = Quality::low, .threads = 1, .samples = 4});
            Wardrobe wardrobe;
            Pictures done;
            for (const LibraryItem& item : missing) {
                Drawn& drawn = done[key_of(item)] = {text_of(*revision, item)};
                try {
                    const PlanetPointer planet =
                        item.file ? wardrobe.planet(*revision, item.file->document.path())
                                  : std::make_shared<Planet>(make_look(item.name, library_seed));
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
    auto done = thread_.take();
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
