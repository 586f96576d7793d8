#include "planet/features/mark_noises.h"

#include "core/math/vectorized.h"
#include "noise/signed_noise.h"
#include "planet/ground/exact_noise.h"
#include "planet/ground/gully.h"

namespace nebula {
namespace {

/// All marks share their noises, each at its own scale and origin, so that a batch can mix marks.
struct NoiseBatch {
    std::array<Touch*, batch_size> touches;
    PointBatch places;
    PointBatch ups;  ///< In the frame of the places.
};

void add_outlines(const NoiseBatch& batch) {
    static const SignedNoise outline(0xfea7, 0.8, 8, 0.54);
    static const SignedNoise bumps(0xfea8, 3.3, 5, 0.45);
    const FloatBatch outlines = outline(batch.places);
    const FloatBatch bumpiness = bumps(batch.places);
    for (std::size_t i = 0; i < batch.places.count; ++i) {
        batch.touches[i]->outline =
            0.5F + 0.5F * outlines[i] / std::sqrt(0.3F + outlines[i] * outlines[i]);
        batch.touches[i]->bumps = bumpiness[i];
    }
}

void add_ridges(const NoiseBatch& batch) {
    static const std::vector<Octave> ridges = make_octaves({0xfea9, 7, 1.15, 2.05, 0.47});
    PointBatch bent = batch.places;
    for (std::size_t i = 0; i < bent.count; ++i) {
        const Touch& touch = *batch.touches[i];
        const Vec3f bend(0.06F * touch.bumps, 0.3F * touch.outline, -0.05F * touch.bumps);
        // A cone's furrows, and the rays around a crater, run straight out from its middle.
        const bool radiates =
            touch.mark->kind <= MarkKind::crater && touch.mark->points.size() == 1;
        bent.set(i, bend + (radiates ? touch.mark->noise_origin +
                                           Vec3f(2.0F * touch.across / (touch.out + 0.12F),
                                                 1.1F * touch.out)
                                     : bent[i]));
    }
    FloatBatch crests;
    ridged_noise(ridges, 1.9F, bent, crests);
    for (std::size_t i = 0; i < bent.count; ++i) batch.touches[i]->ridges = 0.64F * crests[i];
}

// As on a fine ground, each size of valley runs down the slope that the larger ones leave.
void add_furrows(const NoiseBatch& batch) {
    static const std::array winding{SignedNoise(0xfeaa, 0.55, 2), SignedNoise(0xfeab, 0.55, 2),
                                    SignedNoise(0xfeac, 0.55, 2)};
    static const std::vector<NoiseLattice> ladder = lattice_ladder(0xfead, 0.75, 0.02, 2);
    const std::size_t count = batch.places.count;
    const std::array shifts{winding[0](batch.places), winding[1](batch.places),
                            winding[2](batch.places)};
    ExactBatch places;
    places.count = count;
    PointBatch uphill;
    FloatBatch outs;
    for (std::size_t i = 0; i < count; ++i) {
        const Touch& touch = *batch.touches[i];
        const Vec3f shift(shifts[0][i], shifts[1][i], shifts[2][i]);
        const Vec3f away =
            (touch.mark->points.size() == 1 ? Vec3f(touch.across, 0)
                                            : touch.away * glm::mat3(touch.mark->axes)) +
            (shift - batch.ups[i] * dot(shift, batch.ups[i])) *
                (0.3F * touch.mark->roughness * (1 - touch.out * touch.out));
        outs[i] = length(away);
        uphill.set(i, away / -(outs[i] + 0.1F));
        std::tie(places.x[i], places.y[i], places.z[i]) =
            std::tuple(batch.places.x[i], batch.places.y[i], batch.places.z[i]);
    }
    FloatBatch rises{};
    FloatBatch kept;
    kept.fill(1);
    for (const NoiseLattice& lattice : ladder) {
        PointBatch across;
        for_each_place(count, [&](std::size_t i) {
            across.set(
                i, cross(batch.ups[i], uphill[i]) / std::sqrt(dot(uphill[i], uphill[i]) + 0.02F));
        });
        const auto stripes = LatticeCells(places, lattice).stripes(across);
        for_each_place(count, [&, size = static_cast<float>(lattice.size)](std::size_t i) {
            const auto [crest, side, sureness] = gully_at(stripes.cos[i], stripes.sin[i]);
            const float slope = sureness * kept[i];
            rises[i] += slope * size / 4 * crest;
            uphill.set(i, uphill[i] - across[i] * (slope * side));
            kept[i] *= room_for_smaller(crest, slope);
        });
    }
    for (std::size_t i = 0; i < count; ++i) {
        Touch& touch = *batch.touches[i];
        touch.furrowed =
            outs[i] - touch.mark->roughness * rises[i] * ramp(0.0F, 0.4F, 1 - touch.out);
    }
}

/// Hands `add` the touches of the kinds that it is for, a batch at a time.
template <class Wants>
void for_noise_batches(std::span<Touch> touches, const PointBatch& points,
                       std::span<const Vec3> exact, const Wants& wants,
                       void (*add)(const NoiseBatch&)) {
    std::optional<NoiseBatch> batch;
    for (Touch& touch : touches) {
        const LaidMark& mark = *touch.mark;
        if (!wants(mark.kind)) continue;
        if (!batch) batch.emplace();
        // Strokes that overlap share their noise, and a feature takes its own along as it turns.
        const Vec3 direction = exact.empty() ? Vec3(points[touch.place]) : exact[touch.place];
        const Vec3 up = direction * mark.axes;
        const Vec3 offset = mark.kind >= MarkKind::land ? direction : up - Vec3(0, 0, 1);
        std::size_t& count = batch->places.count;
        batch->touches[count] = &touch;
        batch->ups.set(count, up);
        batch->places.set(count,
                          Vec3f(offset / (mark.size * std::sqrt(mark.aspect))) + mark.noise_origin);
        if (++count < batch_size) continue;
        add(*batch);
        count = 0;
    }
    if (batch) add(*batch);
}

}  // namespace

void add_noises(std::span<Touch> touches, const PointBatch& points, std::span<const Vec3> exact) {
    using enum MarkKind;
    for_noise_batches(
        touches, points, exact, [](MarkKind kind) { return kind <= lake || kind >= land; },
        add_outlines);
    for_noise_batches(
        touches, points, exact,
        [](MarkKind kind) { return kind <= crater || kind == continent || kind >= land; },
        add_ridges);
    for_noise_batches(
        touches, points, exact, [](MarkKind kind) { return kind >= range && kind <= island; },
        add_furrows);
}

}  // namespace nebula
