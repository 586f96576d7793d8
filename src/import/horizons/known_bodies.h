#pragma once

#include <optional>
#include <string_view>

namespace nebula {

/// A body of the solar system, by the number that JPL gives it: 10 is the Sun, 399 the Earth, 301
/// the Moon, and 3 the center of mass of those two.
struct KnownBody {
    int id = 0;
    std::string_view name;
    double gm = 0;      ///< In km^3/s^2.
    double radius = 0;  ///< The mean, in km.
};

inline constexpr int sun_id = 10;

/// The Sun, the planets, Pluto, their larger moons, and each planet's whole system.
std::optional<KnownBody> known_body(int id);

}  // namespace nebula
