#include "export/atlas/map_sheets.h"
#include "geography/worlds.h"
#include "planet/planet_cache.h"
#include "presets/presets.h"

namespace nebula::test {
namespace {

TEST(Atlas, ProjectionsGoThereAndBackAndEqualAreaKeepsAreas) {
    for (const MapProjection projection : {MapProjection::robinson, MapProjection::equal_area,
                                           MapProjection::mercator, MapProjection::globe}) {
        const MapView view({.projection = projection, .longitude = 70, .latitude = 20}, 1000,
                           std::nullopt);
        for (const Vec3 direction : random_directions(300)) {
            const auto point = view.point_of(direction);
            if (!point || !view.shows(*point, 5)) continue;
            EXPECT_LT(distance(view.direction_of(*point), direction), 2e-4);
            const glm::dmat3 axes = local_axes(direction);
            const Vec2 east = (*view.point_of(normalize(direction + 1e-4 * axes[0])) - *point) /
                              (1e-4 * view.pixels());
            const Vec2 north = (*view.point_of(normalize(direction + 1e-4 * axes[1])) - *point) /
                               (1e-4 * view.pixels());
            const double area = north.x * east.y - north.y * east.x;
            EXPECT_TRUE(projection != MapProjection::equal_area || std::abs(area - 1) < 0.01)
                << area;
            EXPECT_TRUE(projection != MapProjection::mercator ||
                        std::abs(length(east) / length(north) - 1) < 0.01);
        }
    }
}

TEST(Atlas, NoTwoTextsShareAPixel) {
    const Planet planet(drafted(make_preset("tectonic", 31)));
    const std::vector<RiverLine> rivers = river_lines(planet.shape());
    const std::vector<NamedPlace> places = name_places(planet, rivers, {});
    for (const AtlasOptions& options :
         {AtlasOptions{.width = 700},
          AtlasOptions{MapProjection::globe, AtlasStyle::ink, 600, 100, 30}}) {
        const std::vector<MapSheet> sheets = draw_sheets(planet, options, rivers, places, {});
        ASSERT_EQ(sheets.size(), 6U);
        ASSERT_GT(sheets[0].drawing.words.size(), 30U);
        for (const MapSheet& sheet : std::span(sheets).first(2)) {
            // Each is half clear, so that where two overlap it is darker than one can make it.
            Drawing drawing{.size = sheet.drawing.size * 2.0, .words = sheet.drawing.words};
            for (Words& words : drawing.words)
                words = {words.text,  words.at * 2.0, words.size * 2,    {0, 0.5},
                         words.align, words.italic,   words.spacing * 2, words.angle};
            EXPECT_NEAR(std::ranges::min(image_of(drawing).bytes), 127, 2) << sheet.name;
        }
    }
}

TEST(Atlas, UsersNamesStayTextAndReplaceTheMadeUpOnes) {
    const Workspace folder;
    folder.must_run(
        R"(nebula new tectonic --seed 32 --set geography.resolution=40 --set 'planet.name=<i>A&B' -o w.toml
nebula atlas w.toml --width 500 -o first)");
    const std::string listed = folder.read("first/names.toml");
    const std::size_t entry = listed.rfind("[[atlas.name]]", listed.find(" Ocean"));
    const std::size_t name = listed.find('"', entry) + 1;
    const std::string ocean = listed.substr(name, listed.find('"', name) - name);
    ASSERT_THAT(folder.read("first/physical.svg"), HasSubstr(ocean));
    folder.write("w.toml",
                 folder.read("w.toml") +
                     listed.substr(entry, listed.find("\n\n", entry) - entry)
                         .replace(name - entry, ocean.size(), "</text>Mör") +
                     "\n[[atlas.name]]\nname = '<script>'\nlongitude = 5\nlatitude = 40\n");
    folder.must_run("nebula atlas w.toml --width 500 -o second");
    const std::string map = folder.read("second/physical.svg");
    const std::string page = folder.read("second/index.html");
    EXPECT_THAT(map, HasSubstr(">&lt;/text&gt;Mör<"));
    EXPECT_THAT(map, testing::Not(HasSubstr(ocean)));
    EXPECT_THAT(page, HasSubstr("&lt;i&gt;A&amp;B"));
    EXPECT_THAT(page, HasSubstr("<h3>&lt;script&gt;</h3>"));
    EXPECT_THAT(page, testing::Not(HasSubstr("=\"https:")));
}

TEST(Atlas, APlainBallHasOneToo) {
    const Workspace folder;
    folder.write("p.toml", "[planet]\n");
    EXPECT_THAT(folder
                    .run("nebula atlas p.toml --width 400 --projection mercator --region 10,60 "
                         "--extent 0.2 -o a")
                    .err,
                HasSubstr("no [climate]"));
    EXPECT_THAT(folder.read("a/physical.svg"), testing::Not(HasSubstr("nan ")));
}

}  // namespace
}  // namespace nebula::test
