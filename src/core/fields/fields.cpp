#include "core/fields/fields.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/fields/typed_units.h"
#include "core/text.h"

namespace nebula {
namespace {

bool contains(const Range& range, double value) {
    const bool above = range.excludes_low ? value > range.low : value >= range.low;
    return std::isfinite(value) && above && value <= range.high;
}

std::string describe_range(const Range& range) {
    const bool has_high = std::isfinite(range.high);
    if (!std::isfinite(range.low)) return "";
    if (range.excludes_low) {
        return fmt::format(" above {}{}", range.low,
                           has_high ? fmt::format(", up to {}", range.high) : "");
    }
    return has_high ? fmt::format(" from {} to {}", range.low, range.high)
                    : fmt::format(" of {} or more", range.low);
}

bool is_gradient(const Gradient& gradient) {
    return !gradient.empty() && std::ranges::is_sorted(gradient, {}, &GradientStop::position) &&
           std::ranges::all_of(
               gradient, [](const GradientStop& stop) { return contains({0, 1}, stop.position); });
}

bool is_curve(const Curve& curve) {
    for (std::size_t i = 0; i < curve.size(); ++i) {
        if (!contains({0, 1}, curve[i].x) || !contains({-100, 100}, curve[i].y) ||
            (i > 0 && curve[i].x < curve[i - 1].x + 1e-9))
            return false;
    }
    return curve.size() >= 2 && curve.front().x == 0 && curve.back().x == 1;
}

bool are_names(Names names) {
    std::ranges::sort(names);
    return !names.empty() && std::ranges::adjacent_find(names) == names.end() &&
           std::ranges::none_of(names, [](const std::string& name) { return trim(name).empty(); });
}

template <class Item>
const Item* find_key(const std::vector<Item>& items, std::string_view key) {
    const auto found = std::ranges::find(items, key, &Item::key);
    return found == items.end() ? nullptr : &*found;
}

}  // namespace

const Field* Table::field(std::string_view key) const {
    return find_key(fields, key);
}

const Section* Table::section(std::string_view key) const {
    return find_key(sections, key);
}

std::vector<std::string> Table::keys() const {
    std::vector<std::string> all;
    all.reserve(fields.size() + sections.size());
    for (const Field& item : fields) all.push_back(item.key);
    for (const Section& item : sections) all.push_back(item.key);
    return all;
}

KeyPath extended(KeyPath path, const std::string& key) {
    path.push_back(key);
    return path;
}

KeyPath item_path(const KeyPath& parent, const Section& section, std::size_t index) {
    const KeyPath path = extended(parent, section.key);
    return section.repeated ? extended(path, std::to_string(index)) : path;
}

bool same_settings(const Table& table, const void* a, const void* b) {
    return std::ranges::all_of(table.fields,
                               [&](const Field& field) { return field.get(a) == field.get(b); }) &&
           std::ranges::all_of(table.sections, [&](const Section& section) {
               return same_settings(section, a, b);
           });
}

bool same_settings(const Section& section, const void* a, const void* b) {
    return std::ranges::equal(section.items(a), section.items(b),
                              [&](const void* first, const void* second) {
                                  return same_settings(*section.table, first, second);
                              });
}

double parse_number_for(const Field& field, std::string_view text, Units units, double radius,
                        const Epoch& epoch) {
    if (field.is_moment) return parse_moment(text, units, epoch);
    if (!field.in_radii || unit_in(text).empty())
        return parse_quantity(text, field.dimension, units);
    if (!(radius > 0))
        throw InputError(
            "a unit needs a radius under [planet]; give one, or write a fraction of it");
    return parse_quantity(text, Dimension::length, Units::si) / radius;
}

std::string describe_allowed(const Field& field) {
    switch (field.type) {
        case FieldType::boolean:
            return "true or false";
        case FieldType::integer:
            if (!std::isfinite(field.range.high))
                return fmt::format("a whole number from {} to 2^63 - 1", field.range.low);
            return "a whole number" + describe_range(field.range);
        case FieldType::number:
            if (field.or_vector) return "a number, or three as [x, y, z]";
            if (!field.choices.empty()) return "a number, " + list_of(field.choices);
            return std::isfinite(field.range.low) ? "a number" + describe_range(field.range)
                                                  : "a finite number";
        case FieldType::vector:
            return "three numbers" + describe_range(field.range) + ", as [x, y, z]";
        case FieldType::text:
            return "some text in quotes";
        case FieldType::path:
            return "a file's path in quotes";
        case FieldType::choice:
            return list_of(field.choices);
        case FieldType::color:
            return "a color such as \"#4f9dde\"";
        case FieldType::gradient:
            return "a color, a list of colors, or stops that rise from 0 to 1, as "
                   "[[0, \"#203050\"], [1, \"#ffffff\"]]";
        case FieldType::curve:
            return "two or more points whose x rises from 0 to 1, as [[0, 0], [0.5, 0.2], [1, 1]]";
        case FieldType::names:
            return "a name in quotes, or different names as [\"A\", \"B\"]";
        case FieldType::place:
            return "a longitude and then a latitude from -90 to 90, in degrees, as [-134, 18.6]";
        case FieldType::places:
            return "places, each a longitude and then a latitude from -90 to 90, as [[-95, -7], "
                   "[-40, -14]]";
        case FieldType::lines:
            return "a list of texts in quotes";
    }
    return {};
}

bool is_place(const Vec2& place) {
    return contains({-360, 360}, place.x) && contains({-90, 90}, place.y);
}

bool accepts(const Field& field, const Value& value) {
    const bool is_other = field.type == FieldType::number && !std::holds_alternative<double>(value);
    switch (!is_other ? field.type : field.or_vector ? FieldType::vector : FieldType::choice) {
        case FieldType::integer:
            return contains(field.range, static_cast<double>(std::get<std::int64_t>(value)));
        case FieldType::number:
            return contains(field.range, std::get<double>(value));
        case FieldType::vector: {
            const Vec3& v = std::get<Vec3>(value);
            return contains(field.range, v.x) && contains(field.range, v.y) &&
                   contains(field.range, v.z);
        }
        case FieldType::text:
        case FieldType::path:
            return !trim(std::get<std::string>(value)).empty();
        case FieldType::choice:
            return std::ranges::count(field.choices, std::get<std::string>(value)) > 0;
        case FieldType::gradient:
            return is_gradient(std::get<Gradient>(value));
        case FieldType::curve:
            return is_curve(std::get<Curve>(value));
        case FieldType::names:
            return are_names(std::get<Names>(value));
        case FieldType::place:
            return is_place(std::get<Vec2>(value));
        case FieldType::places:
            return !std::get<Curve>(value).empty() &&
                   std::ranges::all_of(std::get<Curve>(value), is_place);
        case FieldType::boolean:
        case FieldType::color:
        case FieldType::lines:
            break;
    }
    return true;
}

}  // namespace nebula
