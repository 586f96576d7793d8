#pragma once

#include "core/byte_cache.h"
#include "planet/geography/inland_water.h"
#include "planet/ground/lie.h"
#include "planet/settings/planet_settings.h"
#include "planet/shape/height_field.h"

namespace nebula {

/// Pits that the survey missed stop short of the center.
inline constexpr float deepest_ground = -0.999F;
/// A planet whose ground goes this far is refused.
inline constexpr float wildest_height = 1e6F;

class Features;
class FineGround;
class Geography;
struct SeasonalClimate;

/// Whether the surface lies on the water or on its floor.
enum class Sea {
    filled,
    drained,
    inland_only,  ///< On lakes and rivers, but on the floor of the sea.
};

/// Where the ground's samples go. All but the heights may be empty.
struct GroundSpans {
    std::span<float> heights;
    std::span<float> ejecta;  ///< How thickly craters' ejecta lie.
    std::span<InlandWater> water;
    std::span<Lie> lies;  ///< Only a fine ground fills them in.
};

/// A footprint at which none of a fine ground's detail shows, for surveys of a whole planet.
inline constexpr double survey_footprint = 1;

/// A planet's ground and sea level, as functions of a unit direction in its own frame: +Z is the
/// pole, and longitude 0 is on +X. Heights are fractions of the radius, above it. It is immutable,
/// so threads and planets can share it.
class Shape {
public:
    /// Reads the seed, the climate and shape_sections, which must have no conflicts. Throws
    /// InputError if the heights overflow or the ground passes through the center.
    explicit Shape(const PlanetSettings& settings, const Progress& progress = {},
                   ByteCache* cache = nullptr);

    /// Another's ground under other features and strokes, which is far quicker. The settings must
    /// have the same base_part, seed, climate and foundation().
    Shape(const Shape& other, const PlanetSettings& settings);

    /// These come from survey_directions() and the features, never from a mesh. Unless the terrain
    /// is fitted, the true extremes lie a little beyond them.
    float lowest() const { return lowest_; }
    float highest() const { return highest_; }
    std::optional<float> sea_level() const { return sea_level_; }
    double sea_coverage() const { return sea_coverage_; }

    /// The lowest and highest that colors and props count from. Features do not move them.
    float base_lowest() const { return base_lowest_; }
    float base_highest() const { return base_highest_; }

    /// Shapes that differ at most in their sea and their small features have the same one.
    std::uint64_t land_print() const { return land_print_; }

    /// The foundation_print() of its marks.
    std::uint64_t foundation() const { return foundation_; }
    /// Whether one was made from the other, or both from a third.
    bool shares_base(const Shape& other) const { return field_ == other.field_; }

    const HeightField& layers() const { return *field_; }

    /// Null with no features or strokes.
    const Features* features() const { return features_.get(); }

    /// Whether it may have lakes or rivers.
    bool has_inland_water() const;

    /// Null for a planet of layers alone.
    const Geography* geography() const { return geography_.get(); }

    /// Null without a [ground].
    const FineGround* fine() const { return fine_.get(); }

    /// Null without a [climate].
    const std::shared_ptr<const SeasonalClimate>& climate() const { return climate_; }

    /// The meters above the sea that the climate takes a height for. Mountains too great to be true
    /// count as 7 km.
    float altitude(float ground) const;

    /// Under lakes and rivers it is their floor. `footprint` is the radians between the samples: a
    /// fine ground leaves out what is smaller, and is then far quicker. Only a fine ground gains
    /// from directions in doubles.
    void sample(std::span<const Vec3f> directions, const GroundSpans& found,
                double footprint = 0) const;
    void sample(std::span<const Vec3> directions, const GroundSpans& found,
                double footprint = 0) const;
    void ground(std::span<const Vec3f> directions, std::span<float> heights,
                std::span<float> ejecta = {}, std::span<InlandWater> water = {}) const {
        sample(directions, {heights, ejecta, water});
    }

    /// All but the detail of a [ground].
    void broad_ground(std::span<const Vec3f> directions, const GroundSpans& found,
                      bool with_features = true) const;

