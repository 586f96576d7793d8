#include <fmt/core.h>

#include "core/math/places.h"
#include "geography/worlds.h"
#include "planet/climate/climate_model.h"
#include "scene/pictures/bitmap_file.h"
#include "scene/starlight.h"

namespace nebula::test {
namespace {

/// For a height in meters at each longitude and latitude.
SeasonalClimate climate_of(const ClimateKeys& keys, const std::function<double(Vec2)>& height) {
    return {keys, [&](std::span<const Vec3f> directions, std::span<float> found) {
                for (std::size_t i = 0; i < found.size(); ++i)
                    found[i] = static_cast<float>(height(place_of_direction(directions[i])));
            }};
}

double all_sea(Vec2 /*place*/) {
    return -1;
}

double one_continent(Vec2 place) {
    return place.x > 0 && place.x < 90 && place.y > 10 && place.y < 70 ? 100 : -1;
}

TEST(Climate, TheEarthsHeightsGiveItsKoppenClasses) {
    const Bitmap observed =
        read_bitmap(disk_sources(), source_path("tests/data/earth-koppen.png"), 3);
    const auto heights = earth_settings().geography->loaded_image;
    for (const std::size_t turn : {0U, 533U}) {
        const Shape earth(earth_settings(turn));
        Vec3 sums(0);
        for (std::size_t y = 0; y < 360; ++y) {
            for (std::size_t x = 0; x < 720; ++x) {
                if (heights->at(2 * x, 2 * y) + heights->at(2 * x + 1, 2 * y) +
                        heights->at(2 * x, 2 * y + 1) + heights->at(2 * x + 1, 2 * y + 1) <=
                    4 * 0.55F)
                    continue;
                const std::uint32_t color = to_byte(observed.at(x, y, 0)) * 0x10000U +
                                            to_byte(observed.at(x, y, 1)) * 0x100U +
                                            to_byte(observed.at(x, y, 2));
                if (color == 0xffffff) continue;
                const auto* found = std::ranges::find(koppen_classes, color, &KoppenClass::color);
                const std::string_view truth = found == koppen_classes.end() ? "Aw" : found->code;
                const Vec2 place(
                    std::remainder(static_cast<double>(2 * x + turn) / 4 - 179.75, 360),
                    89.75 - static_cast<double>(y) / 2);
                const Vec3f direction = direction_at(place.x, place.y);
                const float ground = GroundSamples(earth, {&direction, 1}).heights[0];
                const std::string_view ours =
                    earth.is_sea(ground)
                        ? "-"
                        : koppen_class(earth.climate()->year_at(place, earth.altitude(ground)),
                                       place.y > 0)
                              .code;
                sums += std::cos(place.y * degree) * Vec3(1, ours[0] == truth[0], ours == truth);
            }
        }
        fmt::print("group {:.1f}%, class {:.1f}%, {:.1f} C, {:.0f} mm\n", 100 * sums.y / sums.x,
                   100 * sums.z / sums.x, earth.climate()->mean_temperature(),
                   earth.climate()->mean_rain());
        EXPECT_GT(sums.y / sums.x, 0.73);
        EXPECT_GT(sums.z / sums.x, 0.5);
        EXPECT_NEAR(earth.climate()->mean_temperature(), 14, 2);
        EXPECT_NEAR(earth.climate()->mean_rain(), 1000, 150);
    }
}

TEST(Climate, SunlightAddsUpToAQuarterOfTheStars) {
    const GlobeGrid grid(48);
    for (const Orbiting& orbiting : {Orbiting{}, Orbiting{.eccentricity = 0.5, .axial_tilt = 80},
                                     Orbiting{.eccentricity = 0, .locked = true}}) {
        const double expected =
            1361 / 4.0 / std::sqrt(1 - orbiting.eccentricity * orbiting.eccentricity);
        EXPECT_NEAR(grid.mean(mean_of_months(find_sunlight(grid, orbiting))), expected, 0.3);
    }
    // The Earth's spring equinox is on 20 March, and its poles get 173 W/m².
    EXPECT_NEAR(365.25 * share_of_year({}, 0), 78.5, 1);
    EXPECT_NEAR(mean_of_months(find_sunlight(grid, {}))[0], 173, 1.5);
}

TEST(Climate, MirroringTheMapAndTheSpinMirrorsIt) {
    const auto ground = [](Vec2 place) { return one_continent(place) * (place.x < 20 ? 30 : 1); };
    const SeasonalClimate usual = climate_of({}, ground);
    const SeasonalClimate mirrored = climate_of(
        {.day = -Orbiting().day}, [&](Vec2 place) { return ground({-place.x, place.y}); });
    for (const Vec3f& direction : random_directions(500)) {
        const Vec2 place = place_of_direction(direction);
        const ClimateYear a = usual.year_at(place, 0);
        const ClimateYear b = mirrored.year_at({-place.x, place.y}, 0);
        ASSERT_NEAR(a.temperatures[6], b.temperatures[6], 0.01);
        ASSERT_NEAR(a.rains[6], b.rains[6], 0.001 * a.rains[6] + 0.01);
        ASSERT_NEAR(usual.wind_at(place, 0).x, -mirrored.wind_at({-place.x, place.y}, 0).x, 0.01);
    }
}

TEST(Climate, ARangeAcrossTheWindIsDryOnItsLee) {
    const SeasonalClimate plain = climate_of({}, one_continent);
    const SeasonalClimate ranged = climate_of({}, [](Vec2 place) {
        return one_continent(place) * (std::abs(place.x - 10) < 3 ? 30 : 1);
    });
    ASSERT_GT(ranged.wind_at({0, 48}, 0).x, 0);
    EXPECT_GT(ranged.summary_at({6.5, 48}, 0).rain, 2 * ranged.summary_at({15, 48}, 0).rain);
    EXPECT_LT(ranged.summary_at({15, 48}, 0).rain, 0.6 * plain.summary_at({15, 48}, 0).rain);
}

TEST(Climate, AContinentHasAMonsoonAndUnlikeCoasts) {
    const SeasonalClimate climate = climate_of({}, one_continent);
    const ClimateYear south_east = climate.year_at({80, 18}, 0);
    EXPECT_GT(south_east.rains[6], 3 * south_east.rains[0]);
    // In the subtropics the east is the wetter, and farther north the west has the milder winter.
    EXPECT_GT(climate.summary_at({87, 28}, 0).rain, 1.5 * climate.summary_at({3, 28}, 0).rain);
    EXPECT_GT(climate.summary_at({5, 52}, 0).coldest, climate.summary_at({85, 52}, 0).coldest + 3);
    // Off its east coast the water runs poleward, and off its west coast back.
    EXPECT_GT(climate.current_at({94, 30}).y, 0);
    EXPECT_LT(climate.current_at({-8, 30}).y, 0);
}

TEST(Climate, ATippedWorldIsWarmestAtItsPoles) {
    const SeasonalClimate climate = climate_of({.axial_tilt = 85}, all_sea);
    for (const double pole : {-85, 85})
        EXPECT_GT(climate.summary_at({0, pole}, 0).mean, climate.summary_at({0, 0}, 0).mean + 3);
}

TEST(Climate, ALockedWorldIsWarmAndWetUnderItsStar) {
    const SeasonalClimate climate = climate_of({.locked = true}, all_sea);
    EXPECT_GT(climate.summary_at({0, 0}, 0).mean, 15);
    EXPECT_LT(climate.summary_at({180, 0}, 0).mean, 0);
    EXPECT_GT(climate.summary_at({0, 0}, 0).rain, 3 * climate.summary_at({180, 0}, 0).rain);
    EXPECT_GT(climate.wind_at({-40, 0}, 0).x, 1);
    EXPECT_LT(climate.wind_at({40, 0}, 0).x, -1);
}

TEST(Climate, ASlowSpinEvensOutTheWarmthAndLosesNone) {
    const SeasonalClimate usual = climate_of({.is_draft = true}, one_continent);
    const auto contrast = [](const SeasonalClimate& climate) {
        return climate.summary_at({-90, 0}, 0).mean - climate.summary_at({-90, 85}, 0).mean;
    };
    for (const double days : {2, 5, 50}) {
        const SeasonalClimate slow =
            climate_of({.day = days * 86400, .is_draft = true}, one_continent);
        EXPECT_NEAR(slow.mean_temperature(), usual.mean_temperature(), 4) << days;
        EXPECT_LT(contrast(slow), contrast(usual)) << days;
    }
}

TEST(Climate, LessLightCoolsItDownToASnowball) {
    float last = HUGE_VALF;
    for (const double sunlight : {1600, 1361, 1250, 1000, 0}) {
        const ClimateKeys keys{.sunlight = sunlight, .is_draft = true};
        const SeasonalClimate climate = climate_of(keys, one_continent);
        EXPECT_LT(climate.mean_temperature(), std::exchange(last, climate.mean_temperature()));
        EXPECT_EQ(climate.summary_at({-90, 0}, 0).warmest < -2, sunlight <= 1000) << sunlight;
        EXPECT_EQ(climate_doubt(keys, climate).has_value(), sunlight == 0);
    }
    const ClimateKeys venus{.sunlight = 2601, .is_draft = true};
    EXPECT_THAT(climate_doubt(venus, climate_of(venus, all_sea)).value_or(""), HasSubstr("Venus"));
}

TEST(Climate, EveryEndOfEveryRangeGivesNumbers) {
    for (const Field& field : climate_keys_table().fields) {
        for (const double end : {field.range.low + 1e-9, field.range.high}) {
            if (field.type != FieldType::number) continue;
            ClimateKeys keys{.is_draft = true};
            field.set(&keys, end);
            for (const auto& ground : {std::function(one_continent),
                                       std::function<double(Vec2)>([](Vec2) { return 500.0; })}) {
                const SeasonalClimate climate = climate_of(keys, ground);
                EXPECT_TRUE(std::isfinite(climate.mean_temperature() + climate.mean_rain()))
                    << field.key << end;
            }
        }
    }
}

TEST(Climate, SameBitsOnEveryTargetAndThreadCount) {
    expect_same_bits_everywhere([] {
        const auto climate =
            planet_of("[[layer]]\nstrength = 0.02\n[ocean]\n[climate]\naxial_tilt = 40\n")
                ->shape()
                .climate();
        return bytes_of(climate->temperatures) + bytes_of(climate->rains) +
               bytes_of(climate->currents);
    });
}

TEST(Climate, KoppensRulesNameRealCities) {
    const auto code = [](const ClimateYear& year, bool northern = true) {
        return koppen_class(year, northern).code;
    };
    // Rounded normals of London, Rome, Beijing, Cairo and Darwin.
    EXPECT_EQ(code({{5, 5, 8, 10, 13, 16, 19, 18, 16, 12, 8, 6},
                    {55, 41, 42, 44, 49, 45, 45, 50, 49, 69, 59, 55}}),
              "Cfb");
    EXPECT_EQ(code({{8, 8, 10, 13, 17, 21, 24, 24, 21, 16, 12, 9},
                    {67, 73, 58, 81, 53, 34, 19, 37, 73, 113, 115, 81}}),
              "Csa");
    EXPECT_EQ(code({{-4, 0, 6, 14, 20, 24, 26, 25, 20, 13, 5, -1},
                    {3, 5, 8, 21, 34, 78, 185, 160, 46, 22, 7, 3}}),
              "Dwa");
    EXPECT_EQ(code({{14, 15, 17, 21, 25, 27, 28, 28, 26, 24, 19, 15},
                    {5, 4, 4, 1, 0, 0, 0, 0, 0, 1, 4, 6}}),
              "BWh");
    EXPECT_EQ(code({{28, 28, 28, 28, 27, 25, 25, 26, 28, 29, 29, 29},
                    {430, 370, 315, 100, 21, 2, 1, 5, 16, 70, 140, 250}},
                   false),
              "Aw");
}

TEST(Starlight, TheSolarSystemHasItsTrueLight) {
    const Scene scene = open_scene(disk_sources(), source_path("examples/solar-system.toml"));
    const Star sun = stars_of(scene).at(0);
    EXPECT_NEAR(sun.luminosity, 1, 0.001);
    EXPECT_NEAR(sun.habitable_zone.x / si::au, 0.95, 0.01);
    const auto lights = light_on_bodies(scene);
    const auto of = [&](const char* name) { return lights[find_body(scene.system, name)].value(); };
    const Orbiting earth = of("Earth").orbiting;
    EXPECT_NEAR(earth.sunlight, 1361, 3);
    EXPECT_NEAR(earth.axial_tilt, 23.44, 0.02);
    EXPECT_NEAR(earth.periapsis_angle, 283, 3);
    EXPECT_NEAR(of("Earth").bare_temperature(), -18.5, 0.5);
    // It starts on 1 January.
    EXPECT_NEAR(
        std::remainder(of("Earth").season(
                           -scene.system.bodies[find_body(scene.system, "Earth")].state.position),
                       1),
        0, 0.005);
    EXPECT_EQ(of("Moon").orbiting.sunlight, earth.sunlight);
    EXPECT_FALSE(of("Moon").orbiting.locked);
    EXPECT_NEAR(of("Mars").orbiting.sunlight, 586, 2);
    EXPECT_EQ(scene.planets[find_body(scene.system, "Earth")]->settings().climate->orbiting(),
              earth);
}

TEST(Starlight, TwinSunsAddUpAndAPlanetMayBeLocked) {
    const Scene scene = scene_of(R"(
[system]
units = "si"
[[body]]
name = "A"
kind = "star"
mass = "1 Msun"
[[body]]
name = "B"
kind = "star"
mass = "0.5 Msun"
luminosity = 0.5
orbit = { around = "A", semi_major_axis = "0.1 au" }
[[body]]
name = "P"
mass = 0
spin_period = "843.6 d"
orbit = { around = ["A", "B"], semi_major_axis = "2 au" }
)");
    const Orbiting orbiting = light_on_bodies(scene)[2].value().orbiting;
    EXPECT_NEAR(orbiting.sunlight, 1361 * 1.5 / 4, 1);
    EXPECT_TRUE(orbiting.locked);
}

TEST(ClimateCli, ABodyTakesItsClimateFromItsOrbit) {
    const Workspace folder;
    folder.write("p.toml",
                 "[planet]\nradius = 5\n[[layer]]\nstrength = 0.02\n[ocean]\n[climate]\n");
    folder.write(
        "s.toml",
        "[system]\nau = 1000\n[[body]]\nname = 'Sun'\nkind = 'star'\nmass = 1e6\n[[body]]\nname = "
        "'P'\nmass = 1\nplanet = 'p.toml'\norbit = { around = 'Sun', semi_major_axis = 1000 }\n");
    folder.write("in.csv", "x,y,z\n1,0,0\n");
    const auto warmth = [&](const std::string& flags) {
        const std::string out = folder.must_run(
            "nebula sample s.toml --body P --directions in.csv --columns "
            "koppen,monthly,temperature " +
            flags);
        EXPECT_THAT(out, HasSubstr("temperature_12,precipitation_1,"));
        return std::stod(out.substr(out.rfind(',') + 1));
    };
    EXPECT_GT(warmth(""), 0);
    EXPECT_LT(warmth("--set body.P.orbit.semi_major_axis=1400"), -30);
    EXPECT_THAT(folder.must_run("nebula info s.toml"), HasSubstr("1361 W/m²"));
    folder.must_run(
        "nebula maps s.toml --body P --maps koppen,temperature,precipitation --width 64 -o m");
    EXPECT_THAT(folder.read("m/maps.json"), HasSubstr("Cfb"));
    folder.write("bare.toml", "[planet]\n");
    EXPECT_THAT(folder.run("nebula sample bare.toml --directions in.csv --columns koppen").err,
                HasSubstr("[climate]"));
}

}  // namespace
}  // namespace nebula::test
