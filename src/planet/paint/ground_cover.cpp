#include "planet/paint/ground_cover.h"

#include "planet/ground/fine_ground.h"

namespace nebula {
namespace {

/// One place of a patch, and its climate.
struct Spot {
    const Lie& lie;
    float slope;
    float warmth;
    float grassy;
    float wooded;
    float tropical;
    float boreal;
    float alpine;
    float footprint;  ///< In meters.
    float blur;       ///< Of an edge that a noise draws, for the detail that the footprint hides.

    float above(float noise) const { return ramp(-blur, blur, noise); }
};

/// A slope from samples far apart is less than those between them.
float likely_slope(const Spot& spot) {
    return spot.slope + 13 * spot.lie.rugged * spot.footprint / (spot.footprint + 150);
}

/// How much of a sample a strip along the water's edge covers.
float strip_share(float to_edge, float width, float footprint) {
    return (1 - ramp(0.7F * width, 1.1F * width + footprint, to_edge)) * width /
           (width + footprint);
}

Cover cover_of(const Spot& spot, float rock_slope, bool by_sea) {
    const Lie& lie = spot.lie;
    const float slope = likely_slope(spot);
    const float cold_peak = spot.alpine * lie.rugged;
    Cover cover{
        .cold = spot.boreal, .hot = spot.tropical, .dry = 1 - 0.5F * (spot.grassy + spot.wooded)};
    cover.rock =
        spot.above((slope - rock_slope - 9 + 18 * cold_peak + 12 * (1 - spot.grassy)) / 11 +
                   0.35F * lie.mottle - 0.3F * lie.hollow);
    cover.rock *= 1 - lie.dunes;
    const float wave = std::max(1 + 0.4F * lie.mottle + 0.3F * lie.patches, 0.15F);
    const float beach = strip_share(lie.to_shore, (by_sea ? 45.0F : 6.0F) * wave, spot.footprint);
    const float bar = strip_share(lie.to_bank, 1 + 5 * wave * wave * wave, spot.footprint);
    cover.sand = std::max({lie.dunes, beach, bar}) * (1 - cover.rock);
    cover.snow = 1 - ramp(-0.25F - 2.5F * spot.blur, 0.25F + 2.5F * spot.blur,
                          std::max(spot.warmth + 8, -4.0F) + 9 * ramp(24.0F, 56.0F, slope) +
                              1.3F * lie.patches + 0.5F * lie.mottle - 2.2F * lie.hollow);
    const float open = (1 - cover.rock) * (1 - cover.sand) * (1 - cover.snow);
    const float frost = ramp(-7.0F, 0.0F, spot.warmth + 1.2F * lie.mottle - 2.5F * lie.rugged);
    cover.plants = open * frost *
                   ramp(-0.7F - spot.blur, 0.7F + spot.blur,
                        5 * (spot.grassy - 0.45F) + 0.6F * lie.mottle + 0.3F * lie.patches +
                            0.9F * lie.hollow);
    // Woods gather in gullies, on hillsides and along rivers, and leave the flood plain's meadows.
    const float shelter = 1.1F * lie.hollow + 0.5F * lie.rugged +
                          1.2F * strip_share(lie.to_bank, 70, spot.footprint) -
                          1.5F * strip_share(lie.to_shore, 130, spot.footprint);
    cover.trees = open * ramp(0.1F, 0.5F, spot.grassy) *
                  spot.above(lie.patches + 0.15F * lie.mottle + shelter + 2.6F * spot.wooded -
                             2.1F - 5 * spot.alpine);
    return cover;
}

/// `appeal` is from 0 to about 1. Towns keep to level ground.
float town_light(const Lie& lie, float appeal, float slope) {
    const float blocks = std::max(1 + 0.55F * lie.patches + 0.5F * lie.mottle, 0.0F);
    return std::min(lie.town * appeal * blocks * blocks * (1 - ramp(6.0F, 18.0F, slope)), 1.0F);
}

Biome biome_of(const Spot& spot, const Cover& cover) {
    if (cover.snow > 0.5F) return Biome::ice;
    if (cover.rock > 0.5F) return Biome::rock;
    if (cover.sand > 0.5F && spot.lie.dunes < 0.5F) return Biome::beach;
    if (spot.alpine > 0.5F) return Biome::tundra;
    if (spot.wooded < 0.5F && cover.trees < 0.5F)
        return spot.grassy > 0.5F ? Biome::grassland : Biome::desert;
    return spot.boreal > 0.5F     ? Biome::taiga
           : spot.tropical > 0.5F ? Biome::rainforest
                                  : Biome::forest;
}

Vec3f color_of_cover(const Spot& spot, const Cover& cover, const ClimateSettings& c,
                     const Vec3f& bare) {
    using glm::mix;
    const Lie& lie = spot.lie;
    const float shade = 1 + 0.055F * lie.mottle;
    const Vec3f stone = mix(
        bare * 0.82F, mix(c.rock.rgb, Vec3f(c.rock.rgb.g) * Vec3f(1, 1.01F, 0.99F), 0.6F) * 1.2F,
        std::max(spot.grassy, spot.alpine));
    // Scree is paler than the crags that it fell from.
    const Vec3f earth = mix(mix(bare, 0.5F * (c.rock.rgb + bare * 0.7F), spot.grassy), stone * 1.1F,
                            std::max(spot.alpine, ramp(20.0F, 34.0F, spot.slope)) * 0.8F);
    const float lush = std::clamp(0.35F * spot.grassy + 0.5F * spot.wooded + 0.25F * lie.hollow -
                                      0.17F * lie.mottle + 0.08F * lie.patches,
                                  0.0F, 1.0F);
    const Vec3f straw = mix(c.grassland.rgb, c.desert.rgb * 0.78F, 0.5F);
    const Vec3f green = mix(c.grassland.rgb, c.forest.rgb * 1.22F, 0.58F);
    const Vec3f grass =
        mix(mix(straw, green, lush), c.tundra.rgb, spot.alpine * (0.9F - 0.5F * lush));
    const Vec3f canopy =
        mix(mix(c.forest.rgb, c.rainforest.rgb, spot.tropical), c.taiga.rgb, spot.boreal);
    Vec3f color = earth * (shade + 0.04F * lie.hollow);
    color = mix(color, stone * (shade + 0.03F * lie.patches), cover.rock);
    color = mix(color, mix(c.beach.rgb, c.desert.rgb * 1.1F, lie.dunes), cover.sand);
    color = mix(color, grass, cover.plants);
    color = mix(color, canopy * (0.86F * shade), cover.trees);
    return mix(color, c.ice.rgb, cover.snow);
}

}  // namespace

void cover_living_land(Patch& patch, const Weather& weather, const ClimateSettings& colors,
                       const Shape& shape, bool keeps_ground) {
    const auto footprint = static_cast<float>(patch.footprint * shape.fine()->radius());
    const float blur = 0.1F + 1.1F * std::sqrt(footprint / (footprint + 5000));
    const auto towns = static_cast<float>(shape.fine()->settings().towns);
    const auto& [grassland, forest, rainforest, taiga, tundra] = weather.covers;
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const Lie& lie = patch.lies[i];
        const float wooded = std::max(forest[i], taiga[i]);
        const Spot spot{.lie = lie,
                        .slope = patch.slope[i],
                        .warmth = weather.warmth[i],
                        .grassy = grassland[i],
                        .wooded = wooded,
                        .tropical = std::max(rainforest[i],
                                             ramp(17.0F, 21.0F, weather.warmth[i]) * (1 - wooded)),
                        .boreal = std::max(taiga[i], 1 - ramp(4.0F, 10.0F, weather.warmth[i])),
                        .alpine = tundra[i],
                        .footprint = footprint,
                        .blur = blur};
        Material& material = patch.materials[i];
        const Color bare = keeps_ground
                               ? material.color
                               : desert_color(colors, weather.soil[i] + 0.5F * weather.grain[i] +
                                                          0.25F * lie.patches + 0.5F * lie.rugged -
                                                          0.3F * lie.hollow - 0.1F);
        const bool by_sea = shape.sea_level() &&
                            (patch.ground[i] - *shape.sea_level()) * shape.fine()->radius() < 12;
        material.cover = cover_of(spot, static_cast<float>(colors.rock_slope), by_sea);
        const float lowland =
            1 - ramp(50.0F, 1600.0F,
                     static_cast<float>((patch.ground[i] - shape.sea_level().value_or(0)) *
                                        shape.fine()->radius()));
        material.cover.town = town_light(
            lie,
            towns * (0.04F + spot.grassy) * (1 - spot.alpine) * (1 - 0.7F * rainforest[i]) *
                (0.25F + lowland * lowland + patch.watered[i]) *
                ramp(-0.5F, 0.5F, weather.soil[i] + weather.grain[i] + towns - 0.5F),
            spot.slope);
        material.cover.trees *=
            (1 - ramp(0.05F, 0.3F, material.cover.town)) * (1 - patch.cleared[i]);
        material.biome = biome_of(spot, material.cover);
        material.color.rgb = color_of_cover(spot, material.cover, colors, bare.rgb) *
                             (1 + 0.06F * weather.grain[i] * (1 - material.cover.snow));
        material.roughness = glm::mix(material.roughness, 0.6F, material.cover.snow);
    }
}

