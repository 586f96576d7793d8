#pragma once

#include <cstdint>

#include <string>
#include <vector>

#include "bake/maps/map_layouts.h"
#include "cli/commands.h"
#include "core/fields/typed_units.h"
#include "core/text.h"
#include "scene/scene.h"

/// Reading and checking what flags were given. Each function throws InputError, naming the flag.
namespace nebula::cli {

/// Those of --set, then those that other flags stand for.
std::vector<Assignment> assignments_of(const Arguments& arguments);

/// "texture_size" gives "--texture-size".
std::string flag_for(std::string key);

std::int64_t whole_number(const char* flag, const std::string& text, std::int64_t low,
                          std::int64_t high);

double number_between(const char* flag, const std::string& text, double low, double high);

struct Shard {
    std::size_t number = 1;
    std::size_t of = 1;
};

Shard shard_of(const OptionalText& text);

/// Which of the words it is, in any case of letters.
std::size_t choice(const char* flag, const std::string& text,
                   const std::vector<std::string>& words);

/// Each of them once, in the order given.
template <class Kind>
std::vector<Kind> choices(const char* flag, const std::vector<std::string>& texts,
                          const std::vector<std::string>& words) {
    std::vector<Kind> kinds;
    for (const std::string& text : texts) {
        const auto kind = static_cast<Kind>(choice(flag, std::string(trim(text)), words));
        if (std::ranges::count(kinds, kind) == 0) kinds.push_back(kind);
    }
    return kinds;
}

/// From LON,LAT in degrees, or X,Y,Z.
std::optional<Vec3> direction_if(const char* flag, const OptionalText& text);

/// Of --region and --extent, on a planet of this radius in meters.
std::optional<Region> region_of(const Arguments& arguments, double radius);

double quantity(const char* flag, const std::string& text, Dimension dimension, Units units);

inline double time_value(const char* flag, const std::string& text, Units units) {
    return quantity(flag, text, Dimension::time, units);
}

/// A time on the system's clock, which may be a date.
double moment_value(const char* flag, const std::string& text, const System& system);

/// Of the flag that stands for a choice, a whole number or a quantity of a field table.
Value value_of(const Field& field, const std::string& text, const System& system);

/// Runs `work`, and tells a limit that it reports in the unit of the quantity `typed`.
template <class Work>
auto with_limits_as_typed(const std::string& typed, const Work& work) {
    try {
        return work();
    } catch (const PastLimit& refusal) {
        throw refusal.as_typed(typed);
    }
}

std::size_t body_named(const char* flag, const std::string& name, const System& system);

/// A body, or with commas between their names the center of mass of several.
Center center_named(const char* flag, const std::string& names, const System& system);

}  // namespace nebula::cli
