#pragma once

#include <optional>
#include <vector>

#include "core/work/progress.h"
#include "orbit/elements.h"
#include "simulation/model/system.h"

namespace nebula {

struct OrbitChange {
    std::size_t body = 0;
    Center center;
    Elements before;
    Elements after;
};

/// Such as "semi-major axis 3 -> 4", and then whatever else changes.
std::string describe(const OrbitChange& change, Units units, std::string_view arrow);

inline constexpr double usual_margin = 0.01;

struct Fix {
    SystemSettings settings;
    std::vector<OrbitChange> changes;
    /// It also survives with the changed orbits larger or smaller by this share. 0 if no such fix
    /// was found.
    double margin = 0;
};

/// A sentence on how sure it is.
std::string describe_margin(const Fix& fix);

/// Searches for the smallest change to sizes and shapes of orbits with which the system survives to
/// `until`, by running each candidate. Size is the sum of |log(a'/a)| + |e' - e| over the bodies,
/// with a planet counted again for each moon that it takes along. Every body and mass is kept.
/// With a margin, slightly different copies must survive too. Nothing if none was found.
std::optional<Fix> find_fix(const SystemSettings& settings, double until,
                            const Progress& progress = {}, double margin = 0);

}  // namespace nebula
