#pragma once

#include <memory>
#include <vector>

#include "noise/points.h"
#include "planet/settings/palette.h"

namespace nebula {

struct Texel {
    Vec3f color{1};  ///< sRGB.
    Vec2f tilt{0};   ///< The normal's lean to the right and up.
    float roughness = 0;
    float occlusion = 1;
    float padding = 0;  ///< Makes it two whole vectors.

    Texel& add(const Texel& other, float weight) {
        color += other.color * weight;
        tilt += other.tilt * weight;
        roughness += other.roughness * weight;
        occlusion += other.occlusion * weight;
        padding += other.padding * weight;
        return *this;
    }
    static Texel nothing() { return {Vec3f(0), Vec2f(0), 0, 0}; }
};

/// A square that tiles, with all four maps of a material and their mipmaps.
class DetailTexture {
public:
    /// `size` is a power of 2, and rows run upward.
    DetailTexture(std::size_t size, std::vector<Texel> texels);

    /// `place` and `footprint` are in tiles.
    Texel sample(const Vec2f& place, float footprint = 0) const;
    /// The same for a batch of places, one for each of `found`, and times their weights.
    void sample(const FloatBatch& right, const FloatBatch& up, const FloatBatch& weights,
                float footprint, std::span<Texel> found) const;
    const Texel& mean() const { return levels_.back().front(); }

private:
    std::size_t level_for(float footprint) const;

    std::size_t size_;
    std::vector<std::vector<Texel>> levels_;
};

/// The mean of the pixels under one texel of a square of `size`, whose rows run upward.
Vec3f resampled(const Bitmap& map, std::size_t column, std::size_t row, std::size_t size);

/// Generated, and the same on every call. `kind` is not `none`.
std::shared_ptr<const DetailTexture> built_in_texture(TextureKind kind);

/// The user's maps, over the built-in ones where both are given. Maps are scaled to at most 1024.
std::shared_ptr<const DetailTexture> texture_for(const MaterialSettings& material);

}  // namespace nebula
