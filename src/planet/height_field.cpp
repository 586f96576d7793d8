#include "planet/height_field.h"

#include <algorithm>

#include "core/hash.h"
#include "core/parallel.h"

namespace nebula {

HeightField::HeightField(const PlanetSettings& settings) {
    for (const Layer& layer : settings.layers) {
        const Spectrum spectrum{.seed = hash(static_cast<std::uint64_t>(settings.seed),
                                             static_cast<std::uint64_t>(layer.seed)),
                                .octaves = static_cast<int>(layer.octaves),
                                .frequency = layer.frequency,
                                .lacunarity = layer.lacunarity,
                                .persistence = layer.persistence,
                                .offset = layer.offset};
        Term term{layer, make_octaves(spectrum), std::nullopt, layer.enabled};
        for (std::size_t i = 0; layer.mask && i < terms_.size(); ++i) {
            if (terms_[i].layer.name == layer.mask) term.mask = i;
        }
        terms_.push_back(std::move(term));
    }
    for (std::size_t i = terms_.size(); i-- > 0;) {
        if (terms_[i].needed && terms_[i].mask) terms_[*terms_[i].mask].needed = true;
    }
}

void HeightField::evaluate(const Term& term, const PointBatch& points,
                           std::span<const FloatBatch> earlier, FloatBatch& values) const {
    const Layer& layer = term.layer;
    if (layer.kind == LayerKind::ridged) {
        ridged_noise(term.octaves, static_cast<float>(layer.ridge_weight), points, values);
    } else {
        fractal_noise(term.octaves, points, values);
    }
    const auto strength = static_cast<float>(layer.strength);
    const auto ground_level = static_cast<float>(layer.ground_level);
    const float floor = layer.clamp ? 0 : -INFINITY;
    for (float& value : values) value = strength * std::max(value - ground_level, floor);
    if (!term.mask) return;
    const FloatBatch& mask = earlier[*term.mask];
    const float mask_floor = layer.mask_mode == MaskMode::positive ? 0 : -INFINITY;
    for (std::size_t i = 0; i < batch_size; ++i) values[i] *= std::max(mask[i], mask_floor);
}

void HeightField::sample(std::span<const Vec3f> directions, std::span<float> heights) const {
    parallel_for(directions.size(), 16 * batch_size, [&](std::size_t begin, std::size_t end) {
        std::vector<FloatBatch> values(terms_.size());
        PointBatch points;
        for (std::size_t first = begin; first < end; first += batch_size) {
            points.count = std::min(batch_size, end - first);
            for (std::size_t i = 0; i < points.count; ++i) {
                points.x[i] = directions[first + i].x;
                points.y[i] = directions[first + i].y;
                points.z[i] = directions[first + i].z;
            }
            FloatBatch sum{};
            for (std::size_t t = 0; t < terms_.size(); ++t) {
                if (terms_[t].needed) evaluate(terms_[t], points, values, values[t]);
                if (!terms_[t].layer.enabled) continue;
                for (std::size_t i = 0; i < batch_size; ++i) sum[i] += values[t][i];
            }
            std::copy_n(sum.begin(), points.count, &heights[first]);
        }
    });
}

}  // namespace nebula
