#include "core/color.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "core/text.h"

namespace nebula {

Color color_of(std::uint32_t hex) {
    return {Vec3f((hex >> 16U) & 0xFFU, (hex >> 8U) & 0xFFU, hex & 0xFFU) / 255.0F};
}

std::optional<Color> parse_color(std::string_view text) {
    text = trim(text);
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 4)) return std::nullopt;
    std::uint32_t hex = 0;
    const auto [end, error] = std::from_chars(text.data() + 1, text.data() + text.size(), hex, 16);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    if (text.size() == 4) hex = ((hex & 0xF00U) << 8U | (hex & 0xF0U) << 4U | (hex & 0xFU)) * 0x11U;
    return color_of(hex);
}

std::string to_hex(const Color& color) {
    return fmt::format("#{:02x}{:02x}{:02x}", to_byte(color.rgb.r), to_byte(color.rgb.g),
                       to_byte(color.rgb.b));
}

Vec3f to_linear(const Color& color) {
    const auto decode = [](float c) {
        return c <= 0.04045F ? c / 12.92F : std::pow((c + 0.055F) / 1.055F, 2.4F);
    };
    return {decode(color.rgb.r), decode(color.rgb.g), decode(color.rgb.b)};
}

Color from_linear(const Vec3f& light) {
    const auto encode = [](float c) {
        return c <= 0.0031308F ? 12.92F * std::max(c, 0.0F)
                               : 1.055F * std::pow(c, 1 / 2.4F) - 0.055F;
    };
    return {{encode(light.r), encode(light.g), encode(light.b)}};
}

Color color_at(const Gradient& gradient, Blend blend, float position) {
    const auto above = std::ranges::upper_bound(gradient, position, {}, &GradientStop::position);
    if (above == gradient.begin()) return above->color;
    const GradientStop& below = *(above - 1);
    if (above == gradient.end() || blend == Blend::stepped) return below.color;
    const double share = (position - below.position) / (above->position - below.position);
    return {glm::mix(below.color.rgb, above->color.rgb, static_cast<float>(share))};
}

}  // namespace nebula
