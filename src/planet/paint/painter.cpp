#include "planet/paint/painter.h"

#include <algorithm>

#include "core/math/hash.h"
#include "core/math/portable_math.h"
#include "core/work/parallel.h"
#include "planet/geography/geography.h"
#include "planet/ground/fine_ground.h"
#include "planet/paint/ground_cover.h"

namespace nebula {

Painter::Painter(const Palette& palette, std::int64_t seed, std::shared_ptr<const Shape> shape)
    : palette_(palette), shape_(std::move(shape)) {
    // Far from the numbers that layers draw with.
    const auto seed_of = [&](std::uint64_t part) {
        return hash(~static_cast<std::uint64_t>(seed), part);
    };
    mottle_ = {seed_of(1), 1.5, 8, 0.66};
    if (palette.biome_noise) biome_noise_.emplace(std::vector{*palette.biome_noise}, seed);
    if (palette.climate || (shape_->climate() && !palette.lava))
        climate_.emplace(palette.climate.value_or(ClimateSettings{}), seed_of(2), *shape_);
    if (palette.gas) gas_.emplace(palette, seed_of(3));
    if (palette.star) star_.emplace(*palette.star, seed_of(4));
    if (palette.lava) lava_.emplace(*palette.lava, seed_of(5));
    for (const MaterialSettings& material : palette.materials) {
        materials_.emplace_back(material, palette.triplanar_sharpness);
        material_masks_.emplace_back(*shape_, material.mask, material.avoid);
    }
    if (const Features* features = shape_->features();
        features != nullptr && !features->painting().is_empty())
        features_.emplace(*features, palette, shape_->fine() != nullptr);
}

void Painter::paint_latitude(Material& material, double place,
                             std::optional<float> land_share) const {
    const std::vector<LatitudeBiome>& biomes = palette_.biomes;
    const double half_blend = palette_.biome_blend / 2 + 0.001;
    double index = 0;
    for (std::size_t b = 0; b < biomes.size(); ++b) {
        const double pull = (place - biomes[b].start + half_blend) / (2 * half_blend);
        if (pull > 0) index = std::lerp(index, static_cast<double>(b), std::min(pull, 1.0));
    }
    const auto color_in = [&](double number) {
        const LatitudeBiome& biome = biomes[static_cast<std::size_t>(number)];
        Color color = land_share && biome.gradient
                          ? color_at(*biome.gradient, biome.blend, *land_share)
                          : material.color;
        mix_in(color, biome.tint, static_cast<float>(biome.tint_strength));
        return color;
    };
    Color color = color_in(std::floor(index));
    mix_in(color, color_in(std::ceil(index)), static_cast<float>(index - std::floor(index)));
    material.color = color;
    material.band = static_cast<std::uint8_t>(std::lround(index));
}

void Painter::paint_by_latitude(Patch& patch, bool sea) const {
    const FloatBatch wander = biome_noise_ ? biome_noise_->sample(patch.points) : FloatBatch{};
    for (std::size_t i = 0; i < patch.size(); ++i) {
        paint_latitude(patch.materials[i], (patch.points.z[i] + 1.0) / 2 + wander[i],
                       sea ? std::nullopt : std::optional(patch.share[i]));
    }
}

Color Painter::water_color(float depth, float north) const {
    Material water{.color = color_at(palette_.sea, palette_.sea_blend, depth)};
    if (!palette_.biomes.empty()) paint_latitude(water, (north + 1.0) / 2, std::nullopt);
    return water.color;
}

void Painter::paint_land(Patch& patch, bool has_normals) const {
    std::fill_n(patch.materials.begin(), patch.size(),
                Material{.roughness = static_cast<float>(palette_.roughness)});
    if (star_) return star_->paint(patch);
    if (gas_) return gas_->paint(patch);
    if (climate_ || !materials_.empty() || shape_->fine() != nullptr ||
        (features_ && features_->has_textures())) {
        std::array<Vec3f, batch_size> directions{};
        for (std::size_t i = 0; i < patch.size(); ++i) directions[i] = patch.points[i];
        if (!has_normals)
            shape_->normals(std::span(directions).first(patch.size()), patch.ground, patch.normals,
                            std::max(shape_->slope_baseline(),
                                     shape_->geography() != nullptr || shape_->fine() != nullptr
                                         ? patch.footprint
                                         : 0));
        const bool is_fine = shape_->fine() != nullptr;
        for (std::size_t i = 0; i < patch.size(); ++i) {
            const Vec3f& normal = patch.normals[i];
            patch.slope[i] = is_fine ? portable::rough_degrees(length(cross(normal, directions[i])),
                                                               dot(normal, directions[i]))
                                     : slope_of(normal, directions[i]);
        }
    }
    if (palette_.climate) return climate_->paint_land(patch, false);
    const FloatBatch mottle = palette_.mottling > 0 ? mottle_(patch.points) : FloatBatch{};
    for (std::size_t i = 0; i < patch.size(); ++i) {
        patch.materials[i].color =
            color_at(palette_.gradient, palette_.blend,
                     patch.share[i] + static_cast<float>(palette_.mottling) * mottle[i]);
    }
    if (!palette_.biomes.empty()) paint_by_latitude(patch, false);
    if (shape_->fine() != nullptr)
        cover_barren_land(patch, palette_, shape_->fine()->settings().towns);
    if (climate_) climate_->paint_land(patch, true);
}

void Painter::paint_sea(Patch& patch, bool drained) const {
    if (drained && !lava_) {
        const Color floor = palette_.climate ? palette_.climate->beach
                                             : color_at(palette_.gradient, palette_.blend, 0);
        std::fill_n(patch.materials.begin(), patch.size(),
                    Material{.color = floor, .biome = Biome::sea});
        if (climate_) climate_->freeze_sea(patch);
        for (std::size_t i = 0; !palette_.biomes.empty() && i < patch.size(); ++i)
            paint_latitude(patch.materials[i], (patch.points.z[i] + 1.0) / 2, 0);
        return;
    }
    for (std::size_t i = 0; i < patch.size(); ++i) {
        patch.materials[i] = {.color = color_at(palette_.sea, palette_.sea_blend, patch.share[i]),
                              .roughness = static_cast<float>(palette_.sea_roughness),
                              .biome = Biome::sea};
    }
    if (lava_) return lava_->paint_sea(patch);
    if (climate_) climate_->freeze_sea(patch);
    if (!palette_.biomes.empty()) paint_by_latitude(patch, true);
}

void Painter::paint_batch(const Ground& ground, std::size_t first, std::span<Material> materials,
                          Patch& patch) const {
    FloatBatch land_shares;
    for (std::size_t i = 0; i < materials.size(); ++i) {
        const float height = ground.heights[first + i];
        const float spread = ground.spreads.empty() ? 0 : ground.spreads[first + i];
        const bool shore = shape_->is_sea(height - spread) != shape_->is_sea(height + spread);
        land_shares[i] = shore ? (height + spread - *shape_->sea_level()) / (2 * spread)
                         : shape_->is_sea(height) ? 0
                                                  : 1;
    }
    std::array<std::size_t, batch_size> places{};
    const auto gather = [&](bool sea) {
        patch.points.count = 0;
        for (std::size_t i = 0; i < materials.size(); ++i) {
            if (sea ? land_shares[i] >= 1 : land_shares[i] <= 0) continue;
            const std::size_t slot = patch.points.count++;
            places[slot] = i;
            patch.points.set(slot, ground.directions[first + i]);
            if (!ground.lies.empty()) patch.lies[slot] = ground.lies[first + i];
            patch.ground[slot] = ground.heights[first + i];
            patch.share[slot] = sea ? shape_->depth_share(patch.ground[slot])
                                    : shape_->height_share(patch.ground[slot]);
        }
        return patch.size() > 0;
    };
    if (gather(true)) {
        paint_sea(patch, ground.drained);
        if (lava_ && !ground.lies.empty())
            crust_over_lava(patch, *palette_.lava, shape_->fine()->radius(), true);
        for (std::size_t slot = 0; slot < patch.size(); ++slot)
            materials[places[slot]] = patch.materials[slot];
    }
    if (!gather(false)) return;
    for (std::size_t slot = 0; slot < patch.size(); ++slot) {
        const std::size_t at = first + places[slot];
        if (!ground.normals.empty()) patch.normals[slot] = ground.normals[at];
        patch.watered[slot] =
            ground.water.empty() ? 0 : ground.water[at].bank_share(ground.footprint);
    }
    const std::vector<Touch> touches = features_ ? features_->prepare(patch) : std::vector<Touch>();
    paint_land(patch, !ground.normals.empty());
    for (std::size_t i = 0; ground.textured && i < materials_.size(); ++i) {
        const auto mask = material_masks_[i].is_everywhere()
                              ? std::nullopt
                              : std::optional(material_masks_[i](patch.points));
        materials_[i].paint(patch, mask ? &*mask : nullptr);
    }
    if (features_) features_->paint(touches, ground.textured && !star_ && !gas_, patch);
    if (lava_) lava_->crack_land(patch);
    if (lava_ && !ground.lies.empty())
        crust_over_lava(patch, *palette_.lava, shape_->fine()->radius(), false);
    for (std::size_t slot = 0; slot < patch.size(); ++slot) {
        Material land = patch.materials[slot];
        mix_in(land.color, palette_.ejecta,
               static_cast<float>(palette_.ejecta_strength) * ground.ejecta[first + places[slot]]);
        Material& sea = materials[places[slot]];
        if (const float wet = 1 - land_shares[places[slot]]; wet > 0) {
            mix_in(land.color, sea.color, wet);
            mix_in(land.glow, sea.glow, wet);
            land.roughness = glm::mix(land.roughness, sea.roughness, wet);
            land.frozen = sea.frozen;
            if (wet > 0.5F) land.biome = sea.biome;
        }
        sea = land;
    }
}

void Painter::paint_inland_water(const Ground& ground, std::size_t first,
                                 std::span<Material> materials, Patch& patch) const {
    std::array<std::size_t, batch_size> places{};
    FloatBatch shares;
    std::array<Biome, batch_size> kinds{};
    const float murky_depth = shape_->geography() != nullptr ? shape_->geography()->height_of(25)
                              : shape_->fine() != nullptr
                                  ? static_cast<float>(25 / shape_->fine()->radius())
                                  : 0.01F;
    patch.points.count = 0;
    for (std::size_t i = 0; i < materials.size(); ++i) {
        const InlandWater& water = ground.water[first + i];
        const float height = ground.heights[first + i];
        const float lake =
            water.lake_share(height, ground.spreads.empty() ? 0 : ground.spreads[first + i]);
        const float share = std::max(lake, water.river_share(ground.footprint));
        if (share == 0 || shape_->is_sea(std::max(height, water.level)) ||
            materials[i].biome == Biome::ice)
            continue;
        const std::size_t slot = patch.points.count++;
        places[slot] = i;
        shares[slot] = share;
        kinds[slot] = water.level <= height ? materials[i].biome
                      : water.is_lake       ? Biome::lake
                                            : Biome::river;
        patch.points.set(slot, ground.directions[first + i]);
        // Fresh water is murky, so it has the color of a far deeper sea.
        const float depth = std::max(water.level - height, 0.0F) / murky_depth;
        patch.share[slot] = std::lerp(0.12F, 0.07F + 0.25F * depth / (1 + depth), lake);
    }
    if (patch.size() == 0) return;
    paint_sea(patch, false);
    for (std::size_t slot = 0; slot < patch.size(); ++slot) {
        Material& water = patch.materials[slot];
        // From near by, fresh water shows the green and brown of what it carries.
        if (const FineGround* fine = shape_->fine(); fine != nullptr && !lava_)
            mix_in(water.color, color_of(0x2c4038),
                   0.6F * (1 - ramp(20.0F, 500.0F,
                                    static_cast<float>(ground.footprint * fine->radius()))));
        Material& land = materials[places[slot]];
        mix_in(land.color, water.color, shares[slot]);
        mix_in(land.glow, water.glow, shares[slot]);
        land.roughness = glm::mix(land.roughness, water.roughness, shares[slot]);
        land.occlusion = glm::mix(land.occlusion, 1.0F, shares[slot]);
        land.bump *= 1 - shares[slot];
        land.biome = kinds[slot];
        land.cover.water = shares[slot];
        land.cover.town *= 1 - shares[slot];
    }
}

void Painter::paint(const Ground& ground, std::span<Material> materials) const {
    parallel_for(materials.size(), 16 * batch_size, [&](std::size_t begin, std::size_t end) {
        Patch patch{.footprint = ground.footprint};
        for (std::size_t first = begin; first < end; first += batch_size) {
            const std::span part = materials.subspan(first, std::min(batch_size, end - first));
            paint_batch(ground, first, part, patch);
            if (!ground.water.empty()) paint_inland_water(ground, first, part, patch);
        }
    });
}

}  // namespace nebula
