#include "editing/edits/written_units.h"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "core/text.h"
#include "document/settings_writer.h"
#include "document/written_text.h"

namespace nebula {
namespace {

double size_of_unit(const std::string& unit, Dimension dimension) {
    return parse_quantity("1 " + unit, dimension, Units::si);
}

std::string literal_in_unit(double value, Dimension dimension, const std::string& unit) {
    if (unit.empty()) return to_literal(value);
    const double size = size_of_unit(unit, dimension);
    // Dividing by the unit may miss the number that was typed by its last bit.
    int digits = 1;
    while (digits < 17 && round_in_unit(value, dimension, unit, digits) != value) ++digits;
    return quote(exact_digits(round_to_digits(value / size, digits)) + ' ' + unit);
}

/// One for a number, three for a vector, and none for any other TOML.
std::vector<double> bare_numbers(std::string_view literal) {
    if (literal.starts_with('[')) literal = literal.substr(1, literal.size() - 2);
    std::vector<double> numbers;
    for (const auto part : std::views::split(literal, ',')) {
        const auto number = parse_number(trim({part.begin(), part.end()}));
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

/// The meters that 1 stands for, in a field of a planet's radii. Otherwise it is 1.
double scale_of(const Field& field, const OpenFile& file) {
    return field.in_radii && !file.is_system() ? file.planet().radius : 1;
}

void keep_units_of(const OpenFile& file, Edit& edit, int rounded_digits) {
    std::vector<double> numbers = bare_numbers(edit.literal.value_or(""));
    if (numbers.size() != 1 && numbers.size() != 3) return;
    const KeyPath table(edit.path.begin(), edit.path.end() - 1);
    const auto place = file.place().find(table);
    const Field* field = place ? place->table->field(edit.path.back()) : nullptr;
    if (field == nullptr) return;
    UnitNames names = written_units(file.document, edit.path);
    for (const std::string& other : edit.replaces) {
        if (file.document.has(extended(table, other)) &&
            place->table->field(other)->dimension == field->dimension)
            names = written_units(file.document, extended(table, other));
    }
    const std::string named = std::ranges::max(names);
    if (named.empty()) return;
    if (field->in_radii) numbers[0] = round_to_digits(numbers[0] * scale_of(*field, file), 12);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        // A part that was 0 needed no unit.
        if (names[i].empty() && numbers[i] != 0) names[i] = named;
        // Rounding leaves the smaller parts of a vector a digit or two short.
        for (const int digits : {rounded_digits - 2, rounded_digits - 1, rounded_digits}) {
            if (digits <= 0 || round_to_digits(numbers[i], digits) != numbers[i]) continue;
            numbers[i] = round_in_unit(numbers[i], field->typed_dimension(), names[i], digits);
            break;
        }
    }
    edit.literal = literal_in_units(
        numbers.size() == 1 ? Value(numbers[0]) : Vec3(numbers[0], numbers[1], numbers[2]),
        field->typed_dimension(), names);
}

}  // namespace

std::string format_in_unit(double value, Dimension dimension, Units units,
                           const std::string& unit) {
    if (unit.empty() || (units == Units::game && dimension != Dimension::angle))
        return format_quantity(value, dimension, units);
    return fmt::format("{:.7g} {}", value / size_of_unit(unit, dimension), unit);
}

double round_in_unit(double value, Dimension dimension, const std::string& unit, int digits) {
    const double size = size_of_unit(unit, dimension);
    return round_to_digits(value / size, digits) * size;
}

std::string literal_in_units(const Value& value, Dimension dimension, const UnitNames& names) {
    const auto* vector = std::get_if<Vec3>(&value);
    if (vector == nullptr) return literal_in_unit(std::get<double>(value), dimension, names[0]);
    return fmt::format("[{}, {}, {}]", literal_in_unit(vector->x, dimension, names[0]),
                       literal_in_unit(vector->y, dimension, names[1]),
                       literal_in_unit(vector->z, dimension, names[2]));
}

UnitNames written_units(const Document& document, const KeyPath& key) {
    if (const auto text = written_text(document, key)) return {unit_in(*text)};
    UnitNames names;
    for (std::size_t i = 0; i < names.size(); ++i)
        names[i] = unit_in(written_text(document, extended(key, std::to_string(i))).value_or(""));
    return names;
}

void write_in_units(Revision& revision, const Address& key, const UnitNames& names) {
    const Document& document = revision.file(key.file).document;
    if (!document.has(key.path) || written_units(document, key.path) == names) return;
    const Place place = *revision.find(key.parent());
    Value value = *place.get(key.path.back());
    if (!std::holds_alternative<double>(value) && !std::holds_alternative<Vec3>(value)) return;
    const Field& field = *place.table->field(key.path.back());
    if (field.in_radii && !names[0].empty())
        value =
            round_to_digits(std::get<double>(value) * scale_of(field, revision.file(key.file)), 12);
    const std::string literal = literal_in_units(value, field.typed_dimension(), names);
    revision.edit(key.file, [&](Document& edited) { edited.apply({{key.path, literal}}); });
}

std::vector<Edit> keeping_units(const OpenFile& file, std::vector<Edit> edits, int rounded_digits) {
    for (Edit& edit : edits) keep_units_of(file, edit, rounded_digits);
    return edits;
}

}  // namespace nebula
