#pragma once

#include "editing/project/revision.h"
#include "scene/scene.h"

namespace nebula {

/// What a revision's bodies and sky look like.
struct Looks {
    std::map<FilePath, LazyPlanetPointer>
        planets;  ///< A climate is that of the first body with the file.
    std::map<std::string, LazyPlanetPointer>
        climates;  ///< By body, those of its planets that have one.
    std::shared_ptr<const Bitmap> sky;
    /// Why a planet or the sky could not be read. It is then as it last was, or missing.
    std::vector<Problem> problems;

    /// Null if it has none.
    LazyPlanetPointer of_body(const Revision& revision, std::size_t body) const;

    /// Builds those of the planets that are not built yet.
    void build(const Progress& progress) const;

    /// With drafts in place of the planets that are slow to build. Nothing if there are none.
    std::optional<Looks> drafts() const;
};

/// Reads the planets of one revision after another, and builds none. One whose planet files are
/// unchanged is not read again. One thread at a time may use it.
class ProjectPlanets {
public:
    explicit ProjectPlanets(const Sources& sources, std::shared_ptr<PlanetCache> cache = nullptr);

    Looks read(const Revision& revision, const Progress& progress = {});
    /// The same, but it throws InputError if there are problems.
    Looks read_checked(const Revision& revision, const Progress& progress = {});

    /// Of any planet file; the revision's text counts where it has one. Throws InputError.
    LazyPlanetPointer planet(const Revision& revision, const FilePath& path,
                             const Progress& progress = {});

private:
    struct Known {
        LazyPlanetPointer planet;
        std::vector<FilePointer> files;  ///< Null for those that the revision did not have.
    };
    std::vector<FilePointer> files_of(const LazyPlanet& planet) const;
    Document document_at(const FilePath& path) const;

    const Revision* revision_ = nullptr;  ///< During a call.
    PlanetReader reader_;
    std::map<FilePath, Known> known_;
    std::pair<FilePath, std::shared_ptr<const Bitmap>> sky_;
};

/// The revision with these looks, and with the bodies of `system`, which are the revision's by
/// name.
Scene scene_of(const Revision& revision, const Looks& looks, const System& system);

}  // namespace nebula
