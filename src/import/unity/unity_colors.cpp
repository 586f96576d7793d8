#include "import/unity/unity_colors.h"

#include <algorithm>

#include <fmt/core.h>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "core/text.h"

namespace nebula {
namespace {

/// Blending in Oklab is blending the cube roots of these cone responses.
Color perceptual_mix(const Color& from, const Color& to, float share) {
    const glm::mat3 to_cones(0.4122215F, 0.2119035F, 0.0883025F, 0.5363325F, 0.6806995F, 0.2817188F,
                             0.0514460F, 0.1073970F, 0.6299787F);
    const auto roots = [&](const Color& color) {
        return glm::pow(to_cones * to_linear(color), Vec3f(1.0F / 3));
    };
    const Vec3f mixed = glm::mix(roots(from), roots(to), share);
    return from_linear(glm::inverse(to_cones) * (mixed * mixed * mixed));
}

Gradient with_perceptual_stops(const Gradient& keys) {
    Gradient stops{keys.front()};
    for (std::size_t i = 1; i < keys.size(); ++i) {
        for (int part = 1; part <= 8; ++part) {
            stops.push_back(
                {round_to_digits(std::lerp(keys[i - 1].position, keys[i].position, part / 8.0), 5),
                 perceptual_mix(keys[i - 1].color, keys[i].color, static_cast<float>(part) / 8)});
        }
    }
    return stops;
}

}  // namespace

Color unity_color(const UnityNode& node) {
    node.dismiss();
    return {glm::clamp(
        Vec3f{node.get({"r"}).number(), node.get({"g"}).number(), node.get({"b"}).number()}, 0.0F,
        1.0F)};
}

UnityGradient unity_gradient(const UnityNode& node, bool reversed) {
    node.dismiss();
    const UnityNode used = node.get({"m_num_color_keys"});
    if (used.whole_number() < 1 || used.whole_number() > 8)
        used.complain("a gradient has 1 to 8 color keys; save the file from Unity again");
    Gradient keys;
    for (std::int64_t i = 0; i < used.whole_number(); ++i) {
        const double time = node.get({fmt::format("ctime{}", i)}).number() / 65535;
        keys.push_back({round_to_digits(reversed ? 1 - time : time, 5),
                        unity_color(node.get({fmt::format("key{}", i)}))});
    }
    if (reversed) std::ranges::reverse(keys);
    std::ranges::stable_sort(keys, {}, &GradientStop::position);
    const double mode = node.number_or({"m_mode"}, 0);
    if (mode != 1) return {mode == 2 ? with_perceptual_stops(keys) : keys, Blend::smooth};
    // Unity's steps take the key above, and ours the stop below; reversed, those are the same.
    for (std::size_t i = keys.size(); !reversed && i-- > 0;)
        keys[i].position = i > 0 ? keys[i - 1].position : 0;
    return {keys, Blend::stepped};
}

}  // namespace nebula
