#include "planet/paint/surface_material.h"
#include <algorithm>

namespace nebula {
namespace {

/// A band that reaches an end of its scale does not fade there.
float within(double value, double low, double high, double blend, double top) {
    const double above = low > 0 ? ramp(low - blend / 2, low + blend / 2, value) : 1;
    const double below = high < top ? 1 - ramp(high - blend / 2, high + blend / 2, value) : 1;
    return static_cast<float>(above * below);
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

float SurfaceMaterial::weight_at(float height, float slope) const {
    const MaterialSettings& s = settings_;
    return static_cast<float>(s.opacity) *
           within(height, s.min_height, s.max_height, s.height_blend, 1) *
           within(slope, s.min_slope, s.max_slope, s.slope_blend, 90);
}

void SurfaceMaterial::paint(Patch& patch, const FloatBatch* mask) const {
    const auto tiles = static_cast<float>(1 / settings_.size);
    const auto own_color =
        static_cast<float>(settings_.own_color.value_or(settings_.color_map ? 1 : 0));
    const bool has_roughness = settings_.texture != TextureKind::none || settings_.roughness_map;
    const DetailTexture& detail = texture();
    const Vec3f mean = glm::max(detail.mean().color, 0.01F);
    const float faint = std::pow(0.029F, 1 / sharpness_);
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const float weight =
            weight_at(patch.share[i], patch.slope[i]) * (mask != nullptr ? (*mask)[i] : 1);
        if (weight == 0) continue;
        const Vec3f& normal = patch.normals[i];
        const Vec3f place = patch.points[i] * ((1 + patch.ground[i]) * tiles);
        const Vec3f facing = glm::abs(normal) /
                             std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)});
        // Less a little, so that a faint projection fades to nothing and can be skipped.
        Vec3f shares(0);
        for (int axis = 0; axis < 3; ++axis) {
            if (facing[axis] >= faint)
                shares[axis] = std::max(
                    (facing[axis] == 1 ? 1 : std::pow(facing[axis], sharpness_)) - 0.03F, 0.0F);
        }
        Texel texel = Texel::nothing();
        Vec3f bump(0);
        for (int axis = 0; axis < 3; ++axis) {
            if (shares[axis] == 0) continue;
            // Seen from outside nothing is mirrored, and on the sides north is up.
            const float side = normal[axis] < 0 ? -1 : 1;
            const Vec3f up = axis == 2 ? Vec3f(0, 1, 0) : Vec3f(0, 0, 1);
            const Vec3f right =
                (axis == 0 ? Vec3f(0, 1, 0) : Vec3f(axis == 1 ? -1 : 1, 0, 0)) * side;
            const Texel seen =
                detail.sample({dot(place, right), dot(place, up)}, patch.footprint * tiles);
            const float share = shares[axis] / (shares.x + shares.y + shares.z);
            texel.add(seen, share);
            bump += (right * seen.tilt.x + up * seen.tilt.y) * share;
        }
        Material& material = patch.materials[i];
        const Vec3f shaded = settings_.color.value_or(material.color).rgb * texel.color / mean;
        mix_in(material.color, {glm::mix(shaded, texel.color, own_color)}, weight);
        material.bump =
            glm::mix(material.bump, bump * static_cast<float>(settings_.bumpiness), weight);
        material.occlusion = glm::mix(material.occlusion, texel.occlusion, weight);
        if (has_roughness)
            material.roughness = glm::mix(material.roughness, texel.roughness, weight);
    }
}

}  // namespace nebula
