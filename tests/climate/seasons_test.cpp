#include <fmt/core.h>

#include "editing/editing_support.h"
#include "editing/inspect/implied_values.h"
#include "planet/climate/seasonal_climate.h"
#include "scene/pictures/bitmap_file.h"

namespace nebula::test {
namespace {

TEST_F(Editing, APlanetThatIsMovedOutwardFreezes) {
    folder.write("terra.toml", std::string(written_planet) + "[ocean]\n[climate]\n");
    Session session(LoadedProject(open()), desktop_host());
    const auto sea_ice = [&] {
        session.finish();
        const auto materials = session.looks()
                                   .current()
                                   .of_body(session.now(), 1)
                                   ->planet()
                                   ->materials(random_directions(2000));
        return static_cast<double>(
                   std::ranges::count(materials, Biome::sea_ice, &Material::biome)) /
               2000;
    };
    // The star's radius is 20, so 280 counts as 1 au.
    set(session, system({"body", "1", "orbit", "semi_major_axis"}), 270.0);
    EXPECT_LT(sea_ice(), 0.1);
    EXPECT_THAT(light_summary(session, 1), HasSubstr("Sunlight 1464 W/m²"));
    set(session, system({"body", "1", "orbit", "semi_major_axis"}), 380.0);
    EXPECT_GT(sea_ice(), 0.4);
}

TEST(Seasons, SnowComesAndGoesAsTheSystemPlays) {
    const Workspace folder;
    folder.write("p.toml",
                 "[planet]\nradius = 5\n[[layer]]\nstrength = 0.001\n[ocean]\ncoverage = "
                 "0.5\n[color.climate]\n[climate]\n");
    // Its year is 628.3 long, and it starts at the northern midwinter.
    folder.write("s.toml",
                 "[system]\nau = 1000\n[[body]]\nname = 'Sun'\nkind = 'star'\nmass = 1e7\npinned = "
                 "true\n[[body]]\nname = 'P'\nmass = 1\nplanet = 'p.toml'\naxial_tilt = 30\norbit "
                 "= { around "
                 "= 'Sun', semi_major_axis = 1000 }\n");
    for (const char* quality : {"low", "high"}) {
        const auto whiteness = [&](const char* time) {
            folder.must_run(
                fmt::format("nebula render s.toml --focus P --camera 0,90 --sun 0,90 --size 64x64 "
                            "--sky none --quality {} --time {} -o p.png",
                            quality, time));
            const Bitmap picture = read_bitmap(disk_sources(), folder.path("p.png"), 3);
            return std::ranges::count_if(picture.values,
                                         [](std::uint16_t value) { return value > 45000; });
        };
        EXPECT_GT(whiteness("90"), 2 * whiteness("404") + 300) << quality;
    }
}

}  // namespace
}  // namespace nebula::test
