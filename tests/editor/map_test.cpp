#include <QLabel>

#include <QDockWidget>

#include <QSlider>

#include "editor_driver.h"

namespace nebula::test {
namespace {

TEST_F(Editor, AGeographyFollowsItsSlidersWithDraftsAndShowsOnTheMap) {
    folder.write("terra.toml", "[planet]\nradius = 5\n[geography]\nresolution = 120\n");
    start();
    select("Terra");
    click("Geography");
    const auto shown = [&] {
        return session().looks().current().planets.at(path("terra.toml"))->planet();
    };
    auto* land = find<QSlider>("", find("geography.land"));
    drag(land, land->rect().center(), {land->width() * 9 / 10, land->height() / 2});
    std::set<std::int64_t> resolutions;
    await(
        [&] {
            if (shown()->shape().sea_coverage() < 0.3)
                resolutions.insert(shown()->settings().geography->resolution);
            return resolutions.contains(120);
        },
        "the whole world");
    EXPECT_TRUE(resolutions.contains(draft_resolution));

    window->findChild<QDockWidget*>("Map")->raise();
    QWidget* map = find("map");
    const auto colors = [&] {
        const QImage picture = map->grab().toImage();
        std::set<QRgb> found;
        for (int x = 0; x < picture.width(); ++x)
            found.insert(picture.pixel(x, picture.height() * 2 / 3));
        return found;
    };
    await([&] { return colors().size() > 50; }, "the map");
    const std::set<QRgb> heights = colors();
    choose("map_theme", "Plates");
    await(
        [&] {
            return std::ranges::count_if(colors(),
                                         [&](QRgb color) { return heights.contains(color); }) < 5;
        },
        "the plates");
}

TEST_F(Editor, TheClimateTabTellsTheWeatherAndAnAtlasIsExported) {
    folder.write("terra.toml",
                 std::string(written_planet) + "[ocean]\n[climate]\nsunlight = 1400\n");
    start();
    select("Terra");
    click("Climate");
    EXPECT_THAT(find<QLabel>("light")->text().toStdString(), HasSubstr("Sunlight 1400 W/m²"));
    in_dialog([&](QWidget* dialog) { type("width", "400", dialog); });
    choose_file(path(""));
    choose_in_menu("Export an atlas…");
    EXPECT_THAT(folder.read("terra-atlas/climate.svg"), HasSubstr(R"(width="400")"));
}

}  // namespace
}  // namespace nebula::test
