#include "presets/presets.h"

#include <algorithm>
#include <set>

#include "document/settings_writer.h"
#include "support/support.h"

namespace nebula::test {
namespace {

/// The bands that docs/presets.md states. Slopes are of the land, in degrees.
struct Bands {
    const char* preset;
    Range sea;
    Range mean_slope;
    double steepest;  ///< Of all but the steepest 1%.
};

std::ostream& operator<<(std::ostream& stream, const Bands& bands) {
    return stream << bands.preset;
}

constexpr std::array stated{
    Bands{"earth", {0.49, 0.75}, {3, 12}, 50}, Bands{"desert", {0, 0}, {3, 12}, 45},
    Bands{"moon", {0, 0}, {5, 16}, 50},        Bands{"ice", {0, 0}, {3, 12}, 45},
    Bands{"lava", {0.01, 0.93}, {4, 15}, 45},  Bands{"ocean", {0.87, 0.97}, {5, 25}, 55},
    Bands{"alien", {0.24, 0.61}, {3, 16}, 55}, Bands{"asteroid", {0, 0}, {15, 40}, 65},
    Bands{"toy", {0.41, 0.63}, {8, 35}, 75},   Bands{"gas-giant", {0, 0}, {0, 0.1}, 0.1},
    Bands{"star", {0, 0}, {0, 0.1}, 0.1}};

class Preset : public testing::TestWithParam<Bands> {};

TEST_P(Preset, HoldsSlopeAndSeaWithinItsBandsOver50DifferentSeeds) {
    const Bands& bands = GetParam();
    const auto directions = random_directions(20000);
    std::set<std::string> characters;
    Vec3 least(99);
    Vec3 most(0);
    for (std::int64_t seed = 0; seed < 50; ++seed) {
        PlanetSettings settings = make_preset(bands.preset, seed);
        ASSERT_THAT(find_conflicts(settings), testing::IsEmpty());
        const Shape shape(settings);
        std::vector<float> heights(directions.size());
        std::vector<Vec3f> normals(directions.size());
        shape.ground(directions, heights);
        shape.normals(directions, heights, normals);
        std::vector<double> slopes;
        double sum = 0;
        for (std::size_t i = 0; i < directions.size(); ++i) {
            if (!shape.is_sea(heights[i]))
                sum += slopes.emplace_back(
                    std::acos(std::min(dot(normals[i], directions[i]), 1.0F)) / degree);
        }
        std::ranges::sort(slopes);
        const auto land = static_cast<double>(slopes.size());
        const Vec3 found(1 - land / 20000, sum / land, slopes[slopes.size() * 99 / 100]);
        least = glm::min(least, found);
        most = glm::max(most, found);
        characters.insert(write_settings(palette_table(), &settings.color));
    }
    EXPECT_GE(least.x, bands.sea.low);
    EXPECT_LE(most.x, bands.sea.high);
    EXPECT_GE(least.y, bands.mean_slope.low);
    EXPECT_LE(most.y, bands.mean_slope.high);
    EXPECT_LE(most.z, bands.steepest);
    EXPECT_EQ(characters.size(), 50U);
}

std::string name_of_case(const testing::TestParamInfo<Bands>& info) {
    std::string name = info.param.preset;
    std::erase(name, '-');
    return name;
}

INSTANTIATE_TEST_SUITE_P(Each, Preset, testing::ValuesIn(stated), name_of_case);

TEST(Wishes, AreMetInPlainTerms) {
    const Planet usual(make_preset("earth", 1, {.ocean = 0.4}));
    const Planet wished(make_preset("earth", 1, {.ocean = 0.4, .relief = 2, .warmth = -1}));
    EXPECT_NEAR(wished.shape().sea_coverage(), 0.4, 0.001);
    EXPECT_NEAR(wished.shape().highest() / usual.shape().highest(), 2, 0.01);
    const auto ice = [](const Planet& planet) {
        return std::ranges::count(planet.materials(random_directions(3000)), Biome::ice,
                                  &Material::biome);
    };
    EXPECT_GT(ice(wished), ice(usual) * 3 / 2);
    EXPECT_THAT(error_of([] { make_preset("star", 1, {.ocean = 0.5}); }), HasSubstr("no ground"));
}

TEST(Wishes, OfAnySeaGiveASoundPlanet) {
    for (const char* preset : {"earth", "ocean", "alien", "toy", "lava", "moon", "desert"}) {
        for (const double sea : {0.0, 0.02, 0.97, 1.0}) {
            const PlanetSettings settings = make_preset(preset, 2, {.ocean = sea});
            EXPECT_NEAR(
                planet_of(write_settings(planet_file_table(), &settings))->shape().sea_coverage(),
                sea, 0.01)
                << preset;
        }
    }
}

TEST(Batch, ShardsMakeTheSameFilesAndSkipTheSheet) {
    const Workspace folder;
    const Outcome outcome = folder.run(
        "set -e; nebula batch --count 12 --seed 3 -o whole -q\n"
        "for k in 1 2 3; do nebula batch --count 12 --seed 3 --shard $k/3 -o parts; done\n"
        "mv whole/sheet.png .; diff -r whole parts; ls parts | wc -l");
    EXPECT_EQ(outcome.out, "12\n");
    EXPECT_THAT(outcome.err, HasSubstr("a shard skips sheet.png"));
    EXPECT_THAT(folder.read("sheet.png"), testing::StartsWith("\x89PNG"));
    const Outcome blind =
        folder.run("__EGL_VENDOR_LIBRARY_FILENAMES=none nebula batch star --count 1 -o blind");
    EXPECT_EQ(blind.status, 0);
    EXPECT_THAT(blind.err, HasSubstr("skipped sheet.png"));
}

}  // namespace
}  // namespace nebula::test
