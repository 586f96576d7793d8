#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/fields/fields.h"
#include "noise/cellular.h"
#include "planet/settings/bitmap.h"

/// The part of a planet file that makes its heights. The defaults here are part of format 1; the
/// help text for each member is in its field table.
namespace nebula {

enum class LayerKind { fractal, ridged, cellular, craters, image };
enum class NoiseKind { simplex, classic };
enum class MaskMode { positive, with_sign };

struct Layer {
    std::optional<std::string> name;
    LayerKind kind = LayerKind::fractal;
    bool enabled = true;
    NoiseKind noise = NoiseKind::simplex;
    CellPattern pattern = CellPattern::distance;
    std::optional<std::string> image;
    std::int64_t seed = 0;
    double strength = 0.05;
    std::int64_t octaves = 5;
    double frequency = 1;
    double lacunarity = 2;
    double persistence = 0.5;
    Vec3 offset{0};
    double ground_level = 0;
    bool clamp = false;
    double ridge_weight = 0.8;
    std::int64_t count = 500;
    double size = 0.25;
    double size_exponent = 2;
    double rim = 0.3;
    double floor = 0.5;
    double peak = 0.5;
    double warp = 0;
    double warp_frequency = 2;
    std::int64_t warp_octaves = 3;
    std::optional<Curve> curve;
    std::int64_t terraces = 0;
    double terrace_steepness = 0.6;
    std::optional<std::string> mask;
    MaskMode mask_mode = MaskMode::positive;
    std::optional<std::string> avoid;

    std::shared_ptr<const Bitmap> loaded_image;  ///< Filled in by whoever opens the file.
};

struct Terrain {
    double relief = 1;
    std::optional<Curve> curve;
    std::int64_t terraces = 0;
    double terrace_steepness = 0.6;
    std::optional<double> lowest;
    std::optional<double> highest;
};

struct Ocean {
    static constexpr double default_coverage = 0.7;
    std::optional<double> coverage;
    std::optional<double> level;
    std::optional<double> height;
    double shelf = 0;
    double shelf_depth = 0.08;
};

const Table& layer_table();
const Table& terrain_table();
const Table& ocean_table();

/// Adds what no single field shows: masks that name no layer, numbers that overflow together.
/// `path_of` gives a layer's place in the file, and `features` are the names of the planet's.
void check_layers(const std::vector<Layer>& layers,
                  const std::function<KeyPath(std::size_t)>& path_of,
                  std::vector<Conflict>& conflicts, const Names& features = {});

}  // namespace nebula
