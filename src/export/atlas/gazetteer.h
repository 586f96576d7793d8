#pragma once

#include "bake/maps/outlines.h"
#include "planet/planet.h"

namespace nebula {

/// Something that an atlas names.
struct NamedPlace {
    NameKind kind = NameKind::place;
    std::string name;
    Vec3 at{1, 0, 0};
    double size = 0;  ///< From its middle to its edge, in radians.
    Vec3 along{0};    ///< The way that a range runs.
    const RiverLine* river = nullptr;
    bool is_given = false;
};

/// The planet's seas, lands, ranges, rivers, lakes and places: the user's own first, and then the
/// greatest of each kind. `rivers` must outlive them.
std::vector<NamedPlace> name_places(const Planet& planet, const std::vector<RiverLine>& rivers,
                                    const Progress& progress);

}  // namespace nebula
