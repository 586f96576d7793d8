#pragma once

#include <filesystem>
#include <map>

#include "planet/settings/atlas_settings.h"
#include "planet/settings/atmosphere_settings.h"
#include "planet/settings/climate_settings.h"
#include "planet/settings/feature_settings.h"
#include "planet/settings/geography_settings.h"
#include "planet/settings/ground_settings.h"
#include "planet/settings/palette.h"
#include "planet/settings/population_settings.h"

/// What a planet file says. The defaults here are part of format 1; the help text for each member
/// is in its field table.
namespace nebula {

inline constexpr std::int64_t min_resolution = 2;
inline constexpr std::int64_t max_resolution = 2049;

struct CloudSettings {
    std::int64_t seed = 0;
    double coverage = 0.45;
    double height = 0.015;
    double thickness = 0;
    double frequency = 2.5;
    double swirl = 0.5;
    double streaks = 0.5;
    double opacity = 0.95;
    double drift = 30;
    Color color = color_of(0xffffff);

    bool operator==(const CloudSettings&) const = default;
};

struct RingSettings {
    std::int64_t seed = 0;
    double inner_radius = 1.3;
    double outer_radius = 2.2;
    Gradient gradient{{0, color_of(0x6e6152)}, {1, color_of(0xdcc9a8)}};
    double opacity = 0.85;
    double banding = 0.6;
    std::int64_t gaps = 3;
};

struct PlanetSettings {
    std::int64_t format = current_format;
    std::string name = "Planet";
    double radius = 1;
    std::int64_t seed = 0;
    std::optional<std::int64_t> resolution;
    std::optional<std::string> shape;
    std::optional<std::string> palette;
    std::optional<GeographySettings> geography;
    std::vector<Layer> layers;
    std::optional<Terrain> terrain;
    std::optional<GroundSettings> ground;
    std::optional<Ocean> ocean;
    std::optional<ClimateKeys> climate;
    Palette color;
    std::optional<AtmosphereSettings> atmosphere;
    std::optional<CloudSettings> clouds;
    std::optional<RingSettings> rings;
    std::optional<PopulationSettings> population;
    std::vector<ScatterSettings> scatters;
    std::optional<AtlasSettings> atlas;
    std::vector<FeatureSettings> features;
    std::optional<BrushSettings> brush;
    std::vector<LandmarkSettings> landmarks;

    // These are filled in by whoever opens the file.
    std::vector<std::filesystem::path> sources;  ///< Every file that was read for it.
    std::optional<std::int64_t> shape_seed;      ///< Those of the file whose shape it takes.
    std::optional<double> shape_radius;
    /// By section, the pictures, models and elements that were read. They tell apart two planets
    /// whose settings name the same files.
    std::map<std::string, std::vector<std::shared_ptr<const void>>> loaded;

    double radius_of_shape() const { return shape_radius.value_or(radius); }
    bool has_terrain() const { return geography || !layers.empty(); }
    bool has_ground() const { return !color.gas && !color.star; }
    bool has_props() const { return population || !landmarks.empty(); }
    /// Its swatches also color the landmarks of a planet that has none.
    PopulationSettings population_or_usual() const {
        return population.value_or(PopulationSettings{});
    }
    std::int64_t seed_of_shape() const { return shape_seed.value_or(seed); }
};

/// Describes a PlanetSettings.
const Table& planet_file_table();

/// Whether two planets say the same under this key of their files, such as "color".
bool same_section(const PlanetSettings& a, const PlanetSettings& b, std::string_view key);

/// What no single field shows.
std::vector<Conflict> find_conflicts(const PlanetSettings& settings);

}  // namespace nebula
