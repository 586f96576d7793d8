#include "planet/shape/height_bounds.h"

#include <algorithm>
#include <cmath>

#include "planet/shape/shape.h"

namespace nebula {
namespace {

constexpr HeightBounds unbounded{-HUGE_VAL, HUGE_VAL};

/// False for NaN too. It leaves room for rounding.
bool is_tame(const HeightBounds& bounds) {
    return bounds.low > -0.9 * wildest_height && bounds.high < 0.9 * wildest_height;
}

HeightBounds operator+(const HeightBounds& a, const HeightBounds& b) {
    return {a.low + b.low, a.high + b.high};
}

HeightBounds operator*(const HeightBounds& a, const HeightBounds& b) {
    const auto [low, high] =
        std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    return {low, high};
}

HeightBounds exactly(double value) {
    return {value, value};
}

HeightBounds at_least(double floor, const HeightBounds& bounds) {
    return {std::max(bounds.low, floor), std::max(bounds.high, floor)};
}

HeightBounds sum_bounds(const Layer& layer, std::uint64_t planet_seed, const Progress& progress) {
    if (layer.kind == LayerKind::image)
        return {layer.loaded_image->lowest, layer.loaded_image->highest};
    if (layer.kind == LayerKind::craters) {
        const auto [low, high] = CraterField(layer, seed_of(layer, planet_seed), progress).bounds();
        return {low, high};
    }
    HeightBounds sum;
    double amplitude = 1;
    double frequency = layer.frequency;
    for (std::int64_t octave = 0; octave < layer.octaves; ++octave) {
        // So far out, rounding may take the noise anywhere.
        if (std::abs(frequency) + length(layer.offset) > 1e5) return unbounded;
        sum = sum + HeightBounds{-0.02, 1.02} *
                        exactly(amplitude);  // An octave is from 0 to 1, or nearly.
        amplitude *= layer.persistence;
        frequency *= layer.lacunarity;
    }
    return sum;
}

/// A curve never overshoots its points, so values leave their range only where those leave 0 to 1.
HeightBounds remapped(const HeightBounds& bounds, const std::optional<Curve>& curve,
                      std::int64_t terraces) {
    if (!curve) return bounds;
    const auto [least, most] =
        std::ranges::minmax(*curve, {}, [](const Vec2& point) { return point.y; });
    const auto beyond = [&](double share) {
        const auto steps = static_cast<double>(terraces);
        return std::max(terraces > 0 ? std::ceil(share * steps) / steps : share, 0.0) *
               (bounds.high - bounds.low);
    };
    return {bounds.low - beyond(-least.y), bounds.high + beyond(most.y - 1)};
}

HeightBounds layer_bounds(const PlanetSettings& settings, const Progress& progress) {
    const std::vector<Layer>& layers = settings.layers;
    std::vector<HeightBounds> values;
    HeightBounds total;
    for (const Layer& layer : layers) {
        const HeightBounds sums =
            sum_bounds(layer, static_cast<std::uint64_t>(settings.seed_of_shape()),
                       progress.item(values.size(), layers.size()));
        if (!is_tame(sums)) return unbounded;
        HeightBounds value =
            remapped(sums, layer.curve, layer.terraces) + exactly(-layer.ground_level);
        value = at_least(layer.clamp ? 0 : -HUGE_VAL, value) * exactly(layer.strength);
        if (!is_tame(value)) return unbounded;
        const auto mask = static_cast<std::size_t>(
            std::ranges::find(layers, layer.mask, &Layer::name) - layers.begin());
        const bool has_layer_mask = layer.mask && mask < layers.size();
        if (layer.avoid || (layer.mask && !has_layer_mask)) value = value * HeightBounds{0, 1};
        if (has_layer_mask) {
            value = value * at_least(layer.mask_mode == MaskMode::positive ? 0 : -HUGE_VAL,
                                     values.at(mask));
        }
        if (!is_tame(value)) return unbounded;
        values.push_back(value);
        if (layer.enabled) total = total + value;
    }
    return total;
}

}  // namespace

HeightBounds height_bounds(const PlanetSettings& settings, const Progress& progress) {
    const Terrain terrain = settings.terrain.value_or(Terrain{});
    const HeightBounds sum = layer_bounds(settings, progress);
    if (!is_tame(sum)) return unbounded;
    HeightBounds bounds =
        terrain.lowest ? HeightBounds{*terrain.lowest, *terrain.highest}
                       : remapped(sum, terrain.curve, terrain.terraces) * exactly(terrain.relief);
    if (const auto& geography = settings.geography) {
        // What the layers add between the grid's nodes is laid over what they gave at the nodes.
        const double spread = bounds.high - bounds.low;
        HeightBounds meters{-2e4, 2e4 * std::max(geography->mountains, 1.0)};
        if (geography->image) {
            const auto [low, high] = geography->image_range();
            const double farthest =
                std::max(std::abs(std::lerp(low, high, geography->loaded_image->lowest)),
                         std::abs(std::lerp(low, high, geography->loaded_image->highest)));
            meters = {-3 * farthest - 1e4, 3 * farthest + 1e4};
        }
        return bounds + HeightBounds{-spread, spread} +
               meters *
                   exactly(terrain.relief / WorldScale(settings.radius_of_shape()).height_radius);
    }
    // A sea that is given by its coverage may dig lakes: 0.02 of the relief, times the difference
    // of two noises within 1.71 of 0.
    if (settings.ocean && !settings.ocean->height && !settings.ocean->level)
        bounds.low -= 0.07 * (bounds.high - bounds.low);
    return bounds;
}

bool has_safe_heights(const PlanetSettings& settings, const Progress& progress) {
    const HeightBounds bounds = height_bounds(settings, progress);
    return is_tame(bounds) && bounds.low > 0.99 * deepest_ground;
}

}  // namespace nebula