    void heights(std::span<const Vec3f> directions, Sea sea, std::span<float> found,
                 double footprint = 0) const;
    void heights(std::span<const Vec3> directions, Sea sea, std::span<float> found,
                 double footprint = 0) const;

    /// The higher of ground and sea.
    float surface(float ground) const { return is_sea(ground) ? *sea_level_ : ground; }
    float surface(float ground, const InlandWater& water) const {
        return surface(std::max(ground, water.level));
    }
    bool is_sea(float ground) const { return sea_level_ && ground <= *sea_level_; }

    /// From the shore, or with no sea the lowest ground, at 0 to the highest at 1.
    float height_share(float ground) const;

    /// From the shore at 0 to the lowest ground at 1.
    float depth_share(float ground) const;

    /// The ground's normals, from heights `baseline` radians apart.
    void normals(std::span<const Vec3f> directions, std::span<const float> heights,
                 std::span<Vec3f> found, float baseline) const;
    void normals(std::span<const Vec3f> directions, std::span<const float> heights,
                 std::span<Vec3f> found) const {
        normals(directions, heights, found, slope_baseline());
    }

    /// Those that a walker would find: on a fine ground they are taken over a step, or over the
    /// footprint if that is more.
    void local_normals(std::span<const Vec3> directions, std::span<Vec3f> found,
                       double footprint = 0) const;

    /// What paint and props take their slopes over. It is fixed, so that no mesh changes them.
    float slope_baseline() const;

    /// About the shortest that single precision allows.
    static constexpr float shortest_baseline = 2e-5F;

private:
    void fit(std::vector<float>& heights);
    void add_fine_ground(const PlanetSettings& settings);
    void add_features(const std::shared_ptr<Features>& features);
    void lay_features(const PointBatch& points, const FloatBatch* floors,
                      const GroundSpans& found) const;
    void add_geography(const PlanetSettings& settings, const Features* features, ByteCache* cache,
                       const Progress& progress, std::vector<float>& heights);
    void add_climate(const PlanetSettings& settings, const Progress& progress);
    void flood(const Ocean& ocean, std::uint64_t seed, std::vector<float>& heights);
    void plan_lakes(float plain, double share, std::uint64_t seed, std::vector<float>& heights);
    void dig_lakes(std::span<const Vec3f> directions, std::span<float> heights) const;
    void reshape(std::span<float> sums) const;  ///< From the layers' sums to heights.
    void carve_shelf(std::span<float> heights) const;
    template <class Direction>
    void find_heights(std::span<const Direction> directions, Sea sea, std::span<float> found,
                      double footprint) const;

    std::shared_ptr<const HeightField> field_;
    std::shared_ptr<const Features> features_;
    std::uint64_t foundation_ = 0;
    std::shared_ptr<const Geography> geography_;
    std::shared_ptr<const FineGround> fine_;
    std::shared_ptr<const SeasonalClimate> climate_;
    float meters_per_height_ = 0;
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
    float base_lowest_ = 0;
    float base_highest_ = 0;
    float lowest_ = 0;
    float highest_ = 0;
    std::optional<float> sea_level_;
    double sea_coverage_ = 0;
    std::uint64_t land_print_ = 0;
};

/// All that Shape::sample() finds at some places.
struct GroundSamples {
    GroundSamples(const Shape& shape, std::span<const Vec3f> directions, double footprint = 0);
    GroundSamples(const Shape& shape, std::span<const Vec3> directions, double footprint = 0);

    std::vector<float> heights;
    std::vector<float> ejecta;
    std::vector<InlandWater> water;  ///< Empty for a planet with no inland water.
    std::vector<Lie> lies;           ///< Empty without a fine ground.

    InlandWater water_at(std::size_t i) const { return water.empty() ? InlandWater{} : water[i]; }

private:
    GroundSamples(const Shape& shape, std::size_t count);
};

/// In degrees, from a normal and the direction that it was found in.
float slope_of(const Vec3f& normal, const Vec3f& up);

}  // namespace nebula
