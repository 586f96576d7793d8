#include "bake/textures/air_tables.h"

#include "support/support.h"

namespace nebula::test {
namespace {

TEST(Air, OpticalDepthsAgreeWithClosedForms) {
    const AirMedium air({.height = 0.012, .haze = 0, .ozone = 0});
    const double scale_height = 0.012 / 6;
    const double floor = std::exp(-6);
    // Straight up it is the integral of an exponential, less the floor that is taken off it.
    const double upward = air.gas.b * scale_height * (1 - 7 * floor);
    EXPECT_NEAR(air.optical_depth(0, 1).b / upward, 1, 0.002);
    // Along the horizon it is Chapman's sqrt(pi R H / 2), cut off at the top.
    const double chord = std::sqrt(1.012 * 1.012 - 1);
    const double level =
        air.gas.b * (std::sqrt(pi * scale_height / 2) * std::erf(std::sqrt(6)) - floor * chord);
    EXPECT_NEAR(air.optical_depth(0, 0).b / level, 1, 0.003);
}

TEST(Air, SunlightFollowsBeersLawAndEndsInThePlanetsShadow) {
    const AtmosphereSettings settings{.height = 0.006, .reddening = 1};
    const AirTables tables = bake_air(settings);
    const Vec3 upward = AirMedium(settings).optical_depth(0, 1);
    for (const double cosine : {1.0, 0.5, 0.3})
        EXPECT_NEAR(tables.sunlight.at(cosine, 0).b, std::exp(-upward.b / cosine), 0.005);
    EXPECT_EQ(tables.sunlight.at(-0.1, 0), Vec3(0));
    EXPECT_NEAR(tables.sunlight.at(0.2, 1).b, 1, 1e-6);
}

TEST(Air, EveryLegalExtremeGivesFiniteLight) {
    for (const double height : {0.001, 10.0}) {
        for (const double amount : {0.0, 100.0}) {
            const AirTables tables = bake_air(
                {.height = height, .density = amount, .haze = amount, .reddening = 100 - amount});
            for (const AirTable* table : {&tables.sunlight, &tables.skylight, &tables.glow}) {
                for (const Vec3f& texel : table->texels)
                    ASSERT_TRUE(is_finite(texel) && std::min({texel.r, texel.g, texel.b}) >= 0);
            }
        }
    }
}

}  // namespace
}  // namespace nebula::test
