#include "planet/settings/geography_settings.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/fields/field_builder.h"

namespace nebula {
namespace {

constexpr double usual_lowest = -11000;
constexpr double usual_highest = 9000;

/// The Earth's mountains are 2% of this.
constexpr double smallest_true_radius = 450000;

}  // namespace

std::pair<double, double> GeographySettings::image_range() const {
    // Numbers beyond 0 to 1 are heights already.
    const bool in_meters = loaded_image && (loaded_image->lowest < 0 || loaded_image->highest > 1);
    return {lowest.value_or(in_meters ? 0 : usual_lowest),
            highest.value_or(in_meters ? 1 : usual_highest)};
}

const Table& geography_table() {
    using G = GeographySettings;
    const char* generated = "there is no image";
    const auto is_generated = [](const G& g) { return !g.image; };
    const auto has_image = [](const G& g) { return g.image.has_value(); };
    static const Table table = spelled_out(make_table<G>(
        "Continents, mountain chains, valleys, rivers and lakes, from moving plates or from your "
        "own height map.",
        {
            field("land", &G::land, "The share of the surface that is land. The Earth's is 0.29.")
                .range(0, 1)
                .slider(0.05, 0.95)
                .when(generated, is_generated),
            field("continents", &G::continents,
                  "How many continents the land is divided into. Neighbors may touch.")
                .range(1, 20)
                .slider(1, 12)
                .when(generated, is_generated),
            field("mountains", &G::mountains,
                  "How high the mountain chains are. 1 is like the Earth, and 0 leaves only hills.")
                .range(0, 4)
                .slider(0, 2)
                .when(generated, is_generated),
            field("age", &G::age,
                  "A young world (0) has high, sharp ranges and many lakes. An old one (1) is worn "
                  "down.")
                .range(0, 1)
                .when(generated, is_generated),
            field("rivers", &G::rivers,
                  "How many valleys hold a river, from none (0) to nearly all (1).")
                .range(0, 1),
            field("rain", &G::rain,
                  "Multiplies the rain that feeds rivers and lakes. With 0, the valleys are "
                  "ancient and dry.")
                .range(0, 10)
                .slider(0, 2),
            field("river_width", &G::river_width, "Multiplies the width of every river.")
                .range(0.1, 100)
                .slider(0.1, 20)
                .rare(),
            field("plates", &G::plates,
                  "How many plates the crust is broken into. More give more mountain chains and "
                  "island arcs.")
                .range(2, 60)
                .slider(2, 40)
                .when(generated, is_generated),
            field("seed", &G::seed, "Picks the geography, together with the planet's seed.")
                .range(0)
                .rare(),
            field("sea", &G::sea,
                  "Whether there is a sea at height 0. An [ocean] table sets another level, either "
                  "way.")
                .rare(),
            field("erosion", &G::erosion,
                  "How deeply valleys are carved; past 1, plains too. The default is 1, or 0 with "
                  "an image, which keeps its heights.")
                .range(0, 2),
            field("image", &G::image,
                  "Your own height map, in place of plates: north up, and longitude -180 at the "
                  "left edge.")
                .path(),
            field(
                "lowest", &G::lowest,
                "The height of the image's black, in meters above the sea. The default is -11000.")
                .range(-1e5, 1e5)
                .slider(-12000, 0)
                .unit(Dimension::length)
                .when("there is an image", has_image),
            field("highest", &G::highest,
                  "The height of the image's white, in meters above the sea. The default is 9000.")
                .range(-1e5, 1e5)
                .slider(0, 12000)
                .unit(Dimension::length)
                .when("there is an image", has_image),
            field("resolution", &G::resolution,
                  "Rivers are routed over 6 times this squared places. Less gives fewer, larger "
                  "valleys, and is quicker.")
                .range(16, 1024)
                .slider(16, 512)
                .rare(),
        }));
    return table;
}

void check_geography(const GeographySettings& geography, std::vector<Conflict>& conflicts) {
    if (!geography.image) return;
    const auto [low, high] = geography.image_range();
    if (low >= high)
        conflicts.push_back(
            {{"geography", geography.lowest ? "lowest" : "highest"},
             "the image's black must be lower than its white; choose a lowest below the highest"});
    const Bitmap* image = geography.loaded_image.get();
    if (image == nullptr) return;
    if (image->width < 4 || image->height < 2 || image->width < image->height ||
        image->width > 4 * image->height)
        conflicts.push_back({{"geography", "image"},
                             fmt::format("this image is {}x{}, which is no map of a whole planet; "
                                         "choose one that is about twice as wide as it is high",
                                         image->width, image->height)});
    const double farthest = std::max(std::abs(std::lerp(low, high, image->lowest)),
                                     std::abs(std::lerp(low, high, image->highest)));
    if (farthest > 1.0001e5)
        conflicts.push_back(
            {{"geography", "image"},
             fmt::format("this image's numbers run from {:.6g} to {:.6g}, which puts its ground "
                         "{:.3g} m from the sea; if they are meters, leave out lowest and highest, "
                         "and mark gaps as NaN",
                         image->lowest, image->highest, farthest)});
}

WorldScale::WorldScale(double radius)
    : height_radius(std::max(radius, smallest_true_radius)),
      river_widening(std::lerp(earth_radius / smallest_true_radius, 1.0,
                               ramp(0.2 * smallest_true_radius, smallest_true_radius, radius))),
      area_ratio(
          radius < smallest_true_radius ? 1 : (radius / earth_radius) * (radius / earth_radius)) {}

}  // namespace nebula