void cover_barren_land(Patch& patch, const Palette& palette, double towns) {
    const Color sand = std::ranges::max(palette.gradient, {}, [](const GradientStop& stop) {
                           return 2 * stop.color.rgb.r - stop.color.rgb.b;
                       }).color;
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const Lie& lie = patch.lies[i];
        Material& material = patch.materials[i];
        material.cover.rock = ramp(27.0F, 42.0F, patch.slope[i] + 4 * lie.mottle) * (1 - lie.dunes);
        material.cover.town = town_light(lie, static_cast<float>(towns), patch.slope[i]);
        material.cover.sand = lie.dunes * (1 - material.cover.rock);
        material.color.rgb *= 1 + 0.035F * lie.mottle + 0.03F * lie.patches + 0.09F * lie.hollow -
                              0.1F * material.cover.rock;
        // Dust gathers in hollows, and bare stone weathers to gray.
        mix_in(material.color, {Vec3f(material.color.rgb.g * 0.95F)},
               0.3F * ramp(-0.5F, 1.5F, lie.patches - lie.hollow + material.cover.rock));
        mix_in(material.color, sand,
               std::max(0.8F * material.cover.sand,
                        0.4F * ramp(0.0F, 0.8F, lie.hollow) * (1 - material.cover.rock)));
    }
}

void crust_over_lava(Patch& patch, const LavaSettings& lava, double radius, bool sea) {
    const auto footprint = static_cast<float>(patch.footprint * radius);
    const float resolved = 1 - ramp(30.0F, 1500.0F, footprint);
    for (std::size_t i = 0; resolved > 0 && i < patch.size(); ++i) {
        Material& material = patch.materials[i];
        const float heat = material.glow.rgb.r;
        // The hotter it is from afar, the wider are its cracks.
        const float width = (sea ? 0.05F : 0.0F) + 0.3F * heat * heat;
        const float out =
            std::min(std::abs(patch.lies[i].mottle), 1.6F * std::abs(patch.lies[i].patches));
        const float molten = 0.9F * (1 - ramp(0.0F, 2 * width + 1e-6F, out));
        mix_in(material.glow,
               {color_at(lava.gradient, Blend::smooth, molten).rgb * ramp(0.0F, 0.3F, molten)},
               resolved);
        if (sea) mix_in(material.color, {Vec3f(0.16F, 0.14F, 0.13F)}, resolved);
    }
}

}  // namespace nebula
