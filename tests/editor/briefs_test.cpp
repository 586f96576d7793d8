#include <QDockWidget>
#include <QSlider>

#include "core/files.h"
#include "editing/sculpt/globe_surface.h"
#include "editor/panels/map_panel.h"
#include "editor_driver.h"
#include "planet/features/mark.h"
#include "population/population.h"

namespace nebula::test {
namespace {

/// Makes the examples in examples/briefs with the mouse and the keys. NEBULA_UPDATE=1 renews them.
class Brief : public Editor {
protected:
    void begin(const std::string& name, const std::string& preset) {
        file_ = name + ".toml";
        folder.must_run("nebula new " + preset + " -o " + file_);
        preset_lines_ = std::ranges::count(folder.read(file_), '\n');
        start(file_);
        click("Features");
        window->findChild<QDockWidget*>("Map")->raise();
        await([&] { return find("map")->height() > 250; }, "room for the map");
    }

    /// With a tool that reaches so many degrees.
    void draw_on_map(const QString& tool, double degrees, const PlaceList& places) {
        if (!find<QAbstractButton>("tool_" + tool)->isChecked()) click("tool_" + tool);
        auto* map = dynamic_cast<editor::MapPanel*>(find("map"));
        const QRectF area = map->picture_area();
        const double per_degree = area.width() / 360;
        find<QSlider>("tool_size")
            ->setValue(
                static_cast<int>(std::lround(degrees * std::max(per_degree, degree / 0.006))));
        const auto pixel = [&](const Vec2& place) {
            return (area.center() + QPointF(place.x, -place.y) * per_degree).toPoint();
        };
        QTest::mousePress(map, Qt::LeftButton, {}, pixel(places.front()));
        for (const Vec2& place : places) QTest::mouseMove(map, pixel(place));
        QTest::mouseRelease(map, Qt::LeftButton, {}, pixel(places.back()));
        QTest::qWait(40);
    }

    void click_on_globe(const QString& tool) {
        click("tool_" + tool);
        await([&] { return !session().view().navigator().is_gliding(); }, "the camera");
        QTest::mouseClick(&window->viewport(), Qt::LeftButton);
        QTest::qWait(40);
    }

    void fill_in(const QString& table,
                 std::initializer_list<std::pair<const char*, const char*>> values) {
        for (const auto& [key, text] : values) type(table + '.' + key, text);
    }

    /// It is the example, as nearly as a mouse can make it.
    PlanetPointer finish() {
        press(QKeySequence::Save);
        await([&] { return !session().project().has_edits(); }, "saving");
        const auto example = source_path("examples/briefs/" + file_);
        if (std::getenv("NEBULA_UPDATE") != nullptr) write_file(example, folder.read(file_));
        EXPECT_LT(std::ranges::count(read_file(example), '\n') - preset_lines_, 60);
        PlanetPointer planet = open_planet(disk_sources(), path(file_));
        const std::vector<Mark> made = marks_of(planet->settings());
        const std::vector<Mark> kept =
            marks_of(OpenFile(Document(example, read_file(example))).planet());
        EXPECT_TRUE(std::ranges::equal(made, kept, [](const Mark& a, const Mark& b) {
            return a.kind == b.kind && a.name == b.name && std::abs(a.size / b.size - 1) < 0.2 &&
                   distance(a.places[0], b.places[0]) < 2 &&
                   distance(a.places.back(), b.places.back()) < 2;
        })) << folder.read(file_);
        return planet;
    }

