#include "population/scatter/habitats.h"

namespace nebula {
namespace {

Vec3f natural_color(ScatterModel model, const Palette& palette, const Material& ground,
                    const Lie& lie) {
    using enum ScatterModel;
    using glm::mix;
    const ClimateSettings c = palette.climate.value_or(ClimateSettings{});
    const Vec3f leaves = 1.08F * mix(c.forest.rgb, c.rainforest.rgb * 1.15F, ground.cover.hot);
    switch (model) {
        case spruce:
            return mix(c.taiga.rgb, c.forest.rgb, 0.55F) * Vec3f(1.15F, 1.02F, 0.92F);
        case oak:
            return mix(leaves, c.grassland.rgb * 0.9F, 0.22F);
        case birch:
        case fern:
        case palm:
            return mix(leaves, c.grassland.rgb, 0.42F);
        case acacia:
        case cactus:
        case shrub:
            return mix(leaves, mix(c.grassland.rgb, c.tundra.rgb, 0.5F), ground.cover.dry);
        case grass:
            return mix(ground.color.rgb * 1.05F, mix(leaves, c.grassland.rgb, 0.5F),
                       ground.cover.trees);
        case flowers:
            return lie.mottle > 0.4F    ? Vec3f(0.93F, 0.8F, 0.2F)
                   : lie.mottle > -0.5F ? Vec3f(0.92F, 0.91F, 0.86F)
                                        : Vec3f(0.6F, 0.45F, 0.8F);
        default:
            return palette.climate
                       ? mix(mix(c.rock.rgb, Vec3f(c.rock.rgb.g), 0.6F) * 1.25F,
                             ground.color.rgb * 0.9F,
                             0.8F * ramp(0.5F, 1.0F, ground.cover.dry) * (1 - ground.cover.snow))
                       : ground.color.rgb;
    }
}

}  // namespace

float climate_fit(Habitat habitat, const Cover& cover) {
    const float lush = 1 - ramp(0.3F, 0.6F, cover.dry);
    switch (habitat) {
        case Habitat::cold_forest:
            return cover.cold + 0.08F * (1 - cover.cold) * (1 - cover.hot);
        case Habitat::mild_forest:
            return (1 - 0.92F * cover.cold) * (1 - cover.hot) * (1 - ramp(0.9F, 1.0F, cover.dry));
        case Habitat::hot_forest:
            return cover.hot * lush;
        case Habitat::woods:
            return lush;
        case Habitat::savanna:
            return cover.hot * (1 - lush) * (1 - ramp(0.9F, 1.0F, cover.dry));
        case Habitat::scrub:
            return 1 - 0.8F * ramp(0.8F, 1.0F, cover.dry);
        case Habitat::meadow:
            return cover.dry < 1 ? 1 : 0;
        case Habitat::desert:
            return ramp(0.6F, 0.85F, cover.dry) * cover.hot;
        case Habitat::shore:
            return cover.hot;
        default:
            return 1;
    }
}

float local_fit(Habitat habitat, const Cover& cover, const Lie& lie) {
    const float soil = (1 - cover.rock) * (1 - cover.sand) * (1 - cover.snow);
    const float thicket = ramp(-0.6F, 1.4F, lie.mottle + lie.hollow);
    switch (habitat) {
        case Habitat::cold_forest:
        case Habitat::mild_forest:
        case Habitat::hot_forest:
            return cover.trees + 0.012F * cover.plants * thicket * (1 - cover.dry);
        case Habitat::woods:
            return cover.trees * (0.25F + 0.75F * thicket);
        case Habitat::savanna:
            return cover.trees + 0.08F * cover.plants;
        case Habitat::scrub:
            // Most of all along the edges of woods.
            return 3 * cover.trees * (1 - cover.trees) +
                   soil * thicket * (0.25F + 0.6F * (1 - cover.plants) * cover.dry);
        case Habitat::meadow:
            return cover.plants * (1 - 0.6F * cover.trees);
        case Habitat::desert:
            return soil * (1 - cover.plants);
        case Habitat::shore:
            return (1 - cover.rock) * ramp(20.0F, 40.0F, lie.to_shore) *
                   std::max(1 - ramp(60.0F, 200.0F, std::min(lie.to_shore, 4 * lie.to_bank)),
                            0.25F * cover.trees);
        case Habitat::stony:
            return (1 - 0.97F * cover.sand) * (1 - 0.9F * cover.snow) * (1 - 0.88F * cover.plants) *
                   (0.12F + 0.5F * thicket + 0.4F * cover.rock + 0.25F * lie.rugged + lie.rubble);
        default:
            return 1;
    }
}

Color usual_scatter_color(const ScatterKind& kind, const Palette& palette) {
    const Material ground{.color = kind.model == ScatterModel::grass
                                       ? palette.climate.value_or(ClimateSettings{}).grassland
                                       : Color{Vec3f(0.5F)},
                          .cover = {.dry = 0.5F}};
    return kind.color.value_or(Color{natural_color(kind.model, palette, ground, {})});
}

Color scatter_color(const ScatterKind& kind, const Palette& palette, const Material& ground,
                    const Lie& lie, Random& random) {
    const auto light = static_cast<float>(random.uniform(0.86, 1.14));
    const float warm =
        kind.model < ScatterModel::flowers ? static_cast<float>(random.uniform(-0.07, 0.11)) : 0;
    const Vec3f usual =
        kind.color ? kind.color->rgb : natural_color(kind.model, palette, ground, lie);
    return {
        glm::min(usual * light * Vec3f(1 + 1.4F * warm, 1 + 0.4F * warm, 1 - 0.5F * warm), 1.0F)};
}

}  // namespace nebula
