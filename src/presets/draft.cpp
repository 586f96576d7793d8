#include "presets/draft.h"

#include <algorithm>

#include "core/names.h"
#include "core/text.h"
#include "planet/shape/height_field.h"
#include "planet/shape/survey.h"

namespace nebula {
namespace {

std::uint64_t number_of(std::string_view preset) {
    Fingerprint print;
    print.add(preset);
    return print.value();
}

}  // namespace

Color hsv(double hue, double saturation, double value) {
    const auto channel = [&](double turn) -> std::uint32_t {
        const double k = std::fmod(turn + hue / 60 + 60, 6);
        return to_byte(static_cast<float>(
            std::min(value, 1.0) *
            (1 - std::clamp(saturation, 0.0, 1.0) * std::clamp(std::min(k, 4 - k), 0.0, 1.0))));
    };
    return color_of(channel(5) << 16U | channel(3) << 8U | channel(1));
}

Draft::Draft(std::string_view preset, std::int64_t seed, const Wishes& asked)
    : wishes(asked), random_(static_cast<std::uint64_t>(seed), number_of(preset)) {
    planet.name = make_name(random_);
    planet.radius = 50;
    planet.seed = seed;
}

double Draft::between(double low, double high) {
    return round_to_digits(random_.uniform(low, high), 3);
}

std::int64_t Draft::whole(std::int64_t low, std::int64_t high) {
    return low +
           static_cast<std::int64_t>(random_.below(static_cast<std::uint64_t>(high - low + 1)));
}

double Draft::sea_share(double low, double high) {
    const double drawn =
        round_to_digits(between(low, high), 2);  // Either way, so that nothing else changes.
    return wishes.ocean.value_or(drawn);
}

Layer& Draft::add(Layer layer) {
    // Not 1, 2, 3: presets that share a planet seed would then share their continents.
    layer.seed = whole(1, 99) * 10 + std::ssize(planet.layers);
    return planet.layers.emplace_back(std::move(layer));
}

double Draft::sink(double share, Layer& layer) const {
    Layer bare = layer;
    bare.enabled = true;
    bare.clamp = false;
    bare.strength = 1;
    bare.ground_level = 0;
    bare.mask.reset();
    std::vector<float> sums(survey_directions().size());
    HeightField({bare}, planet.seed).sample(survey_directions(), sums);
    const auto [low, high] = std::ranges::minmax(sums);
    const double level = round_to_digits(quantile(sums, share), 4);
    layer.ground_level = level;
    return std::clamp(round_to_digits((level - low) / (high - low), 3), 0.05, 0.9);
}

void Draft::vary_colors(double hue, double saturation, double brightness) {
    variation_ = {random_.uniform(-hue, hue), 1 + random_.uniform(-saturation, saturation),
                  1 + random_.uniform(-brightness, brightness)};
}

Color Draft::color(std::uint32_t hex) const {
    const Vec3 c(color_of(hex).rgb);
    const double most = std::max({c.r, c.g, c.b});
    const double spread = most - std::min({c.r, c.g, c.b}) + 1e-9;
    const double sector = most == c.r   ? (c.g - c.b) / spread
                          : most == c.g ? 2 + (c.b - c.r) / spread
                                        : 4 + (c.r - c.g) / spread;
    return hsv(60 * sector + variation_.x, spread / (most + 1e-9) * variation_.y,
               most * variation_.z);
}

Gradient Draft::gradient(std::initializer_list<std::pair<double, std::uint32_t>> stops) const {
    Gradient made;
    for (const auto& [position, hex] : stops) made.push_back({position, color(hex)});
    return made;
}

}  // namespace nebula
