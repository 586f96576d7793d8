#pragma once

#include <array>
#include <memory>

#include "core/color.h"
#include "core/fields/fields.h"
#include "planet/paint/material.h"
#include "planet/settings/bitmap.h"
#include "planet/settings/prop_mesh.h"

/// The [population] table of a planet file. The defaults here are part of format 1; the help text
/// for each member is in its field table.
namespace nebula {

enum class PropModel {
    pine,
    broadleaf,
    mushroom,
    cactus,
    rock,
    peak,
    house,
    tower,
    boat,
    platform,
    satellite,
    rocket
};
enum class GroupKind { custom, forest, city, mountains, ocean_stations, satellites };
enum class Footing { land, sea, air };
enum class SwatchSet { first, second };

/// Every planet has these, in this order, before any of its own.
enum class BasicSwatch : std::uint32_t { roof, wall, bark, leaves, metal, window, rock, snow };
inline constexpr std::array<std::string_view, 8> basic_swatch_names{
    "roof", "wall", "bark", "leaves", "metal", "window", "rock", "snow"};

inline constexpr std::int64_t max_props = 2000000;

Names prop_model_names();
std::string name_of(PropModel model);
std::string name_of(GroupKind kind);

struct MeshSettings {
    std::optional<PropModel> model;
    std::optional<std::string> file;
    std::optional<std::string> swatch;
    bool own_colors = false;

    std::shared_ptr<const PropMesh> loaded;  ///< Filled in by whoever opens the file.
};

struct ElementSettings {
    std::string name;
    std::vector<MeshSettings> meshes;
    std::int64_t count = 100;
    double size = 0.04;
    std::optional<double> footprint;
    double min_scale = 0.8;
    double max_scale = 1.2;
    double min_turn = 0;
    double max_turn = 360;
    double turn_step = 0;
    double min_tilt = 0;
    double max_tilt = 0;
    SwatchSet swatches = SwatchSet::first;
};

/// What a file of elements says.
struct ElementSet {
    std::int64_t format = current_format;
    std::vector<ElementSettings> elements;
};

/// What is left out comes from its kind.
struct GroupSettings {
    GroupKind kind = GroupKind::custom;
    std::optional<std::string> name;
    std::int64_t seed = 0;
    std::optional<std::string> element_file;
    std::optional<std::int64_t> count;
    double scale = 1;
    std::optional<Footing> on;
    std::optional<double> min_height;
    std::optional<double> max_height;
    std::optional<double> margin;
    std::optional<double> max_slope;
    std::optional<double> min_altitude;
    std::optional<double> max_altitude;
    std::optional<double> period;
    std::optional<std::int64_t> zone;
    std::optional<Biome> biome;
    std::optional<double> clumping;
    std::optional<double> near_water;
    std::optional<std::string> mask;
    std::optional<std::string> avoid;
    std::vector<ElementSettings> elements;

    std::vector<ElementSettings> loaded_elements;  ///< Filled in by whoever opens the file.
};

/// What is left out comes from the basic swatch of that name, or else from `wall`.
struct SwatchSettings {
    std::string name;
    SwatchSet set = SwatchSet::first;
    std::optional<Gradient> gradient;
    std::optional<double> min_smoothness;
    std::optional<double> max_smoothness;
    std::optional<double> min_emission;
    std::optional<double> max_emission;
    std::optional<double> min_metalness;
    std::optional<double> max_metalness;
    std::optional<bool> night_only;
    std::optional<std::string> normal_map;
    std::optional<std::string> detail_map;

    std::array<std::shared_ptr<const Bitmap>, 2> loaded_maps;  ///< Those two, in that order.
};

struct PopulationSettings {
    std::int64_t seed = 0;
    double zone_frequency = 1.3;
    Vec3 zone_bias{0};
    std::int64_t color_width = 32;
    std::int64_t value_width = 8;
    std::vector<GroupSettings> groups;
    std::vector<SwatchSettings> swatches;
};

const Table& population_table();

/// Describes an ElementSet.
const Table& element_file_table();

/// The basic ones and then the planet's own, in small letters. A vertex's swatch counts along
/// these.
std::vector<std::string> swatch_names(const PopulationSettings& population);

/// `path` leads to the list.
void check_elements(const std::vector<ElementSettings>& elements, const KeyPath& path,
                    std::vector<Conflict>& conflicts);
void check_population(const PopulationSettings& population, std::vector<Conflict>& conflicts);

}  // namespace nebula
