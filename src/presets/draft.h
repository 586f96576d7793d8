#pragma once

#include <initializer_list>
#include <string_view>

#include "core/math/hash.h"
#include "presets/presets.h"

namespace nebula {

/// A planet that a preset is making, and the dice that it throws. Every number is rounded to what
/// a person would type, and every color to 8 bits, so that the file says exactly this.
class Draft {
public:
    Draft(std::string_view preset, std::int64_t seed, const Wishes& asked);

    double between(double low, double high);
    std::int64_t whole(std::int64_t low, std::int64_t high);
    bool chance(double probability) { return random_.uniform() < probability; }

    template <class Item>
    Item one_of(std::initializer_list<Item> items) {
        return *(items.begin() + random_.below(items.size()));
    }

    /// The wished-for share of sea, or else one between these.
    double sea_share(double low, double high);

    /// Gives the layer a seed of its own.
    Layer& add(Layer layer);

    /// Sets the last layer's ground level so that it is negative over this share of the surface.
    /// Returns where that level lies between its lowest (0) and highest (1), for curves.
    double sink(double share) { return sink(share, planet.layers.back()); }
    double sink(double share, Layer& layer) const;

    /// Chooses how this planet's colors will differ from a recipe's: by up to so many degrees of
    /// hue, and so large a share of saturation and brightness.
    void vary_colors(double hue, double saturation, double brightness);
    Color color(std::uint32_t hex) const;
    Gradient gradient(std::initializer_list<std::pair<double, std::uint32_t>> stops) const;

    PlanetSettings planet;
    const Wishes& wishes;

private:
    Random random_;
    Vec3 variation_{0, 1, 1};
};

/// Hue in degrees; saturation and value from 0 to 1.
Color hsv(double hue, double saturation, double value);

}  // namespace nebula
