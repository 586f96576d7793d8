#include "planet/settings/strokes.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/math/places.h"
#include "core/text.h"

namespace nebula {
namespace {

/// Hands out a stroke's words. A unit, or the latitude after a comma, may stand apart.
class StrokeWords {
public:
    explicit StrokeWords(std::string_view text) : rest_(trim(text)) {}

    bool is_empty() const { return rest_.empty(); }

    std::string_view word() {
        const std::string_view first = rest_.substr(0, rest_.find_first_of(" \t\r\n,"));
        rest_ = trim(rest_.substr(first.size()));
        return first;
    }

    double length(const char* what, double low, double high, double radius) {
        std::string text(word());
        if (!rest_.empty() && rest_[0] >= 'A') text += word();
        const auto bare = parse_number(text);
        if (text.empty() || rest_.starts_with(','))
            throw InputError(fmt::format("it has no {}", what));
        const double radii =
            bare ? *bare : parse_number_for({.in_radii = true}, text, Units::si, radius);
        if (!(radii >= low && radii <= high))
            throw InputError(fmt::format("its {} is {:.4g} radii, and must be from {} to {}", what,
                                         radii, low, high));
        return radii;
    }

    double share() {
        const auto value = parse_number(word());
        if (!(value >= 0 && value <= 1) || rest_.starts_with(','))
            throw InputError("it needs a strength from 0 to 1");
        return *value;
    }

    Vec2 place() {
        const auto longitude = parse_number(word());
        const bool has_comma = rest_.starts_with(',');
        rest_ = trim(rest_.substr(has_comma ? 1 : 0));
        const Vec2 found(longitude.value_or(NAN), parse_number(word()).value_or(NAN));
        if (!has_comma || !is_place(found))
            throw InputError(
                "each of its places must be a longitude, a comma and a latitude from -90 to 90");
        return found;
    }

private:
    std::string_view rest_;
};

constexpr std::array stroke_examples{"raise 40km 500m",        "lower 40km 500m", "smooth 40km 0.8",
                                     "paint 40km #b5573a 0.8", "land 400km",      "sea 400km"};

}  // namespace

Names brush_tool_names() {
    return {"raise", "lower", "smooth", "paint", "land", "sea"};
}

Stroke parse_stroke(std::string_view text, double radius) {
    using enum BrushTool;
    static const Names tools = brush_tool_names();
    StrokeWords words(text);
    const std::string tool = ascii_lowercase(words.word());
    const auto number = static_cast<std::size_t>(std::ranges::find(tools, tool) - tools.begin());
    if (number == tools.size())
        throw InputError(
            fmt::format("a stroke cannot begin with {}; {}", quote(tool), suggest(tool, tools)));
    Stroke stroke{static_cast<BrushTool>(number)};
    try {
        stroke.size = words.length("size", least_feature_size, greatest_feature_size, radius);
        if (stroke.tool <= lower) stroke.strength = words.length("height", 0, 0.9, radius);
        if (stroke.tool == paint) {
            const auto color = parse_color(words.word());
            if (!color) throw InputError("it needs a color");
            stroke.color = *color;
        }
        if (stroke.tool == smooth || stroke.tool == paint) stroke.strength = words.share();
        do {
            stroke.places.push_back(words.place());
        } while (!words.is_empty());
    } catch (const InputError& error) {
        throw InputError(
            fmt::format("this stroke is wrong, since {}; write it as \"{} 10,20 11,20.5\"",
                        error.what(), stroke_examples.at(number)));
    }
    if (const auto fault = path_fault(stroke.places)) throw InputError(*fault);
    return stroke;
}

Vec2 rounded_place(const Vec2& place, double size) {
    const double per_degree = std::pow(10.0, std::max(std::ceil(-std::log10(size)), 1.0));
    return glm::round(place * per_degree) / per_degree + 0.0;
}

std::string stroke_text(const Stroke& stroke, double radius) {
    using enum BrushTool;
    const auto length = [&](double radii) {
        const double meters = radii * radius;
        return radius == 0     ? exact_digits(round_to_digits(radii, 3))
               : meters < 1000 ? exact_digits(round_to_digits(meters, 3)) + "m"
                               : exact_digits(round_to_digits(meters / 1000, 3)) + "km";
    };
    std::string text =
        brush_tool_names().at(static_cast<std::size_t>(stroke.tool)) + ' ' + length(stroke.size);
    if (stroke.tool <= lower) text += ' ' + length(stroke.strength);
    if (stroke.tool == paint) text += ' ' + to_hex(stroke.color);
    if (stroke.tool == smooth || stroke.tool == paint)
        text += ' ' + exact_digits(round_to_digits(stroke.strength, 2));
    for (const Vec2& exact : stroke.places) {
        const Vec2 place = rounded_place(exact, stroke.size);
        text += fmt::format(" {},{}", exact_digits(place.x), exact_digits(place.y));
    }
    return text;
}

std::optional<std::string> path_fault(const PlaceList& places) {
    for (std::size_t i = 1; i < places.size(); ++i) {
        const Vec2& from = places[i - 1];
        const Vec2& to = places[i];
        if (std::abs(from.y + to.y) < 0.01 &&
            length(direction_at(from.x, from.y) + direction_at(to.x, to.y)) < 1e-4)
            return fmt::format(
                "{},{} and {},{} are on opposite sides of the planet, so the way between them is "
                "not clear; add a place on that way",
                from.x, from.y, to.x, to.y);
    }
    return std::nullopt;
}

}  // namespace nebula
