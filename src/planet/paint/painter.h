#pragma once

#include "planet/features/mask.h"
#include "planet/paint/climate.h"
#include "planet/paint/feature_paint.h"
#include "planet/paint/gas_bands.h"
#include "planet/paint/lava.h"
#include "planet/paint/star_surface.h"
#include "planet/paint/surface_material.h"
#include "planet/shape/shape.h"

namespace nebula {

/// Places to paint, with what Shape::ground() found there.
struct Ground {
    std::span<const Vec3f> directions;
    std::span<const float> heights;
    std::span<const float> ejecta;

    /// For pictures. Half of how much the height changes across each sample, which softens the
    /// shore; it may be empty.
    std::span<const float> spreads;
    float footprint = 0;                 ///< Radians between samples.
    bool drained = false;                ///< Paints the floor in place of open water.
    bool textured = true;                ///< With the palette's materials, which change no biome.
    std::span<const InlandWater> water;  ///< Without it, lakes and rivers are not painted.
    std::span<const Vec3f> normals;      ///< Without them, they are found where they are needed.
    std::span<const Lie> lies;           ///< Without them, a fine ground is painted as from afar.
};

/// Puts a palette on a shape.
class Painter {
public:
    Painter(const Palette& palette, std::int64_t seed, std::shared_ptr<const Shape> shape);

    void paint(const Ground& ground, std::span<Material> materials) const;

    /// Whether the ground's slopes make any difference.
    bool needs_normals() const;

    /// Open water at a share of the greatest depth, and a sine of latitude. The borders between
    /// biomes of latitude do not wander here.
    Color water_color(float depth, float north) const;

    const std::optional<Climate>& climate() const { return climate_; }
    const std::vector<SurfaceMaterial>& materials() const { return materials_; }

private:
    void paint_batch(const Ground& ground, std::size_t first, std::span<Material> materials,
                     Patch& patch) const;
    void find_slopes(Patch& patch, const Ground& ground) const;
    void paint_land(Patch& patch, const Ground& ground) const;
    void paint_inland_water(const Ground& ground, std::size_t first, std::span<Material> materials,
                            Patch& patch) const;
    void paint_sea(Patch& patch, bool drained) const;
    void paint_latitude(Material& material, double place, std::optional<float> land_share) const;
    void paint_by_latitude(Patch& patch, bool sea) const;

    Palette palette_;
    std::shared_ptr<const Shape> shape_;
    SignedNoise mottle_;
    std::optional<HeightField> biome_noise_;
    std::optional<Climate> climate_;
    std::optional<GasBands> gas_;
    std::optional<StarSurface> star_;
    std::optional<Lava> lava_;
    std::vector<SurfaceMaterial> materials_;
    std::vector<Mask> material_masks_;
    std::optional<FeaturePaint> features_;
};

}  // namespace nebula