    static double meters_at(const Planet& planet, double longitude, double latitude) {
        return planet.settings().radius *
               GroundSamples(planet.shape(), std::vector{direction_at(longitude, latitude)})
                   .heights[0];
    }

private:
    std::string file_;
    std::ptrdiff_t preset_lines_ = 0;
};

TEST_F(Brief, AMarsWithItsVolcanoAndCanyon) {
    begin("mars",
          "desert --seed 7 --radius 3390km --set planet.name=Mars --set clouds= --set "
          "atmosphere.density=0.12");
    click_on_globe("volcano");
    fill_in(
        "feature",
        {{"name", "Olympus Mons"}, {"at", "-134, 18.6"}, {"size", "380 km"}, {"height", "21 km"}});
    draw_on_map("canyon", 4, {{-97, -6}, {-77, -7}, {-58, -14}, {-41, -11}});
    fill_in("feature", {{"name", "Valles Marineris"}, {"size", "220 km"}, {"height", "-7 km"}});
    for (const auto& [number, tint] : {std::pair{"0", 0x7d4630U}, {"1", 0x4a2c22U}})
        set(session(), {path("mars.toml"), {"feature", number, "tint"}}, color_of(tint));
    const PlanetPointer mars = finish();
    EXPECT_GT(meters_at(*mars, -134, 19.4) - meters_at(*mars, -134, 27), 17000);
    EXPECT_GT(meters_at(*mars, -77, -1) - meters_at(*mars, -77, -7), 4000);
}

TEST_F(Brief, AHomeWorldWithASketchedContinentAChainAndARocketOnAPad) {
    begin("home", "tectonic --seed 12 --set planet.name=Home --set geography.land=0.12");
    draw_on_map("land", 14, {{-20, 48}, {0, 40}, {24, 46}});
    draw_on_map("land", 10, {{-10, 35}, {-12, 5}, {0, -15}});
    draw_on_map("sea", 4, {{32, 28}, {8, 32}});
    draw_on_map("range", 3, {{-22, 52}, {-13, 36}, {-14, 14}});
    fill_in("feature", {{"name", "The Spine"}, {"size", "300 km"}});
    click_on_globe("flatten");
    fill_in("feature", {{"name", "Pad"}, {"at", "-17.5, 47"}, {"size", "110 m"}});
    choose("feature.material", "Regolith");
    choose("landmark_model", "Rocket");
    draw_on_map("landmark", 3, {{0, 0}});
    fill_in("landmark", {{"at", "-17.5, 47"}, {"size", "60 m"}});
    const PlanetPointer home = finish();
    EXPECT_GT(meters_at(*home, 10, 44), 0);
    EXPECT_LT(meters_at(*home, 14, 32), 0);
    EXPECT_NEAR(meters_at(*home, -17.5, 47), meters_at(*home, -17.5, 47.0005), 0.01);
    EXPECT_EQ(populate(*home).elements.back().settings.name, "Rocket");
}

TEST_F(Brief, AToyWorldWithAHarborTown) {
    begin("harbor", "toy --seed 4");
    click_on_globe("area");
    fill_in("feature", {{"name", "Harbor"}, {"at", "-100, -28"}, {"size", "0.42"}});
    click("", find("feature.clear"));
    choose("landmark_model", "Tower");
    draw_on_map("landmark", 6, {{0, 0}});
    fill_in("landmark", {{"name", "Harbor tower"}, {"at", "-96, -22"}, {"size", "0.14"}});
    click("Population");
    for (const auto& [kind, name, count] :
         {std::tuple{"City", "harbor town", "40"}, {"Ocean stations", "fleet", "9"}}) {
        click("Add one", find("population.group"));
        choose("population.group.kind", kind);
        choose("population.group.mask", "Harbor");
        fill_in("population.group", {{"name", name}, {"count", count}});
    }
    const Population population = populate(*finish());
    std::size_t in_harbor = 0;
    for (const PlacedElement& element : population.elements) {
        if (!population.groups[element.group].mask) continue;
        for (const Prop& prop : element.props)
            in_harbor += angle_between(prop.direction, direction_at(-100, -28)) < 0.42 ? 1U : 0U;
    }
    EXPECT_EQ(in_harbor, 49U);
}

TEST_F(Editor, AHandleOnTheGlobeMovesAFeatureAndDeleteTakesOnlyThat) {
    select("Terra");
    click("Features");
    click("tool_crater");
    const QPoint middle = place_of("Terra");
    QTest::mouseClick(&window->viewport(), Qt::LeftButton, {}, middle);
    const auto features = [&] { return context->now().file(path("terra.toml")).planet().features; };
    drag(&window->viewport(), middle, middle + QPoint(60, -30));
    const Vec2 at = *features().at(0).at;
    const auto pixel =
        GlobeSurface(session(), 1).pixels_at(std::vector{direction_at(at.x, at.y)})[0];
    EXPECT_LT(distance(pixel.value(), Vec2(middle.x() + 60, middle.y() - 30)), 4);
    press(Qt::Key_Delete);
    press(Qt::Key_Delete);
    EXPECT_TRUE(features().empty());
    EXPECT_EQ(context->now().system().bodies.size(), 3U);
}

TEST_F(Editor, AGeneratedSystemIsSavedWithItsPlanets) {
    in_dialog([&](QWidget* dialog) {
        choose("kind", "Twin suns", dialog);
        type("planets", "2", dialog);
        if (dialog->isVisible()) click("Generate", dialog);
    });
    choose_in_menu("Generate a system…");
    std::filesystem::create_directories(path("twins"));
    choose_file(path("twins/mine.toml"));
    choose_in_menu("Save");
    const Scene saved = open_scene(disk_sources(), path("twins/mine.toml"));
    EXPECT_EQ(std::ranges::count(saved.system.bodies, BodyKind::star, &Body::kind), 2);
    for (const auto& file : saved.named_files()) EXPECT_EQ(file.parent_path(), path("twins"));
}

}  // namespace
}  // namespace nebula::test
