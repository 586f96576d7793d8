#include "core/fields/typed_places.h"

#include <ranges>

#include "core/errors.h"
#include "core/math/places.h"
#include "core/text.h"

namespace nebula {

Vec3 parse_direction(std::string_view text) {
    std::vector<double> numbers;
    for (const auto part : std::views::split(text, ','))
        numbers.push_back(parse_number(trim({part.begin(), part.end()})).value_or(NAN));
    if (numbers.size() == 2 && std::isfinite(numbers[0]) && std::abs(numbers[1]) <= 90)
        return direction_at(numbers[0], numbers[1]);
    if (numbers.size() == 3) {
        const Vec3 direction = normalize(Vec3(numbers[0], numbers[1], numbers[2]));
        if (std::abs(length(direction) - 1) < 1e-6) return direction;
    }
    throw InputError(
        "give a longitude and a latitude (-90 to 90) in degrees, as 120,-15, or a direction x,y,z "
        "that is not all zeros");
}

}  // namespace nebula
