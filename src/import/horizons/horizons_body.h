#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

/// What the header of a JPL Horizons table says of a body.
namespace nebula {

struct HorizonsBody {
    std::string title;      ///< In full: "1 Ceres (A801 AA)" or "Moon (301)".
    std::string name;       ///< "Ceres" or "Moon".
    std::optional<int> id;  ///< As in known_bodies.h. Spacecraft have negative ones.
    std::optional<double> gm;
    std::optional<double> radius;
};

HorizonsBody horizons_body_titled(std::string_view title);

/// Fills in the GM and the radius from the lines of physical data, as far as they give them.
void read_physical_data(std::span<const std::string_view> lines, HorizonsBody& body);

/// In meters, from the kilometers of "6378.1 x 6378.1 x 6356.8 km" or "1821.5 +- 0.5".
std::optional<double> mean_radius_in(std::string_view text);

/// Takes the number, if there is one, off the front of the text, with the spaces before it.
std::optional<double> take_number(std::string_view& text);

}  // namespace nebula
