#pragma once

#include "bake/maps/map_themes.h"
#include "export/atlas/drawing.h"
#include "export/atlas/map_view.h"
#include "planet/climate/koppen.h"

namespace nebula {

/// What every map of an atlas is drawn on. The planet is sampled once for all of them.
struct BaseMap {
    BaseMap(const Planet& planet, const MapView& view, AtlasStyle style,
            std::span<const MapTheme> themes, const Progress& progress);

    std::vector<Image> backdrops;  ///< For each theme.
    std::vector<Line> coasts;
    std::vector<Line> shores;  ///< Of lakes.
    std::vector<Line> plate_edges;
    std::vector<Line> ripples;                ///< Lines that follow the coasts, out at sea.
    std::vector<const KoppenClass*> classes;  ///< Those that show.
};

inline constexpr std::uint32_t old_paper = 0xf3e8cf;

/// A theme's color as the style shows it.
Vec3f styled(const Vec3f& color, AtlasStyle style, MapTheme theme);

}  // namespace nebula
