#include <set>

#include <epoxy/gl.h>

#include "presets/presets.h"
#include "support/pictures.h"

namespace nebula::test {
namespace {

const char* const rough =
    "layer = [{ kind = 'ridged', strength = 0.06, octaves = 9, frequency = 3 }]\n";

/// Pixels whose rays pass well under the lowest ground, and yet are not opaque.
std::size_t holes_in(const Image& image, const View& view) {
    const double core = 0.97 + view.bodies[0].surface->shape().lowest();
    std::size_t holes = 0;
    std::size_t covered = 0;
    for (std::size_t i = 0; i < image.alpha.size(); ++i) {
        const Vec3& eye = view.camera.position;
        if (distance_from_origin(eye, eye + 10.0 * ray_through(view.camera, i)) > core) continue;
        ++covered;
        holes += image.alpha[i] < 255 ? 1 : 0;
    }
    EXPECT_GT(covered, image.alpha.size() / 10);
    return holes;
}

View over_a_corner(const PlanetPointer& planet, double altitude) {
    return staged(
        planet,
        {.width = 320,
         .height = 200,
         .shot = {.from = Vec3(1, 1, 1), .altitude = altitude, .pitch = altitude > 0.5 ? -90 : -35},
         .field_of_view = 60,
         .transparent = true});
}

TEST_F(Render, NoBackgroundShowsThroughTheGroundAcrossLevels) {
    for (const char* mesh : {"", "planet.resolution = 40\n"}) {
        const PlanetPointer planet = planet_of(std::string(mesh) + rough);
        for (const std::size_t megabytes : {4U, 512U}) {
            Renderer renderer({.quality = Quality::low, .memory_budget = megabytes << 20U});
            renderer.settle(over_a_corner(planet, 2));
            // Every frame on the way counts, when neighbors may be many levels apart.
            for (const double altitude : {2.0, 0.1, 0.01, 0.001}) {
                const View view = over_a_corner(planet, altitude);
                for (FrameReport report; !report.settled;)
                    ASSERT_EQ(holes_in(drawn(renderer, view, &report), view), 0U)
                        << mesh << megabytes << " MB at " << altitude;
            }
        }
    }
}

TEST_F(Render, DrawingNeverWaitsAndTilesKeepToTheBudget) {
    const PlanetPointer planet = planet_of(rough);
    constexpr std::size_t budget = std::size_t{8} << 20U;
    Renderer frugal({.quality = Quality::low, .memory_budget = budget});
    FrameReport report;
    drawn(frugal, over_a_corner(planet, 0.01), &report);
    EXPECT_FALSE(report.settled);
    EXPECT_EQ(report.tiles, 0U);
    View view;
    for (int longitude = 0; longitude < 360; longitude += 60) {
        view = staged(planet, {.width = 640,
                               .height = 360,
                               .shot = {.from = direction_at(longitude, 0), .altitude = 0.002}});
        frugal.settle(view);
        drawn(frugal, view, &report);
        EXPECT_TRUE(report.settled);
        EXPECT_THAT(report.tile_bytes,
                    testing::AllOf(testing::Gt(budget / 2), testing::Le(budget)));
    }
    Renderer lavish({.quality = Quality::low});
    lavish.settle(view);
    drawn(lavish, view, &report);
    EXPECT_GT(report.tile_bytes, budget);
}

TEST_F(Render, GroundLitAtItsVerticesLooksAsGroundLitAtEachPixel) {
    Renderer low({.quality = Quality::low});
    for (const char* preset : {"earth", "moon", "lava", "gas-giant"}) {
        View view =
            staged(std::make_shared<Planet>(make_preset(preset, 7)), {.width = 400, .height = 400});
        DrawnBody moon = view.bodies.front();
        moon.radius = 0.3;
        moon.position = 20.0 * normalize(view.lights[0].position);
        // With a rock, even out of sight, both ways smooth edges all over the picture.
        view.rocks.push_back({.position = 2.0 * view.camera.position});
        const Image uneclipsed = low.picture(view);
        view.bodies.push_back(moon);
        const Image quick = low.picture(view);
        // A second light, even a black one, takes the way that lights each pixel.
        view.lights.push_back({-2.0 * view.lights[0].position, Vec3f(0)});
        const Image exact = low.picture(view);
        EXPECT_THAT(difference(quick, exact), testing::AllOf(testing::Gt(0), testing::Lt(1.5)))
            << preset;
        EXPECT_LT(difference(quick, exact), difference(uneclipsed, exact)) << preset;
    }
}

TEST_F(Render, NothingPopsOnTheWayDown) {
    const PlanetPointer planet = std::make_shared<Planet>(make_preset("moon", 1));
    Renderer renderer({.quality = Quality::medium});
    std::vector<double> changes;
    std::set<std::size_t> tile_counts;
    Image last;
    for (int step = 0; step <= 40; ++step) {
        const View view =
            staged(planet, {.shot = {.distance = 3 * std::pow(0.99, step)}, .field_of_view = 20});
        renderer.settle(view);
        FrameReport report;
        const Image image = drawn(renderer, view, &report);
        tile_counts.insert(report.tiles);
        if (step > 0) changes.push_back(difference(image, last));
        last = image;
    }
    EXPECT_GT(tile_counts.size(), 1U);
    for (std::size_t i = 1; i < changes.size(); ++i)
        EXPECT_LT(changes[i], 1.3 * changes[i - 1]) << i;
}

TEST_F(Render, APictureDoesNotDependOnWhatWasDrawnBefore) {
    const PlanetPointer planet = std::make_shared<Planet>(make_preset("earth", 1));
    const View view = stage_planet(planet, {.width = 120, .height = 120});
    render(stage_planet(planet, {.width = 160, .height = 90, .shot = {.altitude = 0.3}}));
    EXPECT_EQ(render(view).bytes, Renderer({.threads = 1}).picture(view).bytes);
}

TEST_F(Render, APlanetKeepsItsOwnMesh) {
    // At resolution 2 it is a cube with its corners on the sphere, here seen face on.
    View view = ball_in_light("planet.resolution = 2", {1, 0, 0});
    view.transparent = true;
    const double half_side = 1 / std::sqrt(3);
    const double side = 2 * half_side * view.camera.focal_length() / (40 - half_side);
    const Image smooth = render(view);
    EXPECT_NEAR(
        static_cast<double>(std::ranges::count_if(smooth.alpha, [](int a) { return a > 200; })),
        side * side, 4 * side);

    view.wireframe = true;
    const Image wired = render(view);
    const auto darkening = [&](const Vec3& point) {
        return color_near(smooth, view.camera, point).g - color_near(wired, view.camera, point).g;
    };
    EXPECT_GT(darkening({half_side, 0.302, 0.302}), 0.2);
    EXPECT_EQ(darkening({half_side, 0.3, -0.3}), 0);

    view.wireframe = false;
    view.flat = true;
    const Image flat = render(view);
    const auto spread = [&](const Image& image) {
        return color_near(image, view.camera, {half_side, 0, 0}).g -
               color_near(image, view.camera, {half_side, 0.5, -0.5}).g;
    };
    EXPECT_NEAR(spread(flat), 0, 0.01);
    EXPECT_GT(spread(smooth), 0.08);
}

TEST_F(Render, ReliefComesFromTheShapeAndNotFromTheMesh) {
    const Vec3 to_light = direction_at(40, 20);
    View view = ball_in_light(
        "planet.resolution = 17\nlayer = [{ strength = 0.012, octaves = 1, frequency = 12, "
        "ground_level = 0.5 }]",
        to_light);
    view.camera.field_of_view = 1.5;  // So that a hill is many pixels wide.
    const Image image = render(view);
    std::vector<Vec3f> directions = random_directions(3000);
    std::erase_if(directions, [](const Vec3f& d) { return d.x < 0.9; });
    std::vector<float> heights(directions.size());
    std::vector<Vec3f> normals(directions.size());
    view.bodies[0].surface->shape().ground(directions, heights);
    view.bodies[0].surface->shape().normals(directions, heights, normals);
    view.bodies = ball_in_light("", to_light).bodies;
    const Image smooth = render(view);
    Vec3 sums(0);
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const double expected = dot(Vec3(normals[i] - directions[i]), to_light);
        const double seen = color_near(image, view.camera, directions[i]).g -
                            color_near(smooth, view.camera, directions[i]).g;
        sums += Vec3(expected * seen, expected * expected, seen * seen);
    }
    EXPECT_GT(sums.x / std::sqrt(sums.y * sums.z), 0.85);  // Their correlation.
}

TEST_F(Render, AMountainCastsAShadowOnLevelGround) {
    const auto planet = planet_of(
        "color.gradient = '#fff'\nlayer = [{ strength = 1, octaves = 1, frequency = 2, "
        "ground_level = 0.8, clamp = true }]");
    const View view = staged(planet, {.shot = {.phase = 75}});
    const Vec3 to_light = normalize(view.lights[0].position);
    const Image image = render(view);
    const auto is_blocked = [&](const Vec3& place, const Vec3& way, double margin) {
        for (int step = 1; step < 100; ++step) {
            const Vec3 point = place + way * (0.01 * step);
            if (step > 2 &&
                surface_radius(planet->shape(), normalize(point)) > length(point) + margin)
                return true;
        }
        return false;
    };
    std::size_t shaded = 0;
    for (const Vec3 place : random_directions(30000)) {
        const Vec3 to_eye = normalize(view.camera.position - place);
        const Vec3 aside =
            0.03 * normalize(cross(place, to_light));  // Two pixels clear of the shadow's edge.
        if (dot(place, to_eye) < 0.5 || dot(place, to_light) < 0.1 ||
            surface_radius(planet->shape(), normalize(place + 0.03 * to_light)) > 1 ||
            surface_radius(planet->shape(), place) > 1 ||
            !is_blocked(place + aside, to_light, 0.025) ||
            !is_blocked(place - aside, to_light, 0.025) || is_blocked(place, to_eye, -0.01))
            continue;
        ++shaded;
        EXPECT_LT(color_near(image, view.camera, place).g,
                  0.22);  // In the light it would be over 0.4.
    }
    EXPECT_GT(shaded, 3U);
}

TEST_F(Render, CloseUpDetailIsFixedToTheBodyAndLeftOutAtLowQuality) {
    const View view = staged(planet_of("color.material = [{ texture = 'rock', size = 1 }]"),
                             {.shot = {.altitude = 0.003, .pitch = -90}});
    const auto grain = [](const Image& image) {
        Image shifted = image;
        std::ranges::rotate(shifted.bytes, shifted.bytes.begin() + 6);
        return difference(image, shifted);
    };
    const Image image = render(view);
    EXPECT_GT(grain(image), 3 * grain(Renderer({.quality = Quality::low}).picture(view)));

    View moved = view;
    const glm::dmat3 spin = Spin{1, 30, 70}.axes(0.3);
    const Vec3 shift(1e5, -2e5, 3e4);
    moved.bodies[0].axes = spin;
    moved.bodies[0].position = shift;
    moved.camera.axes = spin * view.camera.axes;
    moved.camera.position = shift + spin * view.camera.position;
    moved.lights[0].position = shift + spin * view.lights[0].position;
    EXPECT_LT(difference(image, render(moved)), 0.1 * grain(image));
}

TEST_F(Render, ASmallMoonAtFortyAuHoldsStill) {
    const auto center_of = [&](const Vec3& position, double distance) {
        View view = ball_in_light("", {1, 0, 0});
        view.bodies[0].radius = 5000;
        view.bodies[0].position = position;
        view.lights[0].position = position + Vec3(6e12, 0, 0);
        view.camera.position = position + Vec3(distance, 0, 0);
        view.camera.field_of_view = 2 * std::atan(20000 / distance) / degree;
        const Image image = render(view);
        Vec3 sum(0);
        for (std::size_t y = 0; y < 200; ++y) {
            for (std::size_t x = 0; x < 200; ++x) sum += Vec3(x, y, 1) * double{image.at(x, y).g};
        }
        EXPECT_GT(sum.z, 500);
        return Vec2(sum) / sum.z + 0.5;
    };
    // From nearby, and through a telescope at the Sun.
    for (const double distance : {1e5, 6e12}) {
        for (int step = 0; step < 6; ++step) {
            const Vec3 position = direction_at(37, 11) * 5.984e12 +
                                  Vec3(123.4, 4567.8, -987.6) * static_cast<double>(step);
            EXPECT_LT(length(center_of(position, distance) - 100.0), 0.1) << distance;
        }
    }
}

TEST_F(Render, ABodyStaysVisibleHoweverSmall) {
    View view = ball_in_light("", {1, 0, 0});
    view.bodies[0].color = color_of(0xffffff);
    for (const double radius : {0.1, 0.04, 0.025, 0.02, 1e-3, 1e-12, 0.0}) {
        view.bodies[0].radius = radius;
        EXPECT_GT(render(view).at(100, 100).g, 0.5) << radius;
    }
}

TEST_F(Render, WithNoQualityGivenASoftwareDriverGetsLow) {
    const bool software =
        std::string(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).find("pipe") !=
        std::string::npos;
    EXPECT_EQ(Renderer({.quality = std::nullopt}).quality(),
              software ? Quality::low : Quality::high);
}

}  // namespace
}  // namespace nebula::test
