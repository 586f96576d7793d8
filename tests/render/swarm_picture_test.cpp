#include "support/pictures.h"

namespace nebula::test {
namespace {

TEST_F(Render, AGalaxyGlowsAsBrightlyWithFewStarsAsWithMany) {
    const auto picture = [&](const std::string& count) {
        return render(staged(
            scene_of("body = [{ name = 'a', mass = 0 }]\n"
                     "swarm = [{ kind = 'galaxy', around = 'a', mass = 1, radius = 1, count = " +
                     count + " }]"),
            {.width = 200, .height = 200, .shot = {.from = Vec3(0, 0, 1), .distance = 6}}));
    };
    const auto lit = [](const Image& image, float level) {
        return static_cast<double>(
            count_pixels(image, [&](const Vec3f& color) { return color.b > level; }));
    };
    const Image few = picture("3000");
    const Image many = picture("40000");
    EXPECT_NEAR(lit(few, 0.4F) / lit(many, 0.4F), 1, 0.2);
    // The disk is 62 pixels in radius, and the halo beyond it is dark.
    EXPECT_NEAR(std::sqrt(lit(many, 0.1F) / pi), 62, 8);
}

TEST_F(Render, APlanetShadesItsRing) {
    View view = ball_in_light("", {0, 1, 0});
    view.camera.position *= 3;
    for (const double y : {-2.0, 2.0})
        view.rocks.push_back({{0, y, 0}, 0.3, color_of(0xffffff), 0, 0, 1, 0, 1});
    const Image image = render(view);
    EXPECT_GT(color_near(image, view.camera, {0, 2.15, 0}).g, 0.5);
    EXPECT_LT(color_near(image, view.camera, {0, -1.85, 0}).g, 0.2);
}

TEST_F(Render, WhatIsLeftOfAShatteringIsMoltenAllOver) {
    const auto molten = [&](const std::string& debris_mass, double side) {
        const Scene scene = scene_of(
            "body = [{ name = 'a', mass = 100, radius = 1 }]\n"
            "swarm = [{ kind = 'debris', around = 'a', formed = 0, grains = ['1 " +
            debris_mass + " 0.1 0 0 90 0 0 0'] }]");
        const View view = staged(scene, {.width = 200,
                                         .height = 200,
                                         .focus = 0,
                                         .shot = {.from = Vec3(side, 0, 0)},
                                         .sun = Vec3(-side, 0.8, 0)});
        return count_pixels(render(view), [](const Vec3f& color) {
            return color.r > 0.2F && color.r > 1.5F * color.b;
        });
    };
    EXPECT_GT(molten("50", 1), 5000);
    EXPECT_GT(molten("50", -1), 5000);
    EXPECT_EQ(molten("1", 1), 0);
}

TEST_F(Render, ACraterGlowsOnTheNightSideUntilItIsCold) {
    const auto glowing = [&](const std::string& time) {
        const Scene scene = scene_of("system = { time = " + time + R"( }
            body = [{ name = 'a', mass = 100, radius = 1 }]
            crater = [{ body = 'a', at = [0, 0], size = 0.3, time = 0 }])");
        return count_pixels(
            render(staged(scene,
                          {.focus = 0, .shot = {.from = Vec3(1, 0, 0)}, .sun = Vec3(-1, 0.8, 0)})),
            [](const Vec3f& color) { return color.r > 0.35F && color.r > 1.5F * color.b; });
    };
    EXPECT_EQ(glowing("-1"), 0);
    EXPECT_GT(glowing("3"), 1000);
    EXPECT_THAT(glowing("40"), testing::AllOf(testing::Gt(20), testing::Lt(glowing("3") / 2)));
    EXPECT_EQ(glowing("100"), 0);
}

}  // namespace
}  // namespace nebula::test
