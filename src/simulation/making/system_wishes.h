#pragma once

#include "core/fields/fields.h"

namespace nebula {

enum class SystemKind {
    any,
    classic,
    twin_suns,
    resonant_chain,
    hot_giant,
    eccentric_giant,
    moon_family,
    black_hole
};

inline constexpr std::int64_t most_new_planets = 12;

/// What someone asks of a new system. The seed decides whatever is left open.
struct SystemWishes {
    SystemKind kind = SystemKind::any;
    Units units = Units::game;
    std::optional<std::int64_t> planets;
    bool populate = false;
    std::int64_t seed = 0;
};

Names system_kind_names();
const Table& system_wishes_table();

}  // namespace nebula
