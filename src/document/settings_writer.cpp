#include "document/settings_writer.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/text.h"

namespace nebula {

namespace {

std::string literal(bool value) {
    return value ? "true" : "false";
}
std::string literal(std::int64_t value) {
    return std::to_string(value);
}
std::string literal(const std::string& value) {
    return quote(value);
}
std::string literal(const Color& value) {
    return quote(to_hex(value));
}

/// "-0" would be read as the integer 0.
std::string literal(double value) {
    return value == 0 && std::signbit(value) ? "-0.0" : exact_digits(value);
}

std::string literal(const Vec3& value) {
    return fmt::format("[{}, {}, {}]", literal(value.x), literal(value.y), literal(value.z));
}

std::string literal(const Gradient& value) {
    std::string text = "[\n";
    for (const GradientStop& stop : value) {
        text += fmt::format("    [{}, {}],\n", literal(stop.position), literal(stop.color));
    }
    return text + "]";
}

std::string literal(const Vec2& value) {
    return fmt::format("[{}, {}]", literal(value.x), literal(value.y));
}

std::string literal(const Curve& value) {
    std::string text;
    for (const Vec2& point : value) text += (text.empty() ? "" : ", ") + literal(point);
    return '[' + text + ']';
}

std::string literal(Names names) {
    for (std::string& name : names) name = quote(name);
    return names.size() == 1 ? names.front() : fmt::format("[{}]", fmt::join(names, ", "));
}

std::string lines_literal(const Names& lines) {
    std::string text = "[\n";
    for (const std::string& line : lines) text += "    " + quote(line) + ",\n";
    return text + ']';
}

/// Nothing for a field that a new file leaves out. With a `radius`, lengths may get units.
std::optional<std::string> assignment(const Table& table, const Field& field, const void* settings,
                                      double radius = 0) {
    const auto value = field.get(settings);
    const bool spelled =
        table.writes_defaults && !field.rare && (!field.applies || field.applies(settings));
    if (!value || (value == field.get(table.defaults) && !spelled && !field.required))
        return std::nullopt;
    return field.key + " = " +
           (field.in_radii && radius > 0 ? length_literal(std::get<double>(*value), radius)
                                         : to_literal(field, *value));
}

void write_fields(const Table& table, const void* settings, double radius,
                  std::set<const Field*>& explained, std::string& text) {
    for (const Field& field : table.fields) {
        auto lines = assignment(table, field, settings, radius);
        if (!lines) continue;
        if (explained.insert(&field).second) {
            const std::size_t end = std::min(lines->find('\n'), lines->size());
            lines->insert(end, std::string(end < 24 ? 26 - end : 2, ' ') + "# " + field.help);
        }
        text += *lines + '\n';
    }
}

void write_table(const Table& table, const void* settings, double radius, const std::string& prefix,
                 std::set<const Field*>& explained, std::string& text) {
    write_fields(table, settings, radius, explained, text);
    for (const Section& section : table.sections) {
        for (const void* item : section.items(settings)) {
            if (section.table->written_inline) {
                text += fmt::format("{} = {}\n", section.key, inline_table(*section.table, item));
                continue;
            }
            const std::string name = prefix + section.key;
            text += section.repeated ? "\n[[" + name + "]]\n" : "\n[" + name + "]\n";
            write_table(*section.table, item, radius, name + '.', explained, text);
        }
    }
}

}  // namespace

std::string to_literal(const Value& value) {
    return std::visit([](const auto& held) { return literal(held); }, value);
}

std::string length_literal(double radii, double radius) {
    const double meters = round_to_digits(radii * radius, 3);
    const bool in_km = std::abs(meters) >= 1000;
    const double number = in_km ? round_to_digits(meters / 1000, 3) : meters;
    if (radii == 0 || number * (in_km ? 1000 : 1) / radius != radii) return literal(radii);
    return quote(exact_digits(number) + (in_km ? " km" : " m"));
}

std::string inline_table(const Table& table, const void* settings) {
    return fmt::format("{{ {} }}", fmt::join(key_lines(table, settings), ", "));
}

std::string to_literal(const Field& field, const Value& value) {
    return field.type == FieldType::lines ? lines_literal(std::get<Names>(value))
                                          : to_literal(value);
}

std::string write_settings(const Table& table, const void* settings) {
    std::set<const Field*> explained;
    std::string text;
    write_table(table, settings,
                table.radius_for_units != nullptr ? table.radius_for_units(settings) : 0, "",
                explained, text);
    return text;
}

std::vector<std::string> key_lines(const Table& table, const void* settings, double radius) {
    std::vector<std::string> parts;
    for (const Field& field : table.fields) {
        if (const auto part = assignment(table, field, settings, radius)) parts.push_back(*part);
    }
    for (const Section& section : table.sections) {
        if (!section.table->written_inline) continue;
        for (const void* item : section.items(settings))
            parts.push_back(
                fmt::format("{} = {}", section.key, inline_table(*section.table, item)));
    }
    return parts;
}

}  // namespace nebula
