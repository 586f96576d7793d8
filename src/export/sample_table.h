#pragma once

#include <string>

#include "planet/planet.h"

namespace nebula {

enum class SampleColumn { water, slope, plate, biome, koppen, temperature, precipitation, monthly };

/// In that order.
std::vector<std::string> sample_column_names();

/// CSV for unit directions: x,y,z,ground,surface, where the last two are distances from the center,
/// and then those columns. Throws InputError if one needs a climate that the planet lacks.
std::string sample_table(const Planet& planet, std::span<const Vec3> directions,
                         std::span<const SampleColumn> columns = {});

}  // namespace nebula
