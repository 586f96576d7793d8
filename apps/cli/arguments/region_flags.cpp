#include "cli/arguments/region_flags.h"

#include "cli/arguments/flag_values.h"
#include "core/math/places.h"

namespace nebula::cli {

std::optional<RegionOptions> region_options(const Arguments& arguments, double radius) {
    const std::optional<Region> region = region_of(arguments, radius);
    RegionOptions options;
    for (const auto& [key, text] : arguments.walk) {
        if (!text) continue;
        const std::string flag = flag_for(key);
        if (!region) throw InputError(flag + " is for a region; add --region LON,LAT --extent 2km");
        const Field& field = *region_table().field(key);
        field.set(&options, field.type == FieldType::place
                                ? place_of_direction(*direction_if(flag.c_str(), text))
                                : value_of(field, *text, {.units = Units::si}));
    }
    if (!region) return std::nullopt;
    options.center = place_of_direction(region->center);
    options.extent = quantity("--extent", *arguments.extent, Dimension::length, Units::si);
    return options;
}

}  // namespace nebula::cli
