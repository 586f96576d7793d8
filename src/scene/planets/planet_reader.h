#pragma once

#include "planet/planet_cache.h"
#include "scene/planets/planet_resolver.h"
#include "scene/sources.h"

namespace nebula {

/// Reads planet files with all that they name, and finds every mistake in them, but builds no
/// planet. Only where the settings leave open whether the ground is sound does it build a shape, to
/// see.
class PlanetReader {
public:
    /// Throws InputError.
    using OpenDocument = std::function<Document(const std::filesystem::path&)>;

    /// `open` is for planet files whose text is not the store's, such as unsaved ones.
    explicit PlanetReader(const Sources& sources, OpenDocument open = {},
                          std::shared_ptr<PlanetCache> cache = nullptr);
    PlanetReader(const PlanetReader&) = delete;
    PlanetReader& operator=(const PlanetReader&) = delete;

    const Sources& sources() const { return sources_; }

    /// The files that it names are read anew, but for pictures. Throws InputError.
    LazyPlanetPointer read(Document document, const std::vector<Assignment>& assignments = {},
                           const Progress& progress = {});

    /// As PlanetResolver::resolve_bodies(). Bodies that name one file share their planet.
    std::vector<LazyPlanetPointer> read_bodies(const Document& system,
                                               std::vector<BodySettings>& bodies,
                                               std::vector<Problem>& problems,
                                               const Progress& progress = {});

private:
    PlanetResolver resolver(const Progress& progress);
    std::shared_ptr<const PlanetFile> load(Document document,
                                           const std::vector<Assignment>& assignments);
    void load_pictures(const Document& document, PlanetSettings& settings,
                       std::vector<Problem>& problems);
    void check_heights(const PlanetFile& file, const Progress& progress);
    LazyPlanetPointer unbuilt(const ResolvedPlanet& planet) const;

    Sources sources_;
    OpenDocument open_;
    std::shared_ptr<PlanetCache> cache_;
    std::map<std::pair<std::filesystem::path, std::size_t>, std::shared_ptr<const Bitmap>>
        pictures_;
};

}  // namespace nebula
