#include "editing/edits/written_units.h"
#include "editing/view/pointer.h"
#include "editing_support.h"

namespace nebula::test {
namespace {

class Walking : public Editing {
protected:
    static constexpr double radius = 6371000;

    Walking() {
        folder.write("terra.toml",
                     "[planet]\nradius = '6371 km'\n[ground]\n[atmosphere]\nheight = '64 km'");
        folder.write(
            "system.toml",
            "[system]\nunits = 'si'\n[[body]]\nname = 'Sun'\nkind = 'star'\nradius = 7e8\nmass = "
            "2e30\n[[body]]\nname = 'Terra'\nplanet = 'terra.toml'\nmass = 6e24\nspin_period = '24 "
            "h'\norbit = { around = 'Sun', semi_major_axis = '1 au' }");
        session.emplace(LoadedProject(open()), desktop_host());
        view().navigator().resize(800, 600);
        session->finish();
        view().follow(1, true);
        session->update(0);
    }

    SessionView& view() { return session->view(); }
    DrawnBody terra() { return view().visible_bodies().at(1); }
    double altitude() {
        return altitude_over(terra(), view().navigator().camera().position) * radius;
    }
    /// In Terra's own frame, in meters.
    Vec3 place() {
        return (view().navigator().camera().position - terra().position) * terra().axes;
    }

    void land() {
        Pointer(*session).land_at({430, 280});
        while (view().navigator().is_gliding()) session->update(0.1);
    }

    std::optional<Session> session;
};

TEST_F(Walking, LandingIsOneUnbrokenMoveToThePlaceThatWasPointedAt) {
    const Camera start = view().navigator().camera();
    Pointer(*session).land_at({430, 280});
    while (view().navigator().is_gliding()) {
        const Camera before = view().navigator().camera();
        const double high = altitude();
        session->update(0.02);
        ASSERT_LT(distance(before.position, view().navigator().camera().position), 0.07 * high);
        ASSERT_GT(dot(before.axes[2], view().navigator().camera().axes[2]), std::cos(1 * degree));
    }
    EXPECT_NEAR(altitude(), 1.7, 0.01);
    EXPECT_LT(distance(*pixel_at(start, view().navigator().camera().position), Vec2(430, 280)),
              0.5);
}

TEST_F(Walking, ItKeepsToTheGroundAndTurnsWithThePlanet) {
    land();
    const Vec3 start = place();
    view().navigator().steer({0, 0, -1}, 0);
    for (int step = 0; step < 100; ++step) session->update(0.1);
    view().navigator().steer(Vec3(0), 0);
    EXPECT_NEAR(distance(place(), start), 34, 0.3);
    EXPECT_NEAR(altitude(), 1.7, 0.01);

    const Vec3 rest = place();
    const auto hour = [&] {
        const std::string text = view().whereabouts();
        const std::size_t colon = text.find(':');
        return std::stod(text.substr(colon - 2)) + std::stod(text.substr(colon + 1)) / 60;
    };
    const double first = hour();
    session->player().play();
    while (session->player().simulation().time() < 3600) session->update(0.001);
    const double hours = session->player().simulation().time() / 3600;
    EXPECT_LT(distance(place(), rest), 0.01);
    // A solar day is longer than a turn by one part in 365.
    EXPECT_NEAR(std::remainder(hour() - first - hours * (1 - 1 / 365.0), 24), 0, 0.03);
    view().take_off();
    EXPECT_FALSE(view().navigator().is_flying());
}

TEST_F(Walking, AStarHasNoGround) {
    view().follow(0, true);
    session->update(0);
    EXPECT_THAT(error_of([&] { land(); }), HasSubstr("no ground"));
}

TEST_F(Walking, EachAddedScatterHasANameOfItsOwn) {
    for (int i = 0; i < 2; ++i)
        session->change(
            "Add", [&](Revision& revision) { add_section(revision, Editing::terra({"scatter"})); });
    EXPECT_EQ(session->now().file(path("terra.toml")).planet().scatters.size(), 2U);
}

TEST_F(Walking, ALengthKeepsItsUnitThroughAnEdit) {
    const Address key = Editing::terra({"atmosphere", "height"});
    session->change("Set", [&](Revision& revision) {
        set_value(revision, key, 80000 / radius);
        write_in_units(revision, key, {"km"});
    });
    EXPECT_THAT(session->now().file(path("terra.toml")).document.text(), HasSubstr("80 km"));
}

}  // namespace
}  // namespace nebula::test
