#include <QDockWidget>
#include <QLineEdit>
#include <QTreeWidget>

#include "core/files.h"
#include "editor_driver.h"

namespace nebula::test {
namespace {

TEST_F(Editor, AClickInTheAlmanacStandsInTheShadowFacingTheSun) {
    select("Terra");
    window->findChild<QDockWidget*>("Almanac")->raise();
    click("Look ahead");
    auto* events = find<QTreeWidget>("almanac_events");
    const auto eclipses = events->findItems("Total eclipse of Sun", Qt::MatchStartsWith, 1);
    ASSERT_GE(eclipses.size(), 2);
    double later = HUGE_VAL;
    for (QTreeWidgetItem* row : {eclipses[1], eclipses[0]}) {
        events->scrollToItem(row);
        QTest::mouseClick(events->viewport(), Qt::LeftButton, {},
                          events->visualItemRect(row).topLeft() + QPoint(20, 5));
        await(
            [&] {
                return !session().player().sought() && session().view().compose().totality == 1;
            },
            "the shadow");
        const View view = session().view().compose();
        EXPECT_LT(length(Vec2(view.camera.to_screen(view.camera.to_view(view.lights[0].position)))),
                  0.4 * view.camera.size().y);
        EXPECT_LT(view.time, later);
        later = view.time;
    }
    answer("A page to print", "What should the file hold?");
    choose_file(path("sky.html"));
    click("Save…", window->findChild<QDockWidget*>("Almanac"));
    await([&] { return std::filesystem::exists(path("sky.html")); }, "the page");
    EXPECT_THAT(read_file(path("sky.html")), HasSubstr("An almanac of Terra"));
    EXPECT_FALSE(session().project().has_edits());

    set(session(), {path("system.toml"), {"body", "1", "spin_period"}}, 77.0);
    await([&] { return events->topLevelItemCount() == 0; }, "the old events to go");
}

}  // namespace
}  // namespace nebula::test
