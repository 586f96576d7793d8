// What a person sees and expects of the window: its keys, its notices and its texts.
#include <QAbstractItemView>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QScrollBar>
#include <QTextBrowser>

#include "core/files.h"
#include "editing/inspect/inspection.h"
#include "editor/widgets/theme.h"
#include "editor_driver.h"

namespace nebula::test {
namespace {

using testing::IsEmpty;

/// The texts that do not fit their widgets.
std::vector<std::string> clipped_texts(const QWidget* within) {
    std::vector<std::string> clipped;
    for (const QWidget* widget : within->findChildren<QWidget*>()) {
        const bool is_list = qobject_cast<const QComboBox*>(widget) != nullptr;
        const QString text = widget->property(is_list ? "currentText" : "text").toString();
        if (!widget->isVisible() || text.isEmpty()) continue;
        // A list has its arrow beside the text.
        const int needed =
            widget->fontMetrics().size(Qt::TextShowMnemonic, text).width() + (is_list ? 24 : 0);
        const auto* label = qobject_cast<const QLabel*>(widget);
        const auto* tool = qobject_cast<const QToolButton*>(widget);
        const bool fits =
            label != nullptr && label->wordWrap()
                ? label->heightForWidth(label->width()) <= label->height()
            : tool != nullptr && tool->toolButtonStyle() == Qt::ToolButtonIconOnly ? true
            // A field has a frame and padding.
            : qobject_cast<const QLineEdit*>(widget) != nullptr ? needed + 10 <= widget->width()
                                                                : needed <= widget->width();
        if (!fits || (tool != nullptr && tool->property("role") == "card" && text.contains("…")))
            clipped.push_back(text.toStdString());
    }
    return clipped;
}

TEST_F(Editor, EscClosesOnlyWhatIsInnermost) {
    const auto open_and_escape = [](QComboBox* box) {
        box->showPopup();
        await([&] { return box->view()->isVisible(); }, "the dropdown");
        QTest::keyClick(box->view()->window()->windowHandle(), Qt::Key_Escape);
        EXPECT_FALSE(box->view()->isVisible());
    };
    // The driver fails the test on a question that it was not told of.
    open_and_escape(find<QComboBox>("reach"));
    in_dialog([&](QWidget* dialog) {
        open_and_escape(find<QComboBox>("Kind", dialog));
        EXPECT_TRUE(dialog->isVisible());
        click("Cancel", dialog);
    });
    click("new_body");
    find<QLineEdit>("", find("check span"))->setFocus();
    press(Qt::Key_Escape);
    EXPECT_TRUE(window->viewport().hasFocus());
}

TEST_F(Editor, TypedUnitsStayInTheFileAndOnScreen) {
    choose_in_menu("New real-sized system");
    in_dialog([&](QWidget* dialog) { click("Create", dialog); });
    click("new_body");
    const auto text = [&] { return context->now().file(context->now().root()).document.text(); };
    const auto shown = [&](const char* row) {
        QTest::qWait(40);
        return find<QLineEdit>("", find(row))->text().toStdString();
    };
    for (const auto& [row, typed] : {std::pair{"body.orbit.semi_major_axis", "0.04 au"},
                                     {"body.spin_period", "52 h"},
                                     {"body.radius", "0.73 earth"},
                                     {"body.mass", "2.5 earth"}}) {
        type(row, typed);
        EXPECT_THAT(text(), HasSubstr(std::string(" = \"") + typed + '"'));
        EXPECT_EQ(shown(row), typed);
    }
    auto* slider = find<QSlider>("", find("body.mass"));
    drag(slider, slider->rect().center(), slider->rect().center() + QPoint(20, 0));
    EXPECT_GT(context->now().system().bodies[1].gm, 3 * 3.986e14);
    EXPECT_THAT(text(), testing::ContainsRegex("mass = \"[0-9.]{1,4} earth\""));
    press(QKeySequence::Undo);
    choose_file(path("real.toml"));
    press(QKeySequence::Save);
    start("real.toml");
    session().select(Selection::of_body(1));
    EXPECT_EQ(shown("body.mass"), "2.5 earth");
    type("time scale", "72 h");
    EXPECT_EQ(shown("time scale"), "72 h");
}

TEST_F(Editor, TheNewBodyDialogProposesAnewForEachKindAndParent) {
    choose_in_menu("New real-sized system");
    const auto shown = [&](const char* row, QWidget* dialog) {
        return find<QLineEdit>("", find(row, dialog))->text().toStdString();
    };
    in_dialog([&](QWidget* dialog) {
        EXPECT_EQ(shown("Mass", dialog), "1 earth");
        choose("Kind", "Star", dialog);
        EXPECT_EQ(shown("Mass", dialog), "0.5 sun");
        QTest::keyClicks(find<QLineEdit>("Name", dialog), "Twin");
        type("Radius", "0.55 sun", dialog);
    });
    click("new_body");
    EXPECT_THAT(context->now().file(context->now().root()).document.text(),
                HasSubstr("\"0.55 sun\""));
    in_dialog([&](QWidget* dialog) {
        EXPECT_EQ(find<QComboBox>("Motion", dialog)->currentText().toStdString(),
                  "Circular orbit around Sun + Twin (center of mass)");
        EXPECT_THAT(clipped_texts(dialog), IsEmpty());
        choose("Kind", "Black hole", dialog);
        choose("Motion", "Circular orbit around Twin", dialog);
        EXPECT_THAT(text_in(dialog).toStdString(), HasSubstr("No such body would stay"));
        EXPECT_FALSE(find("Create", dialog)->isEnabled());
        click("Cancel", dialog);
    });
    click("new_body");
}

TEST_F(Editor, NoTextIsClippedInASmallWindow) {
    folder.write("a-planet-with-a-long-name.toml", "planet.radius = 2");
    for (const FilePath& file : {path("system.toml"), source_path("examples/solar-system.toml"),
                                 source_path("examples/halcyon/system.toml"),
                                 source_path("examples/flight/earth-orbit.toml")}) {
        window->files().open(file);
        const auto look = [&] {
            // The panels are refreshed, and laid out a moment later.
            QTest::qWait(120);
            std::ignore =
                QTest::qWaitFor([&] { return clipped_texts(window.get()).empty(); }, 3000);
            EXPECT_EQ(window->size(), QSize(1280, 720));
            EXPECT_THAT(clipped_texts(window.get()), IsEmpty()) << file;
        };
        session().select({Selection::Kind::system});
        look();
        session().select(Selection::of_body(2));
        look();
        session().player().step();
        session().select(Selection::of_body(context->now().system().bodies.size() - 1));
        look();
        session().select(Selection::of_body(2));
        for (const char* tab : tab_names) {
            click(tab);
            look();
        }
    }
}

TEST_F(Editor, AnUntickedBoxStandsOutFromThePanel) {
    const auto luminance = [](QRgb color) {
        const Vec3f light = to_linear(color_of(color & 0xffffffU));
        return dot(light, Vec3f(0.2126F, 0.7152F, 0.0722F));
    };
    select("Terra");
    const QImage box = find<QCheckBox>("", find("body.rogue"))->grab().toImage();
    float brightest = 0;
    for (int y = 0; y < box.height(); ++y)
        brightest = std::max(brightest, luminance(box.pixel(7, y)));
    // WCAG's contrast ratio, and what it asks of text.
    EXPECT_GT((brightest + 0.05) / (luminance(editor::theme::panel) + 0.05), 4.5);
}

TEST_F(Editor, HintsAreNumberedInTurn) {
    const auto shows = [&](const char* text) {
        await([&] { return text_in(find("hint")).contains(text); }, text);
    };
    click("play");
    click("stop");
    shows("1 of 6:  Move the cursor");
    QTest::mouseMove(window->windowHandle(),
                     window->viewport().mapTo(window.get(), place_of("Terra")));
    shows("2 of 6:  Click");
    select("Terra");
    shows("3 of 6:  Change");
    type("body.radius", "4");
    shows("4 of 6:  Deselect");
    press(Qt::Key_Tab);
    shows("5 of 6:  Let it go");
}

TEST_F(Editor, TheOfferToKeepThePlayedStateGoesWhenThatDoes) {
    for (const auto& deed : std::initializer_list<std::function<void()>>{
             [&] { window->files().open(path("system.toml")); }, [&] { click("play"); },
             [&] { click("new_belt"); }}) {
        click("step");
        click("stop");
        const QWidget* offer = find("Offer");
        deed();
        // It would go by itself in the end, but not within one pass of the window's clock.
        window->viewport().hud().tick();
        EXPECT_FALSE(offer->isVisible());
    }
}

TEST_F(Editor, RecoveryNamesNoFileForWhatNeverHadOne) {
    press(QKeySequence::New);
    click("new_belt");
    await_autosave();
    start("system.toml", true);
    in_dialog([&](QWidget* dialog) {
        EXPECT_THAT(text_in(dialog).toStdString(),
                    testing::AllOf(HasSubstr("“New system”"), testing::Not(HasSubstr(".toml"))));
        click("Discard it", dialog);
    });
    window->offer_recovery();
}

TEST_F(Editor, AutomaticUpdateSaysWhatItCosts) {
    for (const char* said : {"wait for Regenerate", "keeps the processor busy"}) {
        choose_in_menu("Update planets automatically (takes processor time)");
        EXPECT_THAT(text_in(find("notice")).toStdString(), HasSubstr(said));
    }
}

TEST_F(Editor, HelpOpensTheManualAndItsLinksLeadOn) {
    choose_in_menu("Tutorial");
    auto* manual = find<QTextBrowser>("manual");
    EXPECT_THAT(manual->toPlainText().toStdString(),
                testing::StartsWith("Five minutes to a world"));
    EXPECT_FALSE(manual->document()
                     ->resource(QTextDocument::ImageResource, QUrl("images/overview.jpg"))
                     .value<QImage>()
                     .isNull());
    manual->anchorClicked(QUrl("orbits.md#collisions"));
    EXPECT_THAT(manual->source().path().toStdString(), testing::EndsWith("docs/orbits.md"));
    EXPECT_GT(manual->verticalScrollBar()->value(), 0);
    choose_in_menu("Manual");
    EXPECT_THAT(manual->toPlainText().toStdString(), HasSubstr("Every key, range and default"));
}

TEST_F(Editor, MapsAreExportedAsChosen) {
    select("Terra");
    in_dialog([&](QWidget* dialog) {
        for (QCheckBox* box : dialog->findChildren<QCheckBox*>())
            box->setChecked(box->objectName() == "height");
        choose("height_format", "R32", dialog);
        type("width", "32", dialog);
    });
    choose_file(path(""));
    choose_in_menu("Export maps…");
    std::vector<std::string> names;
    for (const auto& file : std::filesystem::directory_iterator(path("terra-maps")))
        names.push_back(file.path().filename().string());
    EXPECT_THAT(names, testing::UnorderedElementsAre("height.r32", "maps.json"));
    EXPECT_EQ(folder.read("terra-maps/height.r32").size(), 32 * 16 * sizeof(float));
}

TEST_F(Editor, ARegionIsExportedAsATerrain) {
    select("Terra");
    in_dialog([&](QWidget* dialog) { type("center", "20, 10", dialog); });
    answer("Maps for a terrain", "What should the region become?");
    in_dialog([&](QWidget* dialog) {
        choose("target", "Unity", dialog);
        type("width", "32", dialog);
    });
    choose_file(path(""));
    choose_in_menu("Export a region…");
    EXPECT_EQ(folder.read("terra-terrain/height.raw").size(), 33 * 33 * 2U);
    EXPECT_THAT(folder.read("terra-terrain/README.txt"), HasSubstr("longitude 20, latitude 10"));
}

TEST_F(Editor, TheTopViewAndTheCenterDotHaveKeys) {
    press(Qt::SHIFT | Qt::Key_H);
    place_of("Sun");
    EXPECT_NEAR(session().view().navigator().camera().axes[2].z, 1, 1e-9);
    session().view().follow(1);
    place_of("Terra");
    press(Qt::Key_V);
    QTest::mouseClick(&window->viewport(), Qt::LeftButton, {}, QPoint(5, 5));
    EXPECT_EQ(session().selection().body(), 1U);
}

}  // namespace
}  // namespace nebula::test
