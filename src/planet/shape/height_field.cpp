#include "planet/shape/height_field.h"

#include <algorithm>

#include "core/math/hash.h"
#include "core/math/vectorized.h"
#include "noise/classic.h"
#include "noise/point_subset.h"
#include "planet/features/feature_mask.h"
#include "planet/features/features.h"
#include "planet/shape/survey.h"

namespace nebula {

namespace {

/// Only by the sideways part of each shift, so that no point can come near the center.
void push_sideways(const std::array<FloatBatch, 3>& shifts, float strength, PointBatch& points) {
    vectorized([&] {
        const std::size_t count = points.count;
        const float factor = strength;
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3f shift(shifts[0][i], shifts[1][i], shifts[2][i]);
            points.set(i,
                       normalize(points[i] + (shift - points[i] * dot(shift, points[i])) * factor));
        }
    });
}

/// From sums to a layer's values, which it adds to `total` if it is enabled.
void weigh(const Layer& layer, const FloatBatch* mask, FloatBatch& values, FloatBatch& total) {
    vectorized([&] {
        const auto strength = static_cast<float>(layer.strength);
        const auto ground_level = static_cast<float>(layer.ground_level);
        const float floor = layer.clamp ? 0 : -HUGE_VALF;
        for (float& value : values) value = strength * std::max(value - ground_level, floor);
        for (std::size_t i = 0; mask != nullptr && i < batch_size; ++i) values[i] *= (*mask)[i];
        for (std::size_t i = 0; layer.enabled && i < batch_size; ++i) total[i] += values[i];
    });
}

/// Returns whether it is 0 for any of the first `count`.
bool make_mask(const FloatBatch& values, MaskMode mode, std::size_t count, FloatBatch& mask) {
    return vectorized([&] {
        const float least = mode == MaskMode::positive ? 0 : -HUGE_VALF;
        for (std::size_t i = 0; i < batch_size; ++i) mask[i] = std::max(values[i], least);
        int zeros = 0;
        for (std::size_t i = 0; i < count; ++i) zeros += mask[i] == 0 ? 1 : 0;
        return zeros > 0;
    });
}

}  // namespace

HeightField::Term HeightField::make_term(const Layer& layer, std::uint64_t planet_seed,
                                         const Progress& progress) {
    const auto own_seed = static_cast<std::uint64_t>(layer.seed);
    const std::uint64_t seed = seed_of(layer, planet_seed);
    Term term{.layer = layer,
              .spectrum = {seed, static_cast<int>(layer.octaves), layer.frequency, layer.lacunarity,
                           layer.persistence, layer.offset},
              .remap = {layer.curve, layer.terraces, layer.terrace_steepness},
              .needed = layer.enabled};
    term.octaves = make_octaves(term.spectrum);
    if (layer.noise == NoiseKind::classic) term.spectrum.seed = planet_seed ^ own_seed;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        term.warp[axis] = {hash(seed, 1000 + axis), layer.warp_frequency,
                           static_cast<int>(layer.warp_octaves)};
    }
    if (layer.kind == LayerKind::craters) term.craters.emplace(layer, seed, progress.part(0, 0.5));
    if (layer.kind == LayerKind::image) term.map.emplace(layer.loaded_image);
    if (term.remap.is_needed()) {
        std::vector<float>& sums = term.surveyed;
        sums.resize(survey_directions().size());
        for_batches(survey_directions(), progress.part(0.5, 1),
                    [&](std::size_t first, const PointBatch& points) {
                        FloatBatch batch;
                        find_sums(term, points, batch, nullptr);
                        std::copy_n(batch.begin(), points.count, &sums[first]);
                    });
        std::tie(term.remap.low, term.remap.high) = range_of(sums);
    }
    return term;
}

HeightField::HeightField(const std::vector<Layer>& layers, std::int64_t planet_seed,
                         const Progress& progress, const Features* features) {
    const auto feature_mask = [&](const std::optional<std::string>& name) {
        const LaidMark* mark = name && features != nullptr ? features->named(*name) : nullptr;
        return mark != nullptr ? std::make_shared<FeatureMask>(*mark) : nullptr;
    };
    for (const Layer& layer : layers) {
        Term term = make_term(layer, static_cast<std::uint64_t>(planet_seed),
                              progress.item(terms_.size(), layers.size()));
        for (std::size_t i = 0; layer.mask && i < terms_.size(); ++i) {
            if (terms_[i].layer.name == layer.mask) term.mask = i;
        }
        term.within = feature_mask(layer.mask);
        term.avoided = feature_mask(layer.avoid);
        terms_.push_back(std::move(term));
    }
    for (std::size_t i = terms_.size(); i-- > 0;) {
        if (terms_[i].needed && terms_[i].mask) terms_[*terms_[i].mask].needed = true;
    }
}

