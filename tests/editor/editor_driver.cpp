#include "editor_driver.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>

#include "editor/widgets/theme.h"
#include "workbench/files/projects.h"

namespace nebula::test {

Editor::Editor() {
    QObject::connect(&dialog_timer_, &QTimer::timeout, &dialog_timer_, [this] {
        QMetaObject::invokeMethod(&dialog_timer_, [this] { serve_dialog(); }, Qt::QueuedConnection);
    });
    dialog_timer_.start(20);
    qputenv("XDG_DATA_HOME", path("../data").c_str());
    std::filesystem::create_directories(path("../data"));
    start();
}

Editor::~Editor() {
    EXPECT_TRUE(scripts_.empty()) << "a dialog did not open";
    window.reset();
}

void Editor::start(const std::string& file, bool crash) {
    if (window && !crash) window->close();
    window.reset();
    context = std::make_unique<editor::EditorContext>(
        load_project(path(file), editor::examples_folder()), editor::qt(path("../state").string()));
    window = std::make_unique<editor::MainWindow>(*context);
    window->show();
    window->activateWindow();
    await([&] { return window->isActiveWindow() && !window->viewport().picture().pixels.empty(); },
          "the first picture");
}

void Editor::await(const std::function<bool()>& condition, const std::string& what) {
    if (!QTest::qWaitFor(condition, 60000)) throw std::runtime_error("waited in vain for " + what);
}

void Editor::reveal(QWidget* widget) {
    QTest::qWait(20);
    for (QWidget* above = widget; above != nullptr; above = above->parentWidget()) {
        if (auto* scroller = qobject_cast<QScrollArea*>(above))
            scroller->ensureWidgetVisible(widget);
    }
}

void Editor::serve_dialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (dialog == nullptr || dialog->objectName() == "job" || !dialog->isVisible() ||
        !served_.insert(dialog).second)
        return;
    QObject::connect(dialog, &QObject::destroyed, &dialog_timer_,
                     [this, dialog] { served_.erase(dialog); });
    try {
        if (scripts_.empty())
            throw std::runtime_error("an unexpected dialog: " + text_in(dialog).toStdString());
        const auto script = scripts_.front();
        scripts_.pop_front();
        dialog->activateWindow();
        await([&] { return dialog->isActiveWindow(); }, "the dialog's focus");
        script(dialog);
    } catch (const std::exception& error) {
        ADD_FAILURE() << error.what();
        dialog->reject();
    }
}

QString Editor::text_in(const QWidget* widget) {
    QStringList texts;
    for (const QLabel* label : widget->findChildren<QLabel*>()) {
        if (label->isVisible()) texts.append(label->text());
    }
    return texts.join('\n');
}

void Editor::answer(const QString& button, const QString& expected_text) {
    in_dialog([=, this](QWidget* dialog) {
        EXPECT_THAT(text_in(dialog).toStdString(), HasSubstr(expected_text.toStdString()));
        click(button, dialog);
    });
}

void Editor::choose_file(const FilePath& file) {
    in_dialog(
        [=, this](QWidget* dialog) { type("fileNameEdit", editor::qt(file.string()), dialog); });
}

void Editor::click(const QString& name, QWidget* within) {
    auto* button = find<QAbstractButton>(name, within);
    await([&] { return button->isEnabled(); }, name.toStdString() + " to be enabled");
    QTest::mouseClick(button, Qt::LeftButton, {}, QPoint(7, button->height() / 2));
}

void Editor::press(const QKeySequence& keys) {
    // With no window manager, nothing gives the focus back after a dialog.
    window->activateWindow();
    await([&] { return window->isActiveWindow(); }, "the window's focus");
    QTest::qWait(40);
    QTest::keySequence(window->windowHandle(), keys);
}

void Editor::type(const QString& row, const QString& text, QWidget* within) {
    QWidget* holder = find(row, within);
    auto* line = qobject_cast<QLineEdit*>(holder) != nullptr ? qobject_cast<QLineEdit*>(holder)
                                                             : find<QLineEdit>("", holder);
    QTest::keyClick(line, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(line, text);
    QTest::keyClick(line, Qt::Key_Return);
}

void Editor::choose(const QString& name, const QString& text, QWidget* within) {
    QWidget* holder = find(name, within);
    auto* box = qobject_cast<QComboBox*>(holder) != nullptr ? qobject_cast<QComboBox*>(holder)
                                                            : find<QComboBox>("", holder);
    const int row = box->findText(text);
    if (row < 0) throw std::runtime_error("no choice " + text.toStdString());
    for (int step = 0; step < 99 && box->currentIndex() != row; ++step)
        QTest::keyClick(box, box->currentIndex() < row ? Qt::Key_Down : Qt::Key_Up);
}

void Editor::choose_in_menu(const QString& text) {
    for (QMenu* menu : window->findChildren<QMenu*>()) {
        if (menu->objectName() == "targets") menu->aboutToShow();
        for (QAction* action : menu->actions()) {
            if (action->text() != text) continue;
            await([&] { return action->isEnabled(); }, "the menu");
            return action->trigger();
        }
    }
    FAIL() << text.toStdString();
}

void Editor::await_autosave() {
    await(
        [&] {
            return std::ranges::any_of(
                std::filesystem::directory_iterator(path("../state/recovery")),
                [](const auto& file) { return file.path().extension() == ".toml"; });
        },
        "the autosave");
}

void Editor::drag(QWidget* widget, QPoint from, QPoint to, bool release) {
    QTest::mousePress(widget, Qt::LeftButton, {}, from);
    for (int step = 1; step <= 5; ++step) {
        QTest::mouseMove(widget, from + (to - from) * step / 5);
        QTest::qWait(20);
    }
    if (release) QTest::mouseRelease(widget, Qt::LeftButton, {}, to);
}

QPoint Editor::place_of(const std::string& body) {
    QTest::qWait(40);
    await([&] { return !session().view().navigator().is_gliding(); }, "the camera");
    const System now = session().player().simulation().snapshot();
    const Vec2 pixel = *pixel_at(session().view().navigator().camera(),
                                 now.bodies[find_body(now, body)].state.position);
    return QPointF(pixel.x, pixel.y).toPoint();
}

void Editor::select(const std::string& body) {
    QTest::mouseClick(&window->viewport(), Qt::LeftButton, {}, place_of(body));
    if (session().selection().body() != context->now().find_body(body))
        throw std::runtime_error("a click missed " + body);
    QTest::qWait(40);
}

}  // namespace nebula::test

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    if (testing::GTEST_FLAG(list_tests)) return RUN_ALL_TESTS();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("NEBULA_TEST_PLATFORM", "xcb").toUtf8());
    const QApplication application(argc, argv);
    nebula::editor::theme::apply();
    return RUN_ALL_TESTS();
}
