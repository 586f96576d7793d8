#include "editor_driver.h"

namespace nebula::test {
namespace {

TEST_F(Editor, AKeyLandsOnAPlanetAndTakesOffAgain) {
    folder.must_run("nebula new moon --radius 2km -o rock.toml");
    start("rock.toml");
    const Navigator& navigator = session().view().navigator();
    await([&] { return window->viewport().picture().ticket > 0; }, "a picture");
    press(Qt::Key_J);
    await([&] { return navigator.walker() && !navigator.is_gliding(); }, "the landing");
    EXPECT_THAT(session().view().whereabouts(), HasSubstr("eyes 1.7 m above it"));
    const Vec3 landed = navigator.camera().position;
    QTest::keyPress(&window->viewport(), Qt::Key_W);
    await([&] { return distance(navigator.camera().position, landed) > 1; }, "a step");
    QTest::keyRelease(&window->viewport(), Qt::Key_W);
    press(Qt::Key_J);
    await([&] { return !navigator.is_flying() && length(navigator.camera().position) > 4000; },
          "the way back up");
}

}  // namespace
}  // namespace nebula::test
