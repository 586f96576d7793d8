#pragma once

#include "core/fields/fields.h"

/// The [ground] and [[scatter]] tables of a planet file. Their lengths are in meters. The defaults
/// here are part of format 1; the help text for each member is in its field table.
namespace nebula {

struct GroundSettings {
    std::int64_t seed = 0;
    double size = 1800;
    double roughness = 1;
    double gullies = 1;
    double cliffs = 0.5;
    double strata = 40;
    double dunes = 0;
    double dune_size = 220;
    double craters = 0;
    double crater_size = 10000;
    double towns = 0;
};

enum class ScatterModel {
    spruce,
    oak,
    birch,
    palm,
    acacia,
    cactus,
    shrub,
    fern,
    grass,
    flowers,
    boulder,
    stone
};

enum class Habitat {
    anywhere,
    cold_forest,
    mild_forest,
    hot_forest,
    woods,
    savanna,
    scrub,
    meadow,
    desert,
    shore,
    stony
};

/// What is left out comes from its model.
struct ScatterSettings {
    ScatterModel model = ScatterModel::stone;
    std::optional<std::string> name;
    std::optional<Habitat> habitat;
    std::optional<double> density;
    std::optional<double> size;
    std::optional<double> variety;
    std::optional<double> max_slope;
    std::optional<Color> color;
    std::int64_t seed = 0;
    std::optional<std::string> mask;
    std::optional<std::string> avoid;
};

inline constexpr std::size_t max_scatters = 64;
inline constexpr double greatest_ground_radius = 1e9;

std::string name_of(ScatterModel model);

const Table& ground_table();
const Table& scatter_table();

}  // namespace nebula
