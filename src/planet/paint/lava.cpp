#include "planet/paint/lava.h"

#include "core/math/hash.h"

namespace nebula {

Lava::Lava(LavaSettings settings, std::uint64_t seed)
    : settings_(std::move(settings)), upwelling_(hash(seed, 9), 3, 6, 0.6) {
    const double frequency = 1 / settings_.plate_size;
    cells_ = {make_octaves({hash(seed, 1), 1, frequency}),
              make_octaves({hash(seed, 2), 1, 2.9 * frequency})};
    for (std::size_t axis = 0; axis < 3; ++axis)
        bends_[axis] = {hash(seed, 3 + axis), 0.5 * frequency, 4};
}

FloatBatch Lava::plates(const PointBatch& points, float scale) const {
    PointBatch bent = points;
    for (std::size_t i = 0; i < points.count; ++i) bent.set(i, points[i] * scale);
    const std::array shifts{bends_[0](bent), bends_[1](bent), bends_[2](bent)};
    for (std::size_t i = 0; i < points.count; ++i) {
        bent.set(i, bent[i] + Vec3f(shifts[0][i], shifts[1][i], shifts[2][i]) *
                                  static_cast<float>(0.3 * settings_.plate_size));
    }
    FloatBatch large;
    FloatBatch small;
    cellular_noise(cells_[0], CellPattern::edges, bent, large);
    cellular_noise(cells_[1], CellPattern::edges, bent, small);
    for (std::size_t i = 0; i < points.count; ++i)
        large[i] = std::min(large[i], 0.06F + 0.7F * small[i]);
    return large;
}

void Lava::heat(Material& material, float heat, float share) const {
    const Color color = color_at(settings_.gradient, Blend::smooth, heat);
    material.glow.rgb = color.rgb * (ramp(0.0F, 0.35F, heat) * share);
    // What glows reflects little, or daylight would wash it out.
    mix_in(material.color, {color.rgb * (1 - 0.55F * ramp(0.0F, 0.3F, heat))}, share);
}

void Lava::paint_sea(Patch& patch) const {
    const FloatBatch plate = plates(patch.points, 1);
    const FloatBatch upwelling = upwelling_(patch.points);
    for (std::size_t i = 0; i < patch.size(); ++i) {
        // The crust breaks up along the shore, and where hot lava wells up.
        const float molten =
            glm::clamp(static_cast<float>(1.05 - 1.25 * settings_.crust) + 0.5F * upwelling[i] +
                           0.4F * (1 - ramp(0.0F, 0.14F, patch.share[i])),
                       0.03F, 1.2F);
        const float crack = 1 - ramp(0.0F, 0.05F + 0.3F * molten, plate[i]);
        heat(patch.materials[i], 0.42F * molten * molten + crack * (0.42F + 0.25F * molten), 1);
        patch.materials[i].roughness = 0.8F;
        patch.materials[i].biome = Biome::lava;
    }
}

void Lava::crack_land(Patch& patch) const {
    const auto veins = static_cast<float>(settings_.veins);
    if (veins == 0) return;
    const FloatBatch plate = plates(patch.points, 0.4F);
    const FloatBatch upwelling = upwelling_(patch.points);
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const float near = 1 - ramp(0.0F, veins, patch.share[i] - 0.5F * veins * upwelling[i]);
        const float crack = near * (1 - ramp(0.0F, 0.008F + 0.04F * near, plate[i]));
        heat(patch.materials[i], 0.2F + 0.55F * crack,
             std::max(ramp(0.0F, 0.4F, crack), 0.6F * (1 - ramp(0.0F, 0.04F, patch.share[i]))));
    }
}

}  // namespace nebula
