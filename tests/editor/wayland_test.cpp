#include <QApplication>
#include <QProcess>
#include <QScopeGuard>

#include "editor_driver.h"

namespace nebula::test {
namespace {

/// The compositor is a window that fills the test's own X display, so X's mouse is its mouse.
void work_the_mouse(const QString& commands) {
    QProcess tool;
    tool.start("xdotool", commands.split(' '));
    if (!tool.waitForFinished() || tool.exitCode() != 0) throw std::runtime_error("xdotool failed");
    QTest::qWait(20);
}

class UnderWayland : public Editor {};

// The test below runs this one, in a process of its own.
TEST_F(UnderWayland, DISABLED_MouseLookGoesOnPastTheEdge) {
    ASSERT_EQ(QGuiApplication::platformName(), "wayland");
    window->showFullScreen();
    await([&] { return window->width() == 1600; }, "the whole screen");
    // Until the compositor has the window's first full frame, a click misses it.
    int clicks_held = 0;
    await(
        [&] {
            work_the_mouse("mousemove 301 300 mousemove 300 300 click 1");
            QTest::qWait(600);  // Longer than a double click.
            const bool held = window->isActiveWindow() && window->viewport().underMouse();
            clicks_held = held ? clicks_held + 1 : 0;
            return clicks_held == 2;
        },
        "the picture to take a click");
    press(Qt::Key_F);
    await([&] { return window->viewport().cursor().shape() == Qt::BlankCursor; }, "the capture");
    QTest::qWait(200);
    const QPoint cursor = QCursor::pos();
    const Camera before = session().view().navigator().camera();
    for (int step = 0; step < 25; ++step) work_the_mouse("mousemove_relative 50 0");
    // 1.6 times the angle of the pixels, and to the right.
    const double wanted = 1.6 * 1250 / before.focal_length();
    await(
        [&] {
            const Vec3 ahead = -session().view().navigator().camera().axes[2] * before.axes;
            return std::abs(std::remainder(std::atan2(ahead.x, -ahead.z) - wanted, 2 * pi)) < 0.01;
        },
        "the turn");
    // The cursor has stayed, where it would otherwise be over the inspector.
    EXPECT_EQ(QCursor::pos(), cursor);
    press(Qt::Key_Escape);
    QTest::qWait(200);
    work_the_mouse("mousemove_relative -- -20 0");
    await([&] { return QCursor::pos() != cursor; }, "the cursor to be free");
}

TEST(Wayland, MouseLookWorks) {
    const Workspace folder;
    std::filesystem::permissions(folder.path(""), std::filesystem::perms::owner_all);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("XDG_RUNTIME_DIR", folder.path("").c_str());
    QProcess compositor;
    compositor.setProcessEnvironment(environment);
    // With the desktop shell, a window that is slow to start sometimes never gets the pointer.
    compositor.start("weston",
                     {"--backend=x11-backend.so", "--shell=kiosk-shell.so", "--use-pixman",
                      "--no-config", "--socket=own", "--width=1600", "--height=900"});
    const auto stop = qScopeGuard([&] {
        compositor.terminate();
        compositor.waitForFinished();
    });
    ASSERT_TRUE(QTest::qWaitFor([&] { return std::filesystem::exists(folder.path("own")); }, 60000))
        << compositor.readAllStandardError().toStdString();
    environment.insert("WAYLAND_DISPLAY", "own");
    environment.insert("NEBULA_TEST_PLATFORM", "wayland");
    QProcess inner;
    inner.setProcessEnvironment(environment);
    inner.setProcessChannelMode(QProcess::MergedChannels);
    inner.start(QCoreApplication::applicationFilePath(),
                {"--gtest_also_run_disabled_tests", "--gtest_filter=UnderWayland.*"});
    inner.waitForFinished(-1);
    EXPECT_THAT(inner.readAll().toStdString(), HasSubstr("[  PASSED  ] 1 test"));
}

}  // namespace
}  // namespace nebula::test
