#include "cli/arguments/flag_values.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "core/fields/typed_places.h"
#include "core/text.h"
#include "simulation/model/center.h"

namespace nebula::cli {
namespace {

/// Puts the flag and its text in front of what `read` refuses.
template <class Read>
auto read_flag(const char* flag, const std::string& text, const Read& read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError(fmt::format("{} is {}; {}", flag, quote(text), error.what()));
    }
}

}  // namespace

std::vector<Assignment> assignments_of(const Arguments& arguments) {
    std::vector<Assignment> all;
    all.reserve(arguments.assignments.size());
    for (const std::string& text : arguments.assignments) all.push_back({text, "--set " + text});
    const auto add = [&](const std::string& key, const OptionalText& value) {
        if (value)
            all.push_back(
                {fmt::format("system.{}={}", key, *value), fmt::format("--{} {}", key, *value)});
    };
    add("integrator", arguments.integrator);
    add("step", arguments.step);
    if (arguments.relativity) all.push_back({"system.relativity=true", "--relativity"});
    return all;
}

std::string flag_for(std::string key) {
    std::ranges::replace(key, '_', '-');
    return "--" + key;
}

std::int64_t whole_number(const char* flag, const std::string& text, std::int64_t low,
                          std::int64_t high) {
    const std::string_view digits = trim(text);
    std::int64_t value = 0;
    const char* const last = digits.data() + digits.size();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the end.
    const auto [end, error] = std::from_chars(digits.data(), last, value);
    if (error == std::errc() && end == last && value >= low && value <= high) return value;
    throw InputError(
        fmt::format("{} is {}; choose a whole number from {} to {}", flag, quote(text), low, high));
}

double number_between(const char* flag, const std::string& text, double low, double high) {
    const double value = parse_number(trim(text)).value_or(NAN);
    if (value >= low && value <= high) return value;
    throw InputError(
        fmt::format("{} is {}; choose a number from {:g} to {:g}", flag, quote(text), low, high));
}

Shard shard_of(const OptionalText& text) {
    if (!text) return {};
    const std::size_t slash = text->find('/');
    if (slash == text->npos)
        throw InputError(
            fmt::format("--shard is {}; write it as 2/8, counting from 1", quote(*text)));
    const std::int64_t of = whole_number("N in --shard K/N", text->substr(slash + 1), 1, 1000000);
    return {
        static_cast<std::size_t>(whole_number("K in --shard K/N", text->substr(0, slash), 1, of)),
        static_cast<std::size_t>(of)};
}

std::size_t choice(const char* flag, const std::string& text,
                   const std::vector<std::string>& words) {
    const auto found = std::ranges::find(words, ascii_lowercase(trim(text)));
    if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
    throw InputError(fmt::format("{} has {}; {}", flag, quote(text), suggest(text, words)));
}

std::optional<Vec3> direction_if(const char* flag, const OptionalText& text) {
    if (!text) return std::nullopt;
    return read_flag(flag, *text, [&] { return parse_direction(*text); });
}

std::optional<Region> region_of(const Arguments& arguments, double radius) {
    if (arguments.region.has_value() != arguments.extent.has_value())
        throw InputError(
            "a region needs its center and its size, as in --region 12,45 --extent 500km");
    if (!arguments.region) return std::nullopt;
    const Region region{
        *direction_if("--region", arguments.region),
        quantity("--extent", *arguments.extent, Dimension::length, Units::si) / radius};
    // Single precision can tell nothing apart in less.
    constexpr double shortest = 1e-5;
    if (region.side >= shortest * (1 - limit_slack) &&
        region.side <= Region::longest_side * (1 + limit_slack))
        return region;
    throw InputError(fmt::format(
        "--extent is {}; for a planet of this size choose from {} to {}", quote(*arguments.extent),
        limit_as_typed(shortest * radius, Bound::lower, *arguments.extent, Dimension::length),
        limit_as_typed(Region::longest_side * radius, Bound::upper, *arguments.extent,
                       Dimension::length)));
}

double quantity(const char* flag, const std::string& text, Dimension dimension, Units units) {
    return read_flag(flag, text, [&] { return parse_quantity(text, dimension, units); });
}

Value value_of(const Field& field, const std::string& text, const System& system) {
    const std::string flag = flag_for(field.key);
    if (field.type == FieldType::choice)
        return field.choices[choice(flag.c_str(), text, field.choices)];
    if (field.type == FieldType::integer)
        return whole_number(flag.c_str(), text, std::llround(field.range.low),
                            std::llround(field.range.high));
    const double number = field.is_moment
                              ? moment_value(flag.c_str(), text, system)
                              : quantity(flag.c_str(), text, field.dimension, system.units);
    if (!accepts(field, number))
        throw InputError(
            fmt::format("{} is {}; choose {}", flag, quote(text), describe_allowed(field)));
    return number;
}

double moment_value(const char* flag, const std::string& text, const System& system) {
    return read_flag(flag, text, [&] { return parse_moment(text, system.units, system.epoch); });
}

std::size_t body_named(const char* flag, const std::string& name, const System& system) {
    try {
        return find_body(system, name);
    } catch (const InputError& error) {
        throw InputError({flag}, error.what());
    }
}

Center center_named(const char* flag, const std::string& names, const System& system) {
    Names known;
    for (const Body& body : system.bodies) known.push_back(body.name);
    try {
        return find_center(system, split_names(names, known));
    } catch (const InputError& error) {
        throw InputError({flag}, error.what());
    }
}

}  // namespace nebula::cli
