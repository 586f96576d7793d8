#include "web/core/controls/shapes.h"

#include <sstream>

#include <fmt/core.h>

#include "core/math/angles.h"
#include "core/text.h"
#include "workbench/icons.h"

namespace nebula::web {
namespace {

constexpr double line_spacing = 15;

void add_icon_stroke(Shapes& shapes, const std::string& stroke) {
    std::istringstream words(stroke);
    char kind = 0;
    words >> kind;
    std::vector<Vec2> points;
    for (Vec2 point(0); words >> point.x; points.push_back(point)) words >> point.y;
    const char* ink = "currentColor";
    if (kind == 'l') shapes.line(points, {ink, 1.5});
    if (kind == 'p') shapes.polygon(points, {ink, 1.5, ink});
    if (kind == 'o') shapes.circle(points[0], points[1].x, {ink, 1.5});
    if (kind == 'd') shapes.circle(points[0], points[1].x, {.fill = ink});
    if (kind != 'e') return;
    const Vec2 along(std::cos(-25 * pi / 180), std::sin(-25 * pi / 180));
    std::vector<Vec2> ring;
    for (int i = 0; i < 32; ++i) {
        const Vec2 at = points[0] * Vec2(std::cos(i * pi / 16), std::sin(i * pi / 16));
        ring.push_back(Vec2(10) + at.x * along + at.y * Vec2(-along.y, along.x));
    }
    shapes.polygon(ring, {ink, 1.1});
}

}  // namespace

void Shapes::path(const std::string& data, const Pen& pen) {
    if (data.empty()) return;
    list_.push_back({{"path", data},
                     {"stroke", pen.stroke},
                     {"width", pen.width},
                     {"fill", pen.fill},
                     {"dashed", pen.dashed}});
}

void Shapes::line(std::span<const std::optional<Vec2>> points, const Pen& pen, double longest) {
    std::string data;
    std::optional<Vec2> last;
    for (std::optional<Vec2> point : points) {
        if (point && !std::isfinite(point->x + point->y)) point.reset();
        if (point)
            data += fmt::format("{}{:.1f} {:.1f}",
                                last && distance(*last, *point) < longest ? 'L' : 'M', point->x,
                                point->y);
        last = point;
    }
    path(data, pen);
}

void Shapes::line(const std::vector<Vec2>& points, const Pen& pen) {
    line(std::vector<std::optional<Vec2>>(points.begin(), points.end()), pen);
}

void Shapes::polygon(std::vector<Vec2> points, const Pen& pen) {
    if (points.empty()) return;
    points.push_back(points.front());
    line(points, pen);
}

void Shapes::rectangle(const Vec2& corner, const Vec2& size, const Pen& pen) {
    polygon({corner, corner + Vec2(size.x, 0), corner + size, corner + Vec2(0, size.y)}, pen);
}

void Shapes::circle(const Vec2& center, double radius, const Pen& pen) {
    if (!std::isfinite(center.x + center.y)) return;
    path(fmt::format("M{0:.1f} {1:.1f}a{2} {2} 0 1 0 {3} 0a{2} {2} 0 1 0 -{3} 0", center.x - radius,
                     center.y, radius, 2 * radius),
         pen);
}

void Shapes::word(const Vec2& at, const std::string& words, const std::string& color,
                  double anchor) {
    list_.push_back({{"text", words},
                     {"x", std::round(at.x)},
                     {"y", std::round(at.y)},
                     {"fill", color},
                     {"anchor", anchor < 0.25   ? "start"
                                : anchor < 0.75 ? "middle"
                                                : "end"}});
}

Vec2 Shapes::label_size(const std::string& words, bool is_card) {
    Vec2 size(0);
    std::istringstream lines(words);
    for (std::string row; std::getline(lines, row); size.y += line_spacing)
        size.x = std::max(size.x,
                          6.6 * static_cast<double>(std::ranges::count_if(row, starts_character)));
    return size + (is_card ? Vec2(14, 8) : Vec2(4, 0));
}

bool Shapes::label(const Vec2& corner, const std::string& words, const std::string& color,
                   bool is_card) {
    const Vec2 size = label_size(words, is_card);
    const Vec2 far = corner + size;
    if (std::ranges::any_of(labels_, [&](const auto& other) {
            return all(lessThan(corner, other.second)) && all(lessThan(other.first, far));
        }))
        return false;
    labels_.emplace_back(corner, far);
    rectangle(corner, size, {.fill = is_card ? "#05060aeb" : "#05060a82"});
    Vec2 at = corner + (is_card ? Vec2(7, 15) : Vec2(2, 11));
    std::istringstream lines(words);
    for (std::string row; std::getline(lines, row); at.y += line_spacing) word(at, row, color);
    return true;
}

std::string shaded(const Color& color, float factor) {
    return to_hex({color.rgb * factor});
}

Json icon_shapes() {
    Json icons;
    for (const auto& [name, drawing] : icon_drawings()) {
        Shapes shapes;
        std::istringstream strokes(drawing);
        for (std::string stroke; std::getline(strokes, stroke, ';');)
            add_icon_stroke(shapes, stroke);
        icons[std::string(name)] = shapes.list();
    }
    return icons;
}

}  // namespace nebula::web
