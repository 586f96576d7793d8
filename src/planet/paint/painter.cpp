#include "planet/paint/painter.h"

#include <algorithm>

#include "core/math/hash.h"
#include "core/math/portable_math.h"
#include "core/math/vectorized.h"
#include "core/work/parallel.h"
#include "planet/geography/geography.h"
#include "planet/ground/fine_ground.h"
#include "planet/paint/ground_cover.h"

namespace nebula {
namespace {

/// From 0 at sea to 1 on land, for a batch of places.
FloatBatch shares_of_land(const Shape& shape, const Ground& ground, std::size_t first,
                          std::size_t count) {
    return vectorized([&] {
        const float sea = shape.sea_level().value_or(-HUGE_VALF);
        FloatBatch shares{};
        if (!ground.spreads.empty()) std::copy_n(&ground.spreads[first], count, shares.begin());
        const float* const heights = &ground.heights[first];
        for (std::size_t i = 0; i < count; ++i) {
            const float spread = shares[i];
            const float on_shore = (heights[i] + spread - sea) / (2 * spread);
            shares[i] = heights[i] + spread <= sea ? 0 : heights[i] - spread <= sea ? on_shore : 1;
        }
        return shares;
    });
}

/// Gives each place its color_at(). Every stop is tried, which suits vectors.
void paint_gradient(const Gradient& gradient, Blend blend, const FloatBatch& positions,
                    Patch& patch) {
    const PointBatch colors = vectorized([&, count = patch.size()] {
        PointBatch found;
        for (std::size_t i = 0; i < count; ++i) found.set(i, gradient.front().color.rgb);
        for (std::size_t stop = 0; stop < gradient.size(); ++stop) {
            const GradientStop from = gradient[stop];
            const GradientStop to =
                gradient[blend == Blend::smooth ? std::min(stop + 1, gradient.size() - 1) : stop];
            const double scale =
                to.position > from.position ? 1 / (to.position - from.position) : 0;
            for (std::size_t i = 0; i < count; ++i) {
                const double past = positions[i] - from.position;
                const Vec3f color =
                    glm::mix(from.color.rgb, to.color.rgb, static_cast<float>(past * scale));
                found.x[i] = past < 0 ? found.x[i] : color.r;
                found.y[i] = past < 0 ? found.y[i] : color.g;
                found.z[i] = past < 0 ? found.z[i] : color.b;
            }
        }
        return found;
    });
    for (std::size_t i = 0; i < patch.size(); ++i) patch.materials[i].color.rgb = colors[i];
}

}  // namespace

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

bool Painter::needs_normals() const {
    return !star_ && !gas_ &&
           (climate_ || !materials_.empty() || shape_->fine() != nullptr ||
            (features_ && features_->has_textures()));
}

void Painter::find_slopes(Patch& patch, const Ground& ground) const {
    const bool is_fine = shape_->fine() != nullptr;
    if (ground.normals.empty()) {
        std::array<Vec3f, batch_size> directions{};
        for (std::size_t i = 0; i < patch.size(); ++i) directions[i] = patch.points[i];
        shape_->normals(std::span(directions).first(patch.size()), patch.ground, patch.normals,
                        std::max(shape_->slope_baseline(),
                                 shape_->geography() != nullptr || is_fine ? patch.footprint : 0));
    }
    // No placement depends on a picture.
    if (ground.spreads.empty() && !is_fine) {
        for (std::size_t i = 0; i < patch.size(); ++i)
            patch.slope[i] = slope_of(patch.normals[i], patch.points[i]);
        return;
    }
    vectorized([&patch, count = patch.size()] {
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3f normal(patch.normals[i].x, patch.normals[i].y, patch.normals[i].z);
            patch.slope[i] = portable::rough_degrees(length(cross(normal, patch.points[i])),
                                                     dot(normal, patch.points[i]));
        }
    });
}

void Painter::paint_land(Patch& patch, const Ground& ground) const {
    std::fill_n(patch.materials.begin(), patch.size(),
                Material{.roughness = static_cast<float>(palette_.roughness)});
    if (star_) return star_->paint(patch);
    if (gas_) return gas_->paint(patch);
    if (needs_normals()) find_slopes(patch, ground);
    if (palette_.climate) return climate_->paint_land(patch, false);
    FloatBatch positions = palette_.mottling > 0 ? mottle_(patch.points) : FloatBatch{};
    for (std::size_t i = 0; i < patch.size(); ++i)
        positions[i] = patch.share[i] + static_cast<float>(palette_.mottling) * positions[i];
    paint_gradient(palette_.gradient, palette_.blend, positions, patch);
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
    std::fill_n(
        patch.materials.begin(), patch.size(),
        Material{.roughness = static_cast<float>(palette_.sea_roughness), .biome = Biome::sea});
    paint_gradient(palette_.sea, palette_.sea_blend, patch.share, patch);
    if (lava_) return lava_->paint_sea(patch);
    if (climate_) climate_->freeze_sea(patch);
    if (!palette_.biomes.empty()) paint_by_latitude(patch, true);
}

void Painter::paint_batch(const Ground& ground, std::size_t first, std::span<Material> materials,
                          Patch& patch) const {
    const FloatBatch land_shares = shares_of_land(*shape_, ground, first, materials.size());
    std::array<std::size_t, batch_size> places{};
    const auto gather = [&](bool sea) {
        std::size_t count = 0;
        for (std::size_t i = 0; i < materials.size(); ++i) {
            places[count] = i;
            count += (sea ? land_shares[i] >= 1 : land_shares[i] <= 0) ? 0U : 1U;
        }
        patch.points.count = count;
        if (count == 0) return false;
        for (std::size_t slot = 0; slot < count; ++slot) {
            patch.points.set(slot, ground.directions[first + places[slot]]);
            patch.ground[slot] = ground.heights[first + places[slot]];
        }
        for (std::size_t slot = 0; !ground.lies.empty() && slot < count; ++slot)
            patch.lies[slot] = ground.lies[first + places[slot]];
        const Shape& shape = *shape_;
        for (std::size_t slot = 0; sea && slot < count; ++slot)
            patch.share[slot] = shape.depth_share(patch.ground[slot]);
        for (std::size_t slot = 0; !sea && slot < count; ++slot)
            patch.share[slot] = shape.height_share(patch.ground[slot]);
        return true;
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
    paint_land(patch, ground);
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
        Material& land = patch.materials[slot];
        mix_in(land.color, palette_.ejecta,
               static_cast<float>(palette_.ejecta_strength) * ground.ejecta[first + places[slot]]);
        const Material& sea = materials[places[slot]];
        if (const float wet = 1 - land_shares[places[slot]]; wet > 0) {
            mix_in(land.color, sea.color, wet);
            mix_in(land.glow, sea.glow, wet);
            land.roughness = glm::mix(land.roughness, sea.roughness, wet);
            land.frozen = sea.frozen;
            if (wet > 0.5F) land.biome = sea.biome;
        }
    }
    // Apart, since a copy would have to wait for the small stores just before it.
    for (std::size_t slot = 0; slot < patch.size(); ++slot)
        materials[places[slot]] = patch.materials[slot];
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
