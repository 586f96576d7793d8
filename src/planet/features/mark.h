#pragma once

#include "planet/settings/planet_settings.h"

namespace nebula {

/// The kinds of feature, and then what the brush adds to those.
enum class MarkKind {
    volcano,
    crater,
    range,
    canyon,
    island,
    continent,
    lake,
    flatten,
    image,
    area,
    raise,
    smooth,
    land,
    sea
};

/// Where in the making of the ground a mark's heights go in.
enum class MarkStage {
    none,
    worn,  ///< Into a geography's bedrock, to be shaped by its erosion.
    firm,  ///< There too, for rivers and rain to answer to, but it is laid on again in full detail.
    broad,  ///< On the layers and the geography.
    fine,   ///< On a fine ground's landforms.
};

/// A feature or a stroke, with all that its file leaves open filled in. Lengths are in radii.
struct Mark {
    std::string name;
    MarkKind kind = MarkKind::area;
    MarkStage stage = MarkStage::none;
    bool sketches = false;  ///< It tells a geography's plates where there is land or sea.
    PlaceList places;
    double size = 0;
    double height = 0;  ///< For `smooth`, its strength.
    double aspect = 1;
    double turn = 0;
    float roughness = 1;
    float blend = 1;
    std::uint64_t seed = 0;
    std::shared_ptr<const Bitmap> image;

    Color tint;
    float tint_strength = 0;
    TextureKind material = TextureKind::none;
    bool clears = false;

    bool paints() const { return tint_strength > 0 || material != TextureKind::none || clears; }

    /// Of all that its heights depend on.
    std::uint64_t shape_print() const;
};

/// The features and then the strokes. The settings must have no conflicts.
std::vector<Mark> marks_of(const PlanetSettings& planet);
Mark mark_of(const FeatureSettings& feature, const PlanetSettings& planet);

/// What a feature of this kind and size gets if it names no height.
double usual_height(FeatureKind kind, double size, const PlanetSettings& planet);

/// Of the marks that the layers and the geography depend on; 0 with none.
std::uint64_t foundation_print(const PlanetSettings& planet, std::span<const Mark> marks);

}  // namespace nebula
