#include "workbench/entries/point_entry.h"

#include <algorithm>

namespace nebula {
namespace {

/// Points are set to this, and kept this far apart.
constexpr double point_grain = 0.001;

double to_grain(double value) {
    return std::round(value / point_grain) / (1 / point_grain);
}

}  // namespace

Gradient with_stop(Gradient gradient, double position, const Color& color) {
    position = to_grain(std::clamp(position, 0.0, 1.0));
    gradient.insert(std::ranges::upper_bound(gradient, position, {}, &GradientStop::position),
                    {position, color});
    return gradient;
}

Vec2 plotted_heights(const Curve& curve) {
    return {std::min(std::ranges::min(curve, {}, &Vec2::y).y, 0.0),
            std::max(std::ranges::max(curve, {}, &Vec2::y).y, 1.0)};
}

Vec2 plotted_point(const Vec2& share, const Vec2& heights) {
    const Vec2 within = glm::clamp(share, 0.0, 1.0);
    return {to_grain(within.x), to_grain(std::lerp(heights.x, heights.y, within.y))};
}

std::optional<std::size_t> insert_point(Curve& curve, const Vec2& point) {
    if (std::ranges::any_of(curve, [&](const Vec2& other) {
            return std::abs(other.x - point.x) < 2 * point_grain;
        }))
        return std::nullopt;
    const auto added = curve.insert(std::ranges::upper_bound(curve, point.x, {}, &Vec2::x), point);
    return static_cast<std::size_t>(added - curve.begin());
}

void move_point(Curve& curve, std::size_t index, const Vec2& to) {
    curve.at(index).y = to.y;
    if (index > 0 && index + 1 < curve.size() && to.x > curve[index - 1].x + point_grain / 2 &&
        to.x < curve[index + 1].x - point_grain / 2)
        curve[index].x = to.x;
}

bool remove_point(Curve& curve, std::size_t index) {
    if (index == 0 || index + 1 >= curve.size()) return false;
    curve.erase(curve.begin() + static_cast<std::ptrdiff_t>(index));
    return true;
}

}  // namespace nebula
