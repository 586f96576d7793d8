#pragma once

#include "core/progress.h"
#include "editing/revision.h"
#include "scene/scene.h"

namespace nebula {

/// What a revision's bodies and sky look like.
struct Looks {
    std::map<FilePath, PlanetPointer> planets;
    std::shared_ptr<const Bitmap> sky;

    /// Why a planet or the sky could not be made. It is then as it last was, or missing.
    std::vector<Problem> problems;
};

/// Makes the planets of one revision after another. A planet whose files are unchanged is not made
/// again, and one that changed keeps its shape and its paint wherever it can. One thread at a time
/// may use it.
class Wardrobe {
public:
    Wardrobe();
    Wardrobe(const Wardrobe&) = delete;
    Wardrobe& operator=(const Wardrobe&) = delete;

    Looks dress(const Revision& revision, const Progress& progress = {});

    /// Of any planet file; the revision's text counts where it has one. Throws InputError.
    PlanetPointer planet(const Revision& revision, const FilePath& path);

private:
    struct Made {
        PlanetPointer planet;
        std::vector<FilePointer> sources;  ///< Null for those that the revision did not have.
    };

    PlanetPointer make(PlanetSettings settings, std::shared_ptr<const Shape> shape) const;
    std::vector<FilePointer> sources_of(const Planet& planet) const;
    Document document_at(const FilePath& path) const;

    const Revision* revision_ = nullptr;  ///< During a call.
    PlanetLibrary library_;
    std::map<FilePath, Made> made_;
    std::pair<FilePath, std::shared_ptr<const Bitmap>> sky_;
};

/// The revision with these looks, and with the bodies of `system`, which are the revision's by
/// name.
Scene scene_of(const Revision& revision, const Looks& looks, const System& system);

}  // namespace nebula
