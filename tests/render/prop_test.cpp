#include "core/files.h"
#include "export/png_file.h"
#include "population/population.h"
#include "support/pictures.h"

namespace nebula::test {
namespace {

std::string props_of(const std::string& model, int count, const std::string& more = "") {
    return "[[population.group]]\nelement = [{ name = 'e', mesh = [{ " + model +
           " }], size = 0.3, count = " + std::to_string(count) + " }]\n" + more;
}

bool is_red(const Vec3f& color) {
    return color.r > 2 * color.g + 0.1;
}

TEST_F(Render, PropsStandWhereTheyArePlacedInTheirPlanetsSwatches) {
    const View view = ball_in_light(
        props_of("model = 'rock'", 45,
                 "[[population.swatch]]\nname = 'rock'\ngradient = [[0, '#f00'], [1, '#f0f']]"),
        {1, 0, 0});
    const Image image = render(view);
    std::vector<float> blues;
    const Population population = populate(*view.bodies[0].surface);
    for (const Prop& prop : population.elements[0].props) {
        if (prop.direction.x < 0.4) continue;
        const Vec3f color = color_near(image, view.camera, prop.position() * 1.05);
        EXPECT_TRUE(is_red(color));
        blues.push_back(color.b / color.r);
    }
    ASSERT_GT(blues.size(), 3U);
    EXPECT_GT(std::ranges::max(blues) - std::ranges::min(blues), 0.3);
    EXPECT_LT(count_pixels(image, is_red), 8000U);  // The ball covers 16,000.
}

TEST_F(Render, AModelShowsInItsOwnColorsWhateverTheSwatchesSay) {
    const Workspace folder;
    folder.write("m.mtl", "newmtl paint\nKd 0.8 0 0\n");
    const std::string file = folder.write(
        "m.obj",
        "mtllib m.mtl\nusemtl paint\nv -1 1 1\nv 1 1 1\nv 0 1 -1\nv 0 0 0\nf 1 2 3\nf 2 1 4");
    const auto red_pixels = [&](const std::string& keys) {
        const std::string green =
            "[[population.swatch]]\nname = 'wall'\ngradient = '#0f0'\nmin_emission = 1";
        return count_pixels(
            render(ball_in_light(props_of("file = '" + file + "'" + keys, 30, green), {1, 0, 0})),
            is_red);
    };
    EXPECT_GT(red_pixels(""), 300U);
    EXPECT_EQ(red_pixels(", swatch = 'wall'"), 0U);
}

TEST_F(Render, WindowsGlowOnlyAtNight) {
    const std::string town = props_of(
        "model = 'house'", 40, "[[population.swatch]]\nname = 'window'\ngradient = '#00ff00'");
    const auto is_lit = [](const Vec3f& c) { return c.g > 0.6 && c.g > 1.5 * c.r; };
    EXPECT_GT(count_pixels(render(ball_in_light(town, {-1, 0, 0})), is_lit), 50U);
    View noon = ball_in_light(town, {1, 0, 0});
    noon.camera.field_of_view = 1.8;  // Clear of the terminator.
    EXPECT_EQ(count_pixels(render(noon), is_lit), 0U);
}

TEST_F(Render, PropsCastShadowsAndSatellitesMove) {
    View view = ball_in_light("[[population.group]]\nkind = 'satellites'\ncount = 60\nscale = 2\n",
                              direction_at(30, 0));
    const Image first = render(view);
    view.camera.field_of_view = 1.5;
    // The ground there is white and well lit, and nothing on a satellite is gray.
    EXPECT_GT(
        count_pixels(render(view), [](const Vec3f& c) { return c.r < 0.15 && c.b < c.r + 0.04; }),
        200U);
    view.camera.field_of_view = 4;
    view.bodies[0].days = 0.02;
    EXPECT_GT(difference(first, render(view)), 2);
}

TEST_F(Render, AThinRoofDoesNotShadeItself) {
    // A fixed mesh has the coarsest shadow map.
    const PlanetPointer planet = planet_of(
        "planet.resolution = 30\n[[population.group]]\nelement = [{ name = 'e', mesh = [{ model = "
        "'house' }], count = 1 }]\n[[population.swatch]]\nname = 'roof'\ngradient = '#f00'");
    const Vec3 place = populate(*planet).elements[0].props[0].position();
    const Image image =
        render(staged(planet, {.shot = {.from = place, .altitude = 0.1, .pitch = -90},
                               .field_of_view = 30,
                               .sun = place}));
    EXPECT_GT(count_pixels(image, is_red), 3000U);
    EXPECT_LT(count_pixels(image, [](const Vec3f& c) { return is_red(c) && c.r < 0.6; }),
              count_pixels(image, is_red) / 10);
}

TEST_F(Render, ASwatchsMapsColorAndBumpItsParts) {
    const Workspace folder;
    Image map(1, 1);
    map.set(0, 0, {1, 0, 0});
    write_file(folder.path("red.png"), encode_png(map));
    map.set(0, 0, {0.9, 0.5, 0.8});
    write_file(folder.path("right.png"), encode_png(map));
    // A level square, with no UVs of its own, so they run east and north.
    folder.write("slab.obj",
                 "v -1 0.1 1\nv 1 0.1 1\nv 1 0.1 -1\nv -1 0.1 -1\nv 0 0 0\nf 1 2 3 4\nf 5 2 1\n");
    const auto seen = [&](const std::string& maps, double light_from) {
        const PlanetPointer planet = open_planet(
            disk_sources(),
            folder.write("p.toml",
                         "[[population.group]]\nelement = [{ name = 'e', mesh = [{ file = "
                         "'slab.obj' }], size = 0.3, count = 1, max_turn = 0 }]\n"
                         "[[population.swatch]]\nname = 'wall'\ngradient = '#888'\n" +
                             maps));
        const Population population = populate(*planet);
        const Pose pose = population.pose(population.elements[0], population.elements[0].props[0]);
        const View view = staged(planet, {.shot = {.from = pose.position, .distance = 2},
                                          .sun = pose.axes * Vec3(light_from, 0, 1)});
        return render(view).at(100, 100);
    };
    EXPECT_TRUE(is_red(seen("detail_map = 'red.png'", 1)));
    EXPECT_NEAR(seen("", 1).g, seen("", -1).g, 0.01);
    EXPECT_GT(seen("normal_map = 'right.png'", 1).g, seen("", 1).g + 0.05);
    EXPECT_LT(seen("normal_map = 'right.png'", -1).g, seen("", -1).g - 0.2);
}

TEST_F(Render, PropsAreInstancedCulledAndFadeIn) {
    const PlanetPointer planet = planet_of(
        "color.gradient = '#000'\n[[population.group]]\nelement = [{ name = 'e', mesh = [{ model = "
        "'rock' }], size = 0.02, count = 5000 }]");
    Renderer renderer({.quality = Quality::medium});
    FrameReport report;
    const auto brightness_from = [&](double distance) {
        const View view =
            staged(planet, {.shot = {.phase = 0, .distance = distance}, .field_of_view = 60});
        renderer.settle(view);
        const Image image = drawn(renderer, view, &report);
        return static_cast<double>(count_pixels(image, [](const Vec3f& c) { return c.g > 0.3; }));
    };
    EXPECT_GT(brightness_from(1.5), 500);
    EXPECT_EQ(report.prop_calls, 3U);
    // From there a sixth of the sphere is this side of the horizon.
    EXPECT_THAT(report.props, testing::AllOf(testing::Gt(300U), testing::Lt(5000U / 4)));
    EXPECT_LT(brightness_from(2.8), 10);
    EXPECT_GT(report.props, 0U);
    brightness_from(4);
    EXPECT_EQ(report.props, 0U);
}

}  // namespace
}  // namespace nebula::test
