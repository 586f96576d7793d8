#include "planet/paint/feature_paint.h"

#include "planet/features/mark_forms.h"

namespace nebula {
namespace {

void cover_with(TextureKind kind, const ClimateSettings& colors, float share, Material& material) {
    struct Covering {
        Color color;
        Biome biome;
        float Cover::* part;
    };
    const std::array<Covering, 6> looks{{{colors.rock, Biome::rock, &Cover::rock},
                                         {colors.desert, Biome::desert, &Cover::sand},
                                         {colors.grassland, Biome::grassland, &Cover::plants},
                                         {colors.ice, Biome::ice, &Cover::snow},
                                         {color_of(0x8a8782), Biome::desert, nullptr},
                                         {color_of(0xbcd6e6), Biome::ice, &Cover::snow}}};
    const Covering& look = looks.at(static_cast<std::size_t>(kind) - 1);
    mix_in(material.color, look.color, share);
    if (share > 0.5F) material.biome = look.biome;
    Cover& cover = material.cover;
    for (float* part : {&cover.trees, &cover.plants, &cover.sand, &cover.snow, &cover.rock})
        *part *= 1 - share;
    if (look.part != nullptr) cover.*look.part += share;
}

}  // namespace

FeaturePaint::FeaturePaint(const Features& features, const Palette& palette, bool is_fine)
    : features_(features), colors_(palette.climate.value_or(ClimateSettings{})) {
    for (const LaidMark& mark : features.marks()) {
        if (is_fine || mark.material == TextureKind::none ||
            std::ranges::any_of(textures_,
                                [&](const auto& known) { return known.first == mark.material; }))
            continue;
        textures_.emplace_back(
            mark.material,
            SurfaceMaterial({.texture = mark.material, .size = 0.15}, palette.triplanar_sharpness));
    }
}

std::vector<Touch> FeaturePaint::prepare(Patch& patch) const {
    std::vector<Touch> touches = features_.painting().touches(patch.points);
    patch.cleared.fill(0);
    for (const Touch& touch : touches) {
        if (touch.mark->clears)
            patch.cleared[touch.place] = std::max(patch.cleared[touch.place], presence_at(touch));
    }
    return touches;
}

void FeaturePaint::paint(std::span<const Touch> touches, bool textured, Patch& patch) const {
    for (const Touch& touch : touches) {
        const LaidMark& mark = *touch.mark;
        Material& material = patch.materials[touch.place];
        // On a fine ground the edge is frayed.
        const float even = presence_at(touch);
        const float share = std::clamp(
            even + 0.8F * even * (1 - even) * patch.lies[touch.place].mottle, 0.0F, 1.0F);
        if (mark.material != TextureKind::none) cover_with(mark.material, colors_, share, material);
        mix_in(material.color, mark.tint, share * mark.tint_strength);
    }
    if (!textured || touches.empty()) return;
    for (const auto& [kind, texture] : textures_) {
        FloatBatch shares{};
        for (const Touch& touch : touches) {
            if (touch.mark->material == kind)
                shares[touch.place] = std::max(shares[touch.place], presence_at(touch));
        }
        texture.paint(patch, &shares);
    }
}

}  // namespace nebula