void HeightField::find_sums(const Term& term, const PointBatch& unwarped, FloatBatch& sums,
                            FloatBatch* ejecta) {
    const Layer& layer = term.layer;
    std::optional<PointBatch> bent;
    if (layer.warp != 0) {
        push_sideways({term.warp[0](unwarped), term.warp[1](unwarped), term.warp[2](unwarped)},
                      static_cast<float>(layer.warp), bent.emplace(unwarped));
    }
    const PointBatch& points = bent ? *bent : unwarped;
    const auto ridge_weight = static_cast<float>(layer.ridge_weight);
    if (term.craters) {
        sums = term.craters->heights(points);
        if (ejecta != nullptr) *ejecta = term.craters->ejecta(points);
    } else if (term.map) {
        sums.fill(0);
        for (std::size_t i = 0; i < points.count; ++i) sums[i] = (*term.map)(points[i]);
    } else if (layer.kind == LayerKind::cellular) {
        cellular_noise(term.octaves, layer.pattern, points, sums);
    } else if (layer.noise == NoiseKind::classic) {
        classic_octaves(
            term.spectrum,
            layer.kind == LayerKind::ridged ? std::optional(ridge_weight) : std::nullopt, points,
            sums);
    } else if (layer.kind == LayerKind::ridged) {
        ridged_noise(term.octaves, ridge_weight, points, sums);
    } else {
        fractal_noise(term.octaves, points, sums);
    }
}

void HeightField::find_remapped(const Term& term, const PointBatch& points, const FloatBatch* mask,
                                FloatBatch& values, FloatBatch* ejecta) {
    // Mountains cost nothing out at sea.
    if (mask != nullptr) {
        const PointSubset unmasked(points, *mask);
        if (unmasked.points.count > 0)
            find_remapped(term, unmasked.points, nullptr, values, ejecta);
        values = unmasked.spread(values);
        if (ejecta != nullptr) *ejecta = unmasked.spread(*ejecta);
        return;
    }
    find_sums(term, points, values, ejecta);
    term.remap.apply(std::span(values).first(points.count));
}

FloatBatch HeightField::add_up(const PointBatch& points, FloatBatch* ejecta,
                               std::optional<std::size_t> first,
                               std::optional<std::size_t> only) const {
    // On the stack where they fit, since an aligned allocation costs as much as an octave.
    std::array<FloatBatch, 32> few_values;
    std::vector<FloatBatch> many_values(terms_.size() > few_values.size() ? terms_.size() : 0);
    FloatBatch* const all_values = many_values.empty() ? few_values.data() : many_values.data();
    FloatBatch total{};
    for (std::size_t t = 0; t < terms_.size(); ++t) {
        const Term& term = terms_[t];
        const Layer& layer = term.layer;
        if (!term.needed && !only) continue;
        FloatBatch& values = all_values[t];
        FloatBatch mask;
        const bool is_masked = term.mask || term.within || term.avoided;
        bool has_gaps =
            term.mask && make_mask(all_values[*term.mask], layer.mask_mode, points.count, mask);
        if (term.within || term.avoided) {
            if (!term.mask) term.within ? void(mask = (*term.within)(points)) : mask.fill(1);
            const FloatBatch avoided = term.avoided ? (*term.avoided)(points) : FloatBatch{};
            for (std::size_t i = 0; i < batch_size; ++i) mask[i] *= 1 - avoided[i];
            has_gaps = true;
        }
        FloatBatch thrown;
        const bool throws = ejecta != nullptr && term.craters && layer.enabled;
        if (first && !term.surveyed.empty()) {
            values.fill(0);
            std::copy_n(&term.surveyed[*first], points.count, values.begin());
            term.remap.apply(std::span(values).first(points.count));
        } else {
            find_remapped(term, points, has_gaps ? &mask : nullptr, values,
                          throws ? &thrown : nullptr);
        }
        weigh(layer, is_masked ? &mask : nullptr, values, total);
        if (t == only) return values;
        const auto strength = static_cast<float>(layer.strength);
        for (std::size_t i = 0; throws && i < points.count; ++i) {
            // Craters that a mask has flattened threw nothing out.
            const float presence = std::min(std::abs(strength * (is_masked ? mask[i] : 1)) /
                                                static_cast<float>(0.02 * layer.size),
                                            1.0F);
            (*ejecta)[i] = std::max((*ejecta)[i], thrown[i] * presence);
        }
    }
    return total;
}

FloatBatch HeightField::sample(const PointBatch& points, FloatBatch* ejecta) const {
    return add_up(points, ejecta, std::nullopt);
}

FloatBatch HeightField::values_of(std::string_view name, const PointBatch& points) const {
    for (std::size_t t = 0; t < terms_.size(); ++t) {
        if (terms_[t].layer.name == name) return add_up(points, nullptr, std::nullopt, t);
    }
    return {};
}

std::vector<float> HeightField::survey(const Progress& progress) {
    std::vector<float> heights(survey_directions().size());
    for_batches(survey_directions(), progress, [&](std::size_t first, const PointBatch& points) {
        std::copy_n(add_up(points, nullptr, first).begin(), points.count, &heights[first]);
    });
    for (Term& term : terms_) term.surveyed = std::vector<float>();
    return heights;
}

void HeightField::sample(std::span<const Vec3f> directions, std::span<float> heights,
                         std::span<float> ejecta) const {
    for_batches(directions, [&](std::size_t first, const PointBatch& points) {
        FloatBatch thrown{};
        std::copy_n(sample(points, ejecta.empty() ? nullptr : &thrown).begin(), points.count,
                    &heights[first]);
        if (!ejecta.empty()) std::copy_n(thrown.begin(), points.count, &ejecta[first]);
    });
}

}  // namespace nebula
