#include "planet/ground/landforms.h"

#include "core/math/curve.h"
#include "core/math/hash.h"
#include "core/math/vectorized.h"
#include "planet/ground/gully.h"

namespace nebula {
namespace {

/// Finer than this, a planet would have too many cells for a NoiseLattice.
double finest_cell(double wanted, double radius) {
    return std::max(wanted, 2e-9 * radius);
}

/// What turns an even slope into ledges: it is 0 at whole numbers, and falls slowly between risers.
float ledge_offset(float steps) {
    const float within = steps - std::floor(steps);
    return ramp(0.36F, 0.64F, within) - within;
}

FloatBatch ladder_noise(const ExactBatch& places, std::span<const NoiseLattice> ladder,
                        double footprint, float strength, float persistence) {
    FloatBatch sum{};
    for (const NoiseLattice& lattice : ladder) {
        const float weight = strength * lattice.shown(footprint);
        if (weight == 0) break;
        const FloatBatch noise = LatticeCells(places, lattice).noise();
        for (std::size_t i = 0; i < places.count; ++i) sum[i] += weight * noise[i];
        strength *= persistence;
    }
    return sum;
}

}  // namespace

struct Landforms::Work {
    const Setting& setting;
    double footprint;
    std::size_t count;
    PointBatch uphill;  ///< With the gullies.
    FloatBatch rugged{};
    FloatBatch hardness{};  ///< A noise, by which some slopes are craggy and others smooth.
    FloatBatch sandy{};
    FloatBatch rise{};
    FloatBatch hollow{};
    FloatBatch rubble{};

