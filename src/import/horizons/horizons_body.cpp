#include "import/horizons/horizons_body.h"

#include <charconv>
#include <cmath>
#include <vector>

#include "core/fields/typed_units.h"
#include "core/math/portable_math.h"
#include "core/read_double.h"
#include "core/text.h"

namespace nebula {
namespace {

/// "label unit = value". The lines are typed by hand, with two or three of these on each.
struct Datum {
    std::string unit;
    std::string_view value;  ///< And the rest of the line.
};

/// A label that must `lead` its entry tells "Radius" from "Core radius".
std::vector<Datum> data_labeled(std::span<const std::string_view> lines, std::string_view label,
                                bool leads) {
    std::vector<Datum> found;
    for (const std::string_view line : lines) {
        const std::string lower = ascii_lowercase(line);
        for (std::size_t at = 0; (at = lower.find(label, at)) != lower.npos; ++at) {
            const std::size_t equals = lower.find('=', at);
            if (equals == lower.npos) break;
            const std::string_view before = std::string_view(lower).substr(0, at);
            const bool follows_word = !trim(before).empty() && !before.ends_with("  ") &&
                                      trim(before).back() >= 'a' && trim(before).back() <= 'z';
            if (leads && follows_word) continue;
            std::string unit = lower.substr(at + label.size(), equals - at - label.size());
            for (const std::string_view remark : {"(planet)", "(iau)", ",mean"}) {
                if (const std::size_t place = unit.find(remark); place != unit.npos)
                    unit.erase(place, remark.size());
            }
            found.push_back({std::string(trim(unit)), line.substr(equals + 1)});
        }
    }
    return found;
}

/// Reads "~1988500", "5.97219+-0.0006" or "1.08 (10^-4)".
std::optional<double> amount_in(std::string_view text) {
    text = trim(text);
    if (text.starts_with('~')) text.remove_prefix(1);
    const auto number = take_number(text);
    if (!(number > 0)) return std::nullopt;
    text = trim(text);
    if (!text.starts_with("(10^")) return number;
    text.remove_prefix(4);
    const auto power = take_number(text);
    const auto factor = power ? parse_number("1e" + exact_digits(*power)) : std::nullopt;
    return factor ? std::optional(*number * *factor) : std::nullopt;
}

std::optional<double> gm_in(std::span<const std::string_view> lines) {
    for (const Datum& datum : data_labeled(lines, "gm", false)) {
        const auto size = unit_size(datum.unit, Dimension::gm);
        if (const auto amount = amount_in(datum.value); amount && size) return *amount * *size;
    }
    // Asteroids and comets have theirs with no unit.
    for (std::string_view line : lines) {
        line = trim(line);
        if (!line.starts_with("GM=")) continue;
        if (const auto amount = amount_in(line.substr(3))) return *amount * 1e9;
    }
    for (const Datum& datum : data_labeled(lines, "mass", true)) {
        const auto size = unit_size(datum.unit, Dimension::mass);
        if (const auto amount = amount_in(datum.value); amount && size)
            return *amount * *size * si::gravitational_constant;
    }
    return std::nullopt;
}

std::optional<double> radius_in(std::span<const std::string_view> lines) {
    for (const auto& [label, leads] :
         {std::pair{"mean radius", false}, {"radius", true}, {" rad", true}}) {
        for (const Datum& datum : data_labeled(lines, label, leads)) {
            if (!datum.unit.empty() && unit_size(datum.unit, Dimension::length) != 1e3) continue;
            if (const auto radius = mean_radius_in(datum.value)) return radius;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<double> take_number(std::string_view& text) {
    std::string_view rest = trim(text);
    if (rest.starts_with('+')) rest.remove_prefix(1);
    double value = 0;
    const auto [end, error] = read_double(rest, value);
    if (error != std::errc() || !std::isfinite(value)) return std::nullopt;
    text = rest.substr(static_cast<std::size_t>(end - rest.data()));
    return value;
}

std::optional<double> mean_radius_in(std::string_view text) {
    double product = 1;
    int axes = 0;
    for (text = trim(text); axes < 3; text.remove_prefix(1)) {
        if (text.starts_with('~')) text.remove_prefix(1);
        const auto axis = take_number(text);
        if (!(axis > 0 && axis < 1e9)) break;
        product *= *axis;
        ++axes;
        text = trim(text);
        if (!text.starts_with('x') && !text.starts_with(',')) break;
    }
    if (axes == 0) return std::nullopt;
    return 1e3 * (axes == 1 ? product : round_to_digits(portable::root(product, axes), 6));
}

HorizonsBody horizons_body_titled(std::string_view title) {
    HorizonsBody body{.title = std::string(title)};
    const std::size_t last = title.rfind('(');
    if (last != title.npos && title.ends_with(')')) {
        int id = 0;
        const auto [end, error] = std::from_chars(&title[last + 1], &title.back(), id);
        if (error == std::errc() && end == &title.back()) body.id = id;
    }
    std::string_view name = trim(title.substr(0, title.find('(')));
    // An asteroid's number comes before its name. One with no name goes by its designation.
    const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    if (!body.id && last != title.npos && name.substr(digits).starts_with(' '))
        name = trim(name.substr(digits));
    if ((name.empty() || digits == name.size()) && last != title.npos && !body.id)
        name = title.substr(last + 1, title.find(')', last) - last - 1);
    body.name = trim(name).empty() ? title : name;
    return body;
}

void read_physical_data(std::span<const std::string_view> lines, HorizonsBody& body) {
    body.gm = gm_in(lines);
    body.radius = radius_in(lines);
}

}  // namespace nebula
