#pragma once

#include <array>
#include <cstddef>

namespace nebula {

enum class Quality { low, medium, high };

/// What a quality level spends.
struct QualityLevel {
    double detail;           ///< The fewest ground texels to a pixel.
    std::size_t tile_cells;  ///< Along a tile's edge.
    bool fine;               ///< Triplanar detail, cloud detail, highlights, trilinear filtering.
    int air_steps;           ///< With 0, all air is stylized.
    int shadow_size;         ///< With 0, the ground casts no shadows.
    int bloom_divisor;       ///< Of the picture's size.
    std::size_t cloud_size;  ///< The most texels along a cube face.
    double least_prop;       ///< In pixels.
    double hurried_scale;    ///< Of the scene's width and height, in a frame that has to be quick.
    int samples;             ///< To a pixel of a still picture.
    double least_scatter;    ///< In pixels, of a scattered plant or stone.
    double mesh_scatter;     ///< Multiplies the size from which one is drawn as its mesh, not its
                             ///< picture.
    double ground_cover;     ///< The share of grass and pebbles that is drawn.
};

inline const QualityLevel& level_of(Quality quality) {
    static constexpr std::array<QualityLevel, 3> levels{{
        {0.5, 8, false, 0, 0, 4, 512, 4, 0.625, 1, 20, 3.5, 0.35},
        {0.65, 16, true, 8, 1024, 2, 768, 2, 1, 2, 7, 1.4, 0.7},
        {0.85, 32, true, 14, 2048, 2, 1024, 1.2, 1, 4, 5.3, 1.05, 1},
    }};
    return levels.at(static_cast<std::size_t>(quality));
}

}  // namespace nebula
