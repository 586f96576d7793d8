#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planet/height_field.h"
#include "planet/planet_settings.h"

namespace nebula {

struct Material {
    Color color;
    float roughness = 1;
};

/// A planet as functions of a unit direction in its own frame: +Z is the pole, and longitude 0 is
/// on +X. Heights are fractions of the radius, above it. Immutable, so any thread may sample it.
class Planet {
public:
    /// The settings must have no conflicts. Throws InputError if the heights overflow or the
    /// ground passes through the center.
    explicit Planet(PlanetSettings settings);

    const PlanetSettings& settings() const { return settings_; }

    /// These come from survey_directions(), never from a mesh. The true extremes lie a little
    /// beyond them.
    float lowest() const { return lowest_; }
    float highest() const { return highest_; }
    std::optional<float> sea_level() const { return sea_level_; }
    double sea_coverage() const { return sea_coverage_; }

    void ground(std::span<const Vec3f> directions, std::span<float> heights) const;

    /// The higher of ground and sea.
    float surface(float ground) const { return is_sea(ground) ? *sea_level_ : ground; }
    bool is_sea(float ground) const { return sea_level_ && ground <= *sea_level_; }

    /// What one sees from above where the ground has this height.
    Material material(float ground) const;

private:
    PlanetSettings settings_;
    HeightField field_;
    float lowest_ = 0;
    float highest_ = 0;
    std::optional<float> sea_level_;
    double sea_coverage_ = 0;
};

/// 65,536 directions that each stand for the same area. They are part of the file format.
const std::vector<Vec3f>& survey_directions();

}  // namespace nebula
