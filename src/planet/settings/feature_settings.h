#pragma once

#include "planet/settings/palette.h"
#include "planet/settings/population_settings.h"

/// What is put on a planet by hand. The defaults here are part of format 1; the help text for each
/// member is in its field table.
namespace nebula {

enum class FeatureKind {
    volcano,
    crater,
    range,
    canyon,
    island,
    continent,
    lake,
    flatten,
    image,
    area
};

/// Longitudes and latitudes, in degrees.
using PlaceList = std::vector<Vec2>;

inline constexpr double greatest_feature_size = 1.5;
inline constexpr double least_feature_size = 1e-8;

struct FeatureSettings {
    std::optional<std::string> name;
    FeatureKind kind = FeatureKind::volcano;
    bool enabled = true;
    std::optional<Vec2> at;
    std::optional<PlaceList> path;
    double size = 0.1;
    std::optional<double> height;
    std::optional<std::string> image;
    double aspect = 1;
    double turn = 0;
    double roughness = 1;
    double blend = 0.3;
    std::int64_t seed = 0;
    std::optional<Color> tint;
    double tint_strength = 0.7;
    TextureKind material = TextureKind::none;
    std::optional<bool> clear;

    std::shared_ptr<const Bitmap> loaded_image;  ///< Filled in by whoever opens the file.
    bool is_scar = false;  ///< Of an impact in its system, which is too new to have moved rivers.

    PlaceList places() const { return at ? PlaceList{*at} : path.value_or(PlaceList{}); }
    bool clears() const { return clear.value_or(kind == FeatureKind::flatten); }
};

struct BrushSettings {
    Names strokes;
};

struct LandmarkSettings {
    std::string name;
    Vec2 at{0};
    std::optional<PropModel> model;
    std::optional<std::string> file;
    std::optional<double> size;
    double turn = 0;
    double height = 0;
    std::int64_t seed = 0;

    std::shared_ptr<const PropMesh> loaded;  ///< Filled in by whoever opens the file.

    bool has_model() const { return model || file; }
    double size_on(double radius) const { return size.value_or(std::min(0.08, 30 / radius)); }
};

Names feature_kind_names();

const Table& feature_table();
const Table& brush_table();
const Table& landmark_table();

struct PlanetSettings;

/// Of the features, strokes and landmarks, and of the masks that name features or layers.
void check_features(const PlanetSettings& planet, std::vector<Conflict>& conflicts);

/// Each `mask` or `avoid` key that may name a feature or a layer, with the name that it has.
std::vector<std::pair<KeyPath, std::string>> mask_keys(const PlanetSettings& planet);

/// What those may name: the layers, and then the features.
Names mask_names(const PlanetSettings& planet);

}  // namespace nebula
