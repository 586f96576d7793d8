#include <array>

#include "core/text.h"
#include "presets/recipes.h"

namespace nebula {

void make_gas_giant(Draft& d) {
    struct Scheme {
        std::array<std::uint32_t, 5> bands;
        std::uint32_t storm;
    };
    const Scheme scheme =
        d.one_of<Scheme>({{{0x3f4358, 0x8a4a34, 0xc27d45, 0xd2b48c, 0xe2ddd2}, 0xb4482a},
                          {{0x44566a, 0x8c6f48, 0xc4944c, 0xd6bc84, 0xe0d8bc}, 0xb86f38},
                          {{0x222858, 0x2c4a90, 0x4478b0, 0x74aac8, 0xcde4ea}, 0x181e5c},
                          {{0x1c3a66, 0x1f7484, 0x4aa79c, 0x9ccbae, 0xe0e4cc}, 0x1d4a72},
                          {{0x35295e, 0x7d4273, 0xc2665c, 0xdc9c62, 0xe2d6cc}, 0xc4502e},
                          {{0x3a2a3e, 0x7c3c36, 0xb0663e, 0xcfa06c, 0xe2d4b8}, 0x5c1a1c},
                          {{0x24364e, 0x4f7484, 0xa88c72, 0xcc9a62, 0xe2dcd0}, 0xad5434}});
    d.planet.radius = 150;
    d.vary_colors(8, 0.15, 0.04);
    const auto& c = scheme.bands;
    d.planet.color.gradient =
        d.gradient({{0, c[0]}, {0.28, c[1]}, {0.5, c[2]}, {0.7, c[3]}, {1, c[4]}});
    d.planet.color.gas = {.bands = static_cast<double>(d.whole(8, 14)),
                          .turbulence = d.between(0.55, 0.9),
                          .swirl_size = d.between(0.1, 0.2),
                          .storms = d.whole(3, 14),
                          .storm_size = d.between(0.1, 0.22),
                          .storm_color = d.color(scheme.storm)};
    if (d.chance(0.6)) {
        d.planet.rings = {
            .inner_radius = d.between(1.2, 1.5),
            .outer_radius = d.between(1.9, 2.4),
            .gradient = d.gradient(
                {{0, 0x4a4c58}, {0.4, 0x8a7d72}, {0.68, c[3]}, {0.85, 0xcfc6b6}, {1, c[4]}}),
            .gaps = d.whole(2, 6)};
    }
    d.planet.atmosphere = {.height = 0.03,
                           .density = d.between(0.25, 0.45),
                           .haze = 0.4,
                           .haze_color = d.color(c[3]),
                           .ozone = 0,
                           .reddening = 1};
}

void make_star(Draft& d) {
    constexpr std::array wished{2800.0, 3800.0, 5800.0, 9000.0, 20000.0};
    const double drawn =
        d.one_of({3100.0, 3700.0, 4400.0, 5000.0, 5600.0, 8500.0, 12000.0, 22000.0}) *
        d.between(0.94, 1.06);
    const double kelvins = d.wishes.warmth
                               ? wished.at(static_cast<std::size_t>(2L + *d.wishes.warmth))
                               : round_to_digits(drawn, 3);
    // Cool stars have large cells and many spots.
    const double coolness = std::min(4500 / kelvins, 1.3);
    d.planet.radius = 200;
    d.planet.color.star = {
        .temperature = kelvins,
        .saturation = kelvins < 4000   ? 2.0
                      : kelvins < 5300 ? 3
                      : kelvins < 7000 ? 5
                                       : 2,
        .granulation = d.between(0.45, 0.8),
        .granule_size = d.between(0.025 + 0.015 * coolness, 0.035 + 0.04 * coolness),
        .spots = d.between(0.15 * coolness, 0.7 * coolness)};
}

}  // namespace nebula
