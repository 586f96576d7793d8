#pragma once

#include "planet/settings/planet_settings.h"
#include "planet/shape/height_field.h"

namespace nebula {

/// Pits that the survey missed stop short of the center.
inline constexpr float deepest_ground = -0.999F;
/// A planet whose ground goes this far is refused.
inline constexpr float wildest_height = 1e6F;

/// Whether the surface lies on the sea or on its floor.
enum class Sea { filled, drained };

/// A planet's ground and sea level, as functions of a unit direction in its own frame: +Z is the
/// pole, and longitude 0 is on +X. Heights are fractions of the radius, above it. It is immutable,
/// so threads and planets can share it.
class Shape {
public:
    /// Reads the seed and shape_sections, which must have no conflicts. Throws InputError if
    /// the heights overflow or the ground passes through the center.
    explicit Shape(const PlanetSettings& settings, const Progress& progress = {});

    /// These come from survey_directions(), never from a mesh. Unless the terrain is fitted, the
    /// true extremes lie a little beyond them.
    float lowest() const { return lowest_; }
    float highest() const { return highest_; }
    std::optional<float> sea_level() const { return sea_level_; }
    double sea_coverage() const { return sea_coverage_; }

    /// Shapes that differ at most in their sea have the same one.
    std::uint64_t land_print() const { return land_print_; }

    /// `ejecta`, how thickly craters' ejecta lie, may be empty.
    void ground(std::span<const Vec3f> directions, std::span<float> heights,
                std::span<float> ejecta = {}) const;

    void heights(std::span<const Vec3f> directions, Sea sea, std::span<float> found) const;

    /// The higher of ground and sea.
    float surface(float ground) const { return is_sea(ground) ? *sea_level_ : ground; }
    bool is_sea(float ground) const { return sea_level_ && ground <= *sea_level_; }

    /// From the shore, or with no sea the lowest ground, at 0 to the highest at 1.
    float height_share(float ground) const;

    /// From the shore at 0 to the lowest ground at 1.
    float depth_share(float ground) const;

    /// The ground's normals, from heights `slope_baseline` apart, so that no mesh changes them.
    void normals(std::span<const Vec3f> directions, std::span<const float> heights,
                 std::span<Vec3f> found) const;
    static constexpr float slope_baseline = 0.004F;  ///< In radians.

private:
    void fit(std::vector<float>& heights);
    void flood(const Ocean& ocean, std::uint64_t seed, std::vector<float>& heights);
    void plan_lakes(float plain, double share, std::uint64_t seed, std::vector<float>& heights);
    void dig_lakes(std::span<const Vec3f> directions, std::span<float> heights) const;
    void reshape(std::span<float> sums) const;  ///< From the layers' sums to heights.
    void carve_shelf(std::span<float> heights) const;

    HeightField field_;
    Terrain terrain_;
    Remap remap_;
    float scale_ = 1;
    float shift_ = 0;
    float floor_ = -HUGE_VALF;
    float ceiling_ = HUGE_VALF;
    /// Where the sea would just reach a level plain, hollows in it let `coverage` be met.
    struct Lakes {
        float plain = 0;
        SignedNoise noise;
        float shore = 0;  ///< The noise's value there.
        float depth = 0;
    };
    std::optional<Lakes> lakes_;
    std::optional<Spline> sea_floor_;  ///< Remaps the depth share.
    float lowest_ = 0;
    float highest_ = 0;
    std::optional<float> sea_level_;
    double sea_coverage_ = 0;
    std::uint64_t land_print_ = 0;
};

}  // namespace nebula
