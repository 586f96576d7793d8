#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/vec.h"

namespace nebula {

/// sRGB-encoded, each channel from 0 to 1.
struct Color {
    Vec3f rgb{0};
    bool operator==(const Color&) const = default;
};

/// From 0xRRGGBB.
Color color_of(std::uint32_t hex);

/// "#rrggbb" or "#rgb".
std::optional<Color> parse_color(std::string_view text);

std::string to_hex(const Color& color);

/// Linear light, in which colors may be added and averaged.
Vec3f to_linear(const Color& color);

Color from_linear(const Vec3f& light);

inline std::uint8_t to_byte(float channel) {
    return static_cast<std::uint8_t>(glm::clamp(channel * 255 + 0.5F, 0.0F, 255.0F));
}

struct GradientStop {
    double position = 0;  ///< From 0 to 1.
    Color color;
    bool operator==(const GradientStop&) const = default;
};

/// One stop or more, in rising order.
using Gradient = std::vector<GradientStop>;

enum class Blend { smooth, stepped };

/// Smooth blends the sRGB numbers, as paint programs do. Stepped holds each stop's color up to
/// the next stop. Outside the stops, the end colors hold.
Color color_at(const Gradient& gradient, Blend blend, float position);

}  // namespace nebula