    /// Beside a river, only what is smaller than the way to it is left.
    float freedom(std::size_t i, float size) const {
        return ramp(0.0F, 1.0F, setting.to_bank[i] / (0.6F * size));
    }
};

Landforms::Landforms(const GroundSettings& settings, std::uint64_t seed, double radius)
    : settings_(settings),
      size_(std::min(settings.size, radius / 4)),
      widest_(size_),
      bumps_(lattice_ladder(hash(seed, 1), size_, finest_cell(0.04, radius), 2.6)),
      patches_(lattice_ladder(hash(seed, 2), 20 * size_, finest_cell(size_ / 400, radius), 2.7)),
      mottles_(lattice_ladder(hash(seed, 3), 9 * size_, finest_cell(0.4, radius), 3.3)),
      wobble_(hash(seed, 4), finest_cell(size_ / 100, radius)) {
    const auto ladder = [&](std::uint64_t part, double largest, double finest, double ratio) {
        return lattice_ladder(hash(seed, part), largest, finest_cell(finest, radius), ratio);
    };
    hardness_ = ladder(11, 2.2 * size_, size_ / 5, 3);
    if (settings.gullies > 0) gullies_ = ladder(5, size_, size_ / 70, 2);
    if (settings.cliffs > 0) ledges_ = ladder(6, 16 * settings.strata, settings.strata / 8, 3.2);
    if (settings.towns > 0) towns_ = ladder(10, radius / 25, radius / 900, 3.1);
    if (settings.dunes > 0) {
        const double size = std::min(settings.dune_size, radius / 8);
        dunes_ = ladder(7, 2 * size, size / 4, 5.3);
        dune_fields_ = ladder(8, std::min(500 * size, radius / 3), 3 * size, 3.5);
        widest_ = std::max(widest_, 2 * size);
    }
    if (settings.craters > 0) {
        const double cell = std::min(settings.crater_size, radius / 3) / 0.9;
        craters_ = ladder(9, cell, 0.9, 1.9);
        widest_ = std::max(widest_, cell);
    }
}

// Each size of gully runs straight down the slope that the larger ones leave, so they branch.
void Landforms::cut_gullies(Work& work) const {
    const Setting& setting = work.setting;
    FloatBatch kept;
    kept.fill(1);
    float telling = 0.55F;
    for (const NoiseLattice& lattice : gullies_) {
        const float shown = lattice.shown(work.footprint);
        if (shown == 0) break;
        const auto size = static_cast<float>(lattice.size);
        const auto strength = static_cast<float>(settings_.gullies) * shown;
        PointBatch across;
        FloatBatch steepness;
        vectorized([&] {
            for (std::size_t i = 0; i < work.count; ++i) {
                const float squared = dot(work.uphill[i], work.uphill[i]);
                across.set(i, cross(setting.up[i], work.uphill[i]) / std::sqrt(squared + 2e-4F));
                steepness[i] = std::min(0.5F * (std::sqrt(squared) + setting.relief[i]), 0.55F);
            }
        });
        const auto stripes = LatticeCells(setting.places, lattice).stripes(across);
        for_each_place(work.count, [&, size, strength, telling, shown](std::size_t i) {
            const auto [crest, side, sureness] = gully_at(stripes.cos[i], stripes.sin[i]);
            const float present = sureness * kept[i] * (1 - work.sandy[i]);
            const float slope = 0.72F * strength * steepness[i] * present *
                                (0.35F + 0.65F * work.rugged[i]) * work.freedom(i, size);
            work.rise[i] += slope * size / 4 * crest;
            work.uphill.set(i, work.uphill[i] - across[i] * (slope * side));
            work.hollow[i] -= telling * shown * present * crest * ramp(0.0F, 0.12F, steepness[i]);
            kept[i] *= room_for_smaller(crest, present);
            kept[i] =
                glm::mix(kept[i], 0.55F + 0.45F * glm::clamp(work.hardness[i], -1.0F, 1.0F), 0.4F);
        });
        telling *= 0.8F;
    }
}

void Landforms::add_bumps(Work& work, std::span<const NoiseLattice> ladder) const {
    for (const NoiseLattice& lattice : ladder) {
        const float shown = lattice.shown(work.footprint);
        if (shown == 0) break;
        const auto size = static_cast<float>(lattice.size);
        const auto roughness = static_cast<float>(settings_.roughness);
        const float height = roughness * shown * size;
        // Plains are level from afar, but bumpy underfoot.
        const float least = 0.0045F + 0.008F * (1 - ramp(1.0F, 30.0F, size)) /
                                          std::max(roughness * roughness, 1.0F);
        // A bump must not follow slopes that change within its own width, or it would have teeth.
        const PointBatch& uphill = lattice.size < size_ / 100 ? work.uphill : work.setting.uphill;
        const FloatBatch noise = LatticeCells(work.setting.places, lattice).noise();
        vectorized([&] {
            for (std::size_t i = 0; i < work.count; ++i) {
                const float craggy = ramp(0.2F, 1.2F, dot(uphill[i], uphill[i]));
                work.rise[i] += height * noise[i] * work.freedom(i, size) *
                                (least + 0.01F * work.rugged[i] + 0.022F * craggy) *
                                (1 - 0.95F * work.sandy[i] * (size < 200 ? 1.0F : 0.0F));
            }
        });
    }
}

// Hard beds stand out as risers. They dip and wander, so that they do not read as contour lines.
void Landforms::break_cliffs(Work& work) const {
    const auto strata = static_cast<float>(settings_.strata);
    if (ledges_.empty() || work.footprint > 2 * strata) return;
    const Setting& setting = work.setting;
    const FloatBatch wander = ladder_noise(setting.places, ledges_, work.footprint, 0.7F, 0.36F);
    const auto cliffs = static_cast<float>(settings_.cliffs);
    const auto footprint = static_cast<float>(work.footprint);
    vectorized([&] {
        for (const float step : {2.7F * strata, strata, strata / 5.3F}) {
            const float shown = 1 - ramp(0.2F, 0.7F, footprint / step);
            for (std::size_t i = 0; i < work.count; ++i) {
                const float steep = std::sqrt(dot(work.uphill[i], work.uphill[i]));
                const float share = ramp(
                    0.0F, 0.35F, steep * (1 + 0.3F * work.hardness[i]) - 0.95F + 0.85F * cliffs);
                const float level = setting.height[i] + work.rise[i] + strata * wander[i];
                work.rise[i] += (0.2F + 0.3F * cliffs) * shown * share * step *
                                work.freedom(i, step) * (1 - work.sandy[i]) *
                                ledge_offset(level / step);
            }
        }
    });
}

// A long slope faces the wind, and the sand slips down a short one at about 32 degrees.
void Landforms::heap_dunes(Work& work) const {
    const Setting& setting = work.setting;
    float strength = 1;
    FloatBatch room;
    room.fill(1);
    for (const NoiseLattice& lattice : dunes_) {
        const float shown = lattice.shown(2 * work.footprint);
        if (shown == 0) break;
        const Vec3f wind = strength == 1 ? Vec3f(0, 0, 1) : Vec3f(0.45F, 0.3F, 0.84F);
        PointBatch across;
        for (std::size_t i = 0; i < work.count; ++i) {
            const Vec3f level = cross(wind, setting.up[i]);
            across.set(i, level * (2 / std::sqrt(dot(level, level) + 1e-4F)));
        }
        const auto stripes = LatticeCells(setting.places, lattice).stripes(across);
        const float height = 0.062F * static_cast<float>(lattice.size) * shown * strength;
        vectorized([&] {
            for (std::size_t i = 0; i < work.count; ++i) {
                const float cos = stripes.cos[i];
                const float sin = stripes.sin[i];
                const float along = 0.5F + turns_of(cos, sin);
                const float rising = ramp(0.0F, 0.92F, along) / ramp(0.0F, 0.92F, 0.78F);
                const float falling = (1 - along) / 0.22F;
                const float profile = std::min(rising, falling * ramp(-0.3F, 0.3F, falling));
                const float present = ramp(0.0F, 0.75F, std::sqrt(cos * cos + sin * sin));
                work.rise[i] += height * work.sandy[i] * room[i] * present * (profile - 0.45F);
                work.hollow[i] -= 1.5F * strength * work.sandy[i] * present * (profile - 0.45F);
                room[i] = 1 - ramp(0.45F, 0.75F, along) * (1 - ramp(0.93F, 1.0F, along)) * present;
            }
        });
        strength *= 0.45F;
    }
}

void Landforms::dig_craters(Work& work) const {
    for (const NoiseLattice& lattice : craters_) {
        const float shown = lattice.shown(1.5 * work.footprint);
        if (shown == 0) break;
        const auto size = static_cast<float>(lattice.size);
        // Small ones have had time to cover the ground, and large ones have not.
        const float share =
            static_cast<float>(settings_.craters) * (1 - 0.6F * ramp(100.0F, 2500.0F, size));
        const auto pits =
            LatticeCells(work.setting.places, lattice).craters(work.setting.up, share);
        for (std::size_t i = 0; i < work.count; ++i) {
            work.rise[i] += shown * size * pits.height[i] * work.freedom(i, size);
            work.rubble[i] += shown * pits.rubble[i];
        }
    }
}

FloatBatch Landforms::rise(const Setting& setting, double footprint, std::span<Lie> lies) const {
    Work work{setting, footprint, setting.places.count, setting.uphill};
    const FloatBatch fields = ladder_noise(setting.places, dune_fields_, 0, 0.85F, 0.5F);
    work.hardness = ladder_noise(setting.places, hardness_, 0, 0.7F, 0.7F);
    const auto edge = static_cast<float>(1.9 - 4.2 * settings_.dunes);
    for (std::size_t i = 0; i < work.count; ++i) {
        work.rugged[i] = ramp(0.02F, 0.3F, setting.relief[i]);
        if (dunes_.empty()) continue;
        work.sandy[i] = ramp(0.0F, 0.5F,
                             fields[i] - edge - 6 * (1 - setting.dryness[i]) -
                                 5 * ramp(0.05F, 0.3F, setting.relief[i])) *
                        work.freedom(i, static_cast<float>(3 * dunes_[0].size));
    }
    cut_gullies(work);
    // A cliff would stretch the small bumps into spikes, so those come after it.
    const auto small = std::ranges::find_if(
        bumps_, [&](const NoiseLattice& one) { return one.size < settings_.strata / 12; });
    add_bumps(work, {bumps_.begin(), small});
    break_cliffs(work);
    add_bumps(work, {small, bumps_.end()});
    if (std::ranges::max(work.sandy) > 0) heap_dunes(work);
    dig_craters(work);
    for (std::size_t i = 0; i < work.count; ++i) {
        lies[i].hollow = std::clamp(work.hollow[i], -1.0F, 1.0F);
        lies[i].rugged = work.rugged[i];
        lies[i].dunes = work.sandy[i];
        lies[i].rubble = std::min(work.rubble[i], 1.0F);
    }
    return work.rise;
}

void Landforms::mottle(const Setting& setting, double footprint, std::span<Lie> lies) const {
    const ExactBatch& places = setting.places;
    for (const NoiseLattice& lattice : towns_) {
        const FloatBatch spots =
            LatticeCells(places, lattice)
                .spots(setting.up, static_cast<float>(footprint / lattice.size));
        for (std::size_t i = 0; i < places.count; ++i) lies[i].town += spots[i];
    }
    const FloatBatch patches = ladder_noise(places, patches_, footprint, 0.44F, 0.93F);
    const FloatBatch mottles = ladder_noise(places, mottles_, footprint, 0.4F, 0.96F);
    for (std::size_t i = 0; i < places.count; ++i) {
        lies[i].patches = patches[i];
        lies[i].mottle = mottles[i];
    }
}

FloatBatch Landforms::wobble(const ExactBatch& places) const {
    return ladder_noise(places, {&wobble_, 1}, 0, 0.5F, 1);
}

}  // namespace nebula
