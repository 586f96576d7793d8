#include "planet/paint/surface_material.h"

#include <algorithm>

#include "core/math/vectorized.h"
#include "noise/point_subset.h"

namespace nebula {
namespace {

/// Multiplies the weights by how far the values are within a band. One that reaches an end of its
/// scale does not fade there.
void keep_within(const FloatBatch& values, double low, double high, double blend, double top,
                 FloatBatch& weights) {
    const auto fade = [&](double middle, bool rises) {
        const auto from = static_cast<float>(middle - blend / 2);
        const auto to = static_cast<float>(middle + blend / 2);
        for (std::size_t i = 0; i < batch_size; ++i) {
            const float past = ramp(from, to, values[i]);
            weights[i] *= rises ? past : 1 - past;
        }
    };
    if (low > 0) fade(low, true);
    if (high < top) fade(high, false);
}

struct Projected {
    std::array<Texel, batch_size> texels;
    PointBatch bumps;
};

/// Blends a texture as it is seen along each axis. The places are in tiles.
Projected project(const DetailTexture& detail, const PointBatch& places, const PointBatch& normals,
                  const std::array<FloatBatch, 3>& shares, float footprint) {
    return vectorized([&, count = places.count] {
        Projected found;
        std::fill_n(found.texels.begin(), count, Texel::nothing());
        std::array<Texel, batch_size> seen;
        constexpr std::array parts{&PointBatch::x, &PointBatch::y, &PointBatch::z};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            // Neighbors face alike, so the places that an axis adds to lie together.
            std::size_t end = count;
            while (end > 0 && shares[axis][end - 1] == 0) --end;
            // Seen from outside nothing is mirrored, and on the sides north is up.
            const auto right = parts[axis == 0 ? 1 : 0];
            const auto up = parts[axis == 2 ? 1 : 2];
            const float turn = axis == 1 ? -1 : 1;
            FloatBatch sides;
            FloatBatch rightward;
            for (std::size_t i = 0; i < end; ++i) {
                sides[i] = (normals.*parts[axis])[i] < 0 ? -turn : turn;
                rightward[i] = (places.*right)[i] * sides[i];
            }
            detail.sample(rightward, places.*up, shares[axis], footprint,
                          std::span(seen).first(end));
            for (std::size_t i = 0; i < end; ++i) found.texels[i].add(seen[i], 1);
            for (std::size_t i = 0; i < end; ++i) {
                (found.bumps.*right)[i] += sides[i] * seen[i].tilt.x;
                (found.bumps.*up)[i] += seen[i].tilt.y;
            }
        }
        return found;
    });
}

}  // namespace

SurfaceMaterial::SurfaceMaterial(const MaterialSettings& settings, double sharpness)
    : settings_(settings),
      sharpness_(static_cast<float>(sharpness)),
      texture_(settings.texture != TextureKind::none &&
                       std::ranges::count(settings.loaded_maps, nullptr) ==
                           std::ssize(settings.loaded_maps)
                   ? nullptr
                   : texture_for(settings)) {}

const DetailTexture& SurfaceMaterial::texture() const {
    return texture_ ? *texture_ : *built_in_texture(settings_.texture);
}

FloatBatch SurfaceMaterial::weights_on(const Patch& patch, const FloatBatch* mask) const {
    return vectorized([&] {
        const MaterialSettings& s = settings_;
        FloatBatch weights;
        weights.fill(static_cast<float>(s.opacity));
        keep_within(patch.share, s.min_height, s.max_height, s.height_blend, 1, weights);
        keep_within(patch.slope, s.min_slope, s.max_slope, s.slope_blend, 90, weights);
        for (std::size_t i = 0; mask != nullptr && i < patch.size(); ++i) weights[i] *= (*mask)[i];
        return weights;
    });
}

std::array<FloatBatch, 3> SurfaceMaterial::axis_shares(const PointBatch& normals) const {
    return vectorized([&, sharpness = sharpness_, count = normals.count] {
        std::array<FloatBatch, 3> shares;
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3f size(std::abs(normals.x[i]), std::abs(normals.y[i]),
                             std::abs(normals.z[i]));
            const float most = std::max(std::max(size.x, size.y), size.z);
            shares[0][i] = size.x / most;
            shares[1][i] = size.y / most;
            shares[2][i] = size.z / most;
        }
        // Less a little, so that a faint projection fades to nothing and can be skipped.
        const auto lessened = [](float share) { return std::max(share - 0.03F, 0.0F); };
        for (FloatBatch& share : shares) {
            // The usual one needs no call.
            if (sharpness == 4) {
                for (std::size_t i = 0; i < count; ++i)
                    share[i] = lessened((share[i] * share[i]) * (share[i] * share[i]));
                continue;
            }
            const float faint = std::pow(0.029F, 1 / sharpness);
            for (std::size_t i = 0; i < count; ++i) {
                share[i] = share[i] < faint
                               ? 0
                               : lessened(share[i] == 1 ? 1 : std::pow(share[i], sharpness));
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            const float scale = 1 / (shares[0][i] + shares[1][i] + shares[2][i]);
            for (FloatBatch& share : shares) share[i] *= scale;
        }
        return shares;
    });
}

void SurfaceMaterial::paint(Patch& patch, const FloatBatch* mask) const {
    const FloatBatch weights = weights_on(patch, mask);
    PointSubset covered(patch.points, weights);
    PointBatch& places = covered.points;
    const std::size_t count = places.count;
    if (count == 0) return;
    const auto slot = [&](std::size_t i) { return static_cast<std::size_t>(covered.places[i]); };
    const auto tiles = static_cast<float>(1 / settings_.size);
    PointBatch normals{.count = count};
    for (std::size_t i = 0; i < count; ++i) {
        places.set(i, places[i] * ((1 + patch.ground[slot(i)]) * tiles));
        normals.set(i, patch.normals[slot(i)]);
    }
    const DetailTexture& detail = texture();
    const auto [texels, bumps] =
        project(detail, places, normals, axis_shares(normals), patch.footprint * tiles);

    const auto own_color =
        static_cast<float>(settings_.own_color.value_or(settings_.color_map ? 1 : 0));
    const bool has_roughness = settings_.texture != TextureKind::none || settings_.roughness_map;
    const Vec3f shading = (1 - own_color) / glm::max(detail.mean().color, 0.01F);
    const auto bumpiness = static_cast<float>(settings_.bumpiness);
    const std::optional<Color> tint = settings_.color;
    for (std::size_t i = 0; i < count; ++i) {
        const Texel& texel = texels[i];
        const float weight = weights[slot(i)];
        Material& material = patch.materials[slot(i)];
        const Vec3f base = tint ? tint->rgb : material.color.rgb;
        mix_in(material.color, {texel.color * (base * shading + own_color)}, weight);
        material.bump += (bumps[i] * bumpiness - material.bump) * weight;
        material.occlusion += (texel.occlusion - material.occlusion) * weight;
        if (has_roughness) material.roughness += (texel.roughness - material.roughness) * weight;
    }
}

}  // namespace nebula
