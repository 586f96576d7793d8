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
        d.one_of<Scheme>({{{0x5e4030, 0x9c6644, 0xc49c74, 0xdfd0b8, 0xf0eade}, 0xb85434},
                          {{0x7d6540, 0xb0925c, 0xd0b67e, 0xe0cfa2, 0xeee4c8}, 0xc98a4a},
                          {{0x16286b, 0x24479c, 0x3a6cc0, 0x6f9fd8, 0xcfe2f2}, 0x142258},
                          {{0x2a6670, 0x4a929a, 0x7cbab8, 0xaad6cf, 0xe0f0e8}, 0x24596e},
                          {{0x45305e, 0x84527e, 0xc4807c, 0xe0b394, 0xf0e4da}, 0xd0703e},
                          {{0x45180f, 0x86321c, 0xbd6330, 0xdc9f5c, 0xf0d8ac}, 0x5c1a14},
                          {{0x3d4a58, 0x74808a, 0xb09a80, 0xd6c8b2, 0xeeebe4}, 0xad6440}});
    d.planet.radius = 150;
    d.vary_colors(8, 0.15, 0.04);
    const auto& c = scheme.bands;
    d.planet.color.gradient =
        d.gradient({{0, c[0]}, {0.28, c[1]}, {0.5, c[2]}, {0.7, c[3]}, {1, c[4]}});
    d.planet.color.gas = {.bands = static_cast<double>(d.whole(9, 18)),
                          .turbulence = d.between(0.4, 0.85),
                          .swirl_size = d.between(0.1, 0.2),
                          .storms = d.whole(3, 14),
                          .storm_size = d.between(0.1, 0.22),
                          .storm_color = d.color(scheme.storm)};
    if (d.chance(0.6)) {
        d.planet.rings = {.inner_radius = d.between(1.2, 1.5),
                          .outer_radius = d.between(1.9, 2.4),
                          .gradient = d.gradient({{0, c[1]}, {1, c[4]}}),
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
