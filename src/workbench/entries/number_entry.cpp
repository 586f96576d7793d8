#include "workbench/entries/number_entry.h"

#include <charconv>

#include "core/errors.h"
#include "core/text.h"

namespace nebula {
namespace {

std::int64_t typed_whole_number(std::string_view typed, const Field& field) {
    typed = trim(typed);
    std::int64_t whole = 0;
    const char* last = typed.data() + typed.size();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the end.
    const auto [end, error] = std::from_chars(typed.data(), last, whole);
    if (error == std::errc() && end == last) return whole;
    const double real = parse_number(typed).value_or(NAN);
    if (std::abs(real) < 1e15 && real == std::round(real)) return std::llround(real);
    throw InputError("choose " + describe_allowed(field));
}

/// From the field's own number to the one that its unit applies to.
double unit_scale_of(const NumberEntry& entry) {
    return entry.field.in_radii && !entry.unit.empty() ? entry.radius : 1;
}

}  // namespace

void NumberEntry::set_units(Units system_units) {
    units = system_units;
    if (units == Units::game && field.dimension != Dimension::angle) unit.clear();
}

Value NumberEntry::read(const std::string& typed) {
    std::string word = ascii_lowercase(trim(typed));
    if (std::ranges::count(field.choices, word) > 0) return word;
    try {
        Value value = field.type == FieldType::integer
                          ? Value(typed_whole_number(typed, field))
                          : parse_number_for(field, typed, units, radius, epoch);
        if (!accepts(field, value)) throw InputError("choose " + describe_allowed(field));
        unit = unit_in(typed);
        return value;
    } catch (const InputError& error) {
        throw InputError(quote(typed) + " will not do here; " + error.what());
    }
}

Value NumberEntry::slid_to(const SliderScale& scale, double share) const {
    double value = scale.value_at(share);
    const double factor = unit_scale_of(*this);
    if (!unit.empty())
        value = round_in_unit(value * factor, field.typed_dimension(), unit, 3) / factor;
    return field.type == FieldType::integer ? Value(std::int64_t{std::llround(value)}) : value;
}

double NumberEntry::number_of(const std::optional<Value>& value) const {
    if (value && std::holds_alternative<std::int64_t>(*value))
        return static_cast<double>(std::get<std::int64_t>(*value));
    return value && std::holds_alternative<double>(*value) ? std::get<double>(*value)
                                                           : std::max(field.range.low, 0.0);
}

std::string NumberEntry::text_of(const std::optional<Value>& value) const {
    if (!value) return "";
    if (const auto* word = std::get_if<std::string>(&*value)) return *word;
    if (const auto* whole = std::get_if<std::int64_t>(&*value)) return std::to_string(*whole);
    std::string text =
        format_in_unit(number_of(value) * unit_scale_of(*this),
                       unit.empty() ? field.dimension : field.typed_dimension(), units, unit);
    for (const auto& [padded, plain] :
         {std::pair<std::string_view, const char*>{"e+0", "e"}, {"e+", "e"}, {"e-0", "e-"}}) {
        if (const std::size_t at = text.find(padded); at != std::string::npos)
            text.replace(at, padded.size(), plain);
    }
    return text;
}

Field part_of_vector(Field field) {
    field.type = FieldType::number;
    field.or_vector = false;
    return field;
}

Field span_field() {
    return {.range = {0, 1e60, true}, .dimension = Dimension::time};
}

Field moment_field() {
    return {.dimension = Dimension::time, .is_moment = true};
}

}  // namespace nebula
