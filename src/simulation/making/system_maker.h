#pragma once

#include "core/work/progress.h"
#include "simulation/making/system_wishes.h"
#include "simulation/model/system_settings.h"

namespace nebula {

/// What a body would be at true size, which its looks have to suit.
struct BodyNature {
    double mass = 0;  ///< In Earths, as is the radius.
    double radius = 0;
    double sunlight = 0;  ///< In the Earth's.
    bool is_moon = false;
    bool is_kneaded = false;  ///< A giant's tides heat it.
};

struct MadeSystem {
    SystemSettings settings;          ///< With no planet files named yet.
    std::vector<BodyNature> natures;  ///< For each body.
    SystemKind kind = SystemKind::classic;
    std::string stars;  ///< Their types, as "K5 V and M3 V".
};

/// It has been run, and has survived 100 orbits of its outermost planet. Throws Failure if none
/// does.
MadeSystem make_system(const SystemWishes& wishes, const Progress& progress = {});

}  // namespace nebula
