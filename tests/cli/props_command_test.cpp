#include <algorithm>
#include <sstream>

#include <nlohmann/json.hpp>

#include "scene/pictures/bitmap_file.h"
#include "support/support.h"

namespace nebula::test {
namespace {

TEST(PropsCommand, ItListsWhatInfoCountsOnTheSurfaceThatSampleGives) {
    const Workspace folder;
    folder.must_run("nebula new toy --seed 2 -o t.toml; nebula props t.toml -o props.csv");
    const auto info = nlohmann::json::parse(folder.must_run("nebula info t.toml --json"));
    EXPECT_THAT(folder.read("props.csv"),
                testing::StartsWith(
                    "group,element,x,y,z,radius,qx,qy,qz,qw,scale,size,mesh,id\ncity,tower,"));
    EXPECT_EQ(std::ranges::count(folder.read("props.csv"), '\n') - 1, info["props"]);
    EXPECT_THAT(folder.must_run("nebula info t.toml"),
                testing::ContainsRegex("forest +pine +[0-9]+"));
    std::istringstream misses(
        folder.must_run("grep -v satellites props.csv > low.csv; nebula sample t.toml --directions "
                        "low.csv | paste -d, low.csv - | "
                        "awk -F, 'NR > 1 { print sqrt($3^2 + $4^2 + $5^2) - $19 }'"));
    std::size_t rows = 0;
    for (double miss = 0; misses >> miss; ++rows) ASSERT_NEAR(miss, 0, 1e-3);
    EXPECT_GT(rows, 1000U);
}

TEST(PropsCommand, AShortfallIsAWarningAndNamesStayText) {
    const Workspace folder;
    folder.write("p.toml",
                 "[[population.group]]\nname = '=a,b'\nelement = [{ name = 'e', mesh = [{ model = "
                 "'rock' }], size = 1 }]");
    const Outcome outcome = folder.run("nebula props p.toml");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::ContainsRegex("placed [0-9]+ of 100 .*overlap"));
    EXPECT_THAT(folder.run("nebula render p.toml --size 40x40 --quality low -o a.png").err,
                HasSubstr(outcome.err));
    EXPECT_THAT(outcome.out, HasSubstr("\n\"'=a,b\",e,"));
    EXPECT_EQ(std::ranges::count(
                  folder.must_run("nebula props p.toml --set population.group.0.element.e.count=2"),
                  '\n'),
              3);
}

TEST(PropsCommand, TheExamplesHaveRoomAndInfoShowsTheirModelsSwatches) {
    const Workspace folder;
    for (const std::string name : {"spring", "autumn"}) {
        const Outcome outcome = folder.run("nebula info $SOURCE/examples/village/" + name +
                                           ".toml --set population.group.forest.count=590");
        EXPECT_EQ(outcome.err, "");
        EXPECT_THAT(outcome.out,
                    testing::AllOf(HasSubstr("800 props"),
                                   HasSubstr("lamp.obj: 11 triangles in lantern and metal")));
    }
}

TEST(PropsCommand, TheZoneMapHasEachGroupsZoneUnderIt) {
    const Workspace folder;
    folder.write("p.toml", "population.group = [{ kind = 'city', count = 100, clumping = 0 }]");
    folder.must_run("nebula maps p.toml --maps zones,height --width 1440 -o maps");
    const Bitmap map = read_bitmap(disk_sources(), folder.path("maps/zones.png"), 3);
    const Color city = *parse_color(
        nlohmann::json::parse(folder.read("maps/maps.json"))["zones"]["2"].get<std::string>());
    std::istringstream places(
        folder.must_run("nebula props p.toml | awk -F, 'NR > 1 { print atan2($4, $3), atan2($5, "
                        "sqrt($3^2 + $4^2)) }'"));
    int agreeing = 0;
    for (Vec2 place; places >> place.x >> place.y;) {
        const glm::uvec2 pixel((place.x / pi + 1) * 720, (0.5 - place.y / pi) * 720);
        agreeing += to_byte(map.at(pixel.x, pixel.y)) == to_byte(city.rgb.r) ? 1 : 0;
    }
    EXPECT_GE(agreeing, 97);  // One on a border may fall in a pixel of the next zone.
}

}  // namespace
}  // namespace nebula::test
