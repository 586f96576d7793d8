#include "editing/editing_support.h"

namespace nebula::test {
namespace {

class Sculpting : public Editing {
protected:
    Sculpting()
        : session(LoadedProject(open()), desktop_host([] {})), sculptor(session.sculptor()) {
        session.select(Selection::of_body(1));
        sculptor.set_open(true);
    }

    /// A pixel is a tenth of a degree.
    void drag(const std::vector<Vec2>& places) {
        const auto aim = [](const Vec2& place) {
            return Aim{direction_at(place.x, place.y), 0.1 * degree};
        };
        ASSERT_TRUE(sculptor.press(aim(places.front())));
        for (const Vec2& place : places) sculptor.move(aim(place));
        sculptor.release();
    }

    const PlanetSettings& planet() const { return session.now().file(path("terra.toml")).planet(); }
    const std::string& text() const {
        return session.now().file(path("terra.toml")).document.text();
    }

    Session session;
    Sculptor& sculptor;
};

TEST_F(Sculpting, AFeatureIsPulledOutMovedSizedAndTurnedAndEachDragIsOneUndo) {
    sculptor.set_tool(FeatureKind::volcano);
    drag({{170, 0}, {175, 0}, {180, 0}});
    ASSERT_EQ(planet().features.size(), 1U);
    EXPECT_EQ(planet().features[0].at, Vec2(170, 0));
    EXPECT_EQ(planet().features[0].size, 0.175);
    drag({{170, 0}, {179, 0}, {-170, 0}});
    EXPECT_EQ(planet().features[0].at, Vec2(-170, 0));
    drag({{-160, 0}, {-150, 0}});
    EXPECT_EQ(planet().features[0].size, 0.35);
    drag({{-170, 20}, {-170, 10}});
    EXPECT_EQ(planet().features[0].aspect, 0.5);
    drag({{167.5, 0}, {-170, -22}});
    EXPECT_EQ(planet().features[0].turn, 90);
    EXPECT_FALSE(sculptor.press({direction_at(0, 0), 0.001})) << "elsewhere, a drag turns the view";
    for (int i = 0; i < 5; ++i) session.undo();
    EXPECT_EQ(text(), written_planet);
    EXPECT_FALSE(sculptor.chosen());
}

TEST_F(Sculpting, APathKeepsOnlyItsCornersAndThoseCanBeDragged) {
    std::vector<Vec2> places;
    for (int i = 0; i <= 40; ++i) places.emplace_back(std::min(2 * i, 40), std::max(2 * i - 40, 0));
    sculptor.set_tool(FeatureKind::range);
    drag(places);
    EXPECT_EQ(planet().features.at(0).path, (PlaceList{{0, 0}, {40, 0}, {40, 40}}));
    drag({{0, 0}, {-5, -5}});
    EXPECT_EQ(planet().features[0].path, (PlaceList{{-5, -5}, {40, 0}, {40, 40}}));
}

TEST_F(Sculpting, StrokesAreLinesOfTextAndEscapeTakesOneBack) {
    sculptor.set_tool(BrushTool::paint);
    drag({{0, 0}, {10, 0}});
    sculptor.set_tool(BrushTool::land);
    drag({{5, 5}});
    EXPECT_THAT(text(), testing::EndsWith("[brush]\nstrokes = [\n    \"paint 0.0524 #b5573a 0.5 "
                                          "0,0 10,0\",\n    \"land 0.0524 5,5\",\n]\n"));
    const std::string before = text();
    sculptor.press({});
    EXPECT_NE(text(), before);
    EXPECT_TRUE(sculptor.cancel());
    sculptor.move(Aim{direction_at(3, 3)});
    EXPECT_EQ(text(), before);
}

TEST_F(Sculpting, MasksFollowAFeaturesNameAndKeepItFromBeingRemoved) {
    sculptor.set_tool(FeatureKind::area);
    drag({{0, 0}});
    set(session, terra({"layer", "1", "avoid"}), std::string("Area"));
    set(session, terra({"feature", "0", "name"}), std::string("Plain"));
    EXPECT_EQ(planet().layers[1].avoid, "Plain");
    EXPECT_THAT(error_of([&] { sculptor.remove_chosen(); }), HasSubstr("is the mask of \"hills\""));
}

TEST_F(Sculpting, TheCameraGoesToALandmark) {
    sculptor.set_tool(LandmarkTool{PropModel::tower});
    drag({{40, -20}});
    session.finish();
    sculptor.go_to_chosen();
    for (int i = 0; i < 50; ++i) session.update(0.25);
    const Camera& camera = session.view().navigator().camera();
    const Vec3 to_tower = session.player().simulation().state(1).position +
                          5.05 * direction_at(40, -20) - camera.position;
    EXPECT_LT(length(to_tower), 1);
    EXPECT_GT(dot(normalize(to_tower), -camera.axes[2]), 0.9);
}

}  // namespace
}  // namespace nebula::test
