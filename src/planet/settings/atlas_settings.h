#pragma once

#include "core/fields/fields.h"

namespace nebula {

enum class NameKind { place, sea, land, range, river, lake };

struct GivenName {
    std::string name;
    NameKind kind = NameKind::place;
    double longitude = 0;
    double latitude = 0;

    // Only a feature has these.
    double size = 0;
    Vec3 along{0};  ///< From the start of its path to the end.
};

/// The [atlas] table of a planet file. The help text for each member is in its field table.
struct AtlasSettings {
    bool made_up_names = true;
    std::int64_t seed = 0;
    std::vector<GivenName> names;
};

const Table& atlas_settings_table();
std::string name_of(NameKind kind);

}  // namespace nebula
