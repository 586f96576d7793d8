#include <QColorDialog>
#include <QDockWidget>
#include <QKeySequenceEdit>
#include <QListWidget>
#include <QTreeWidget>

#include "core/files.h"
#include "editor/widgets/color_widgets.h"
#include "editor/widgets/curve_edit.h"
#include "editor/widgets/number_edit.h"
#include "editor_driver.h"

namespace nebula::test {
namespace {

using testing::ElementsAre;

QPoint along(const QWidget* slider, double share) {
    return {static_cast<int>(share * slider->width()), slider->height() / 2};
}

TEST_F(Editor, CreateShapeOrbitPlayEditLiveUndoAllSaveAndReopen) {
    // Create.
    in_dialog([&](QWidget* dialog) {
        type("Name", "terra", dialog);
        EXPECT_THAT(find<QLabel>("verdict", dialog)->text().toStdString(),
                    HasSubstr("Another body is named \"Terra\""));
        auto* name = find<QLineEdit>("Name", dialog);
        name->selectAll();
        QTest::keyClicks(name, "Nova");
        auto* gravity = find<QLineEdit>("", find("Surface gravity", dialog));
        const QString before = gravity->text();
        auto* mass = find<QSlider>("", find("Mass", dialog));
        drag(mass, along(mass, 0.5), along(mass, 0.3));
        EXPECT_LT(gravity->text().toDouble(), before.toDouble());
        click("Create", dialog);
    });
    click("new_body");
    ASSERT_EQ(session().selection().body(), 3U);
    const auto nova = [&]() -> const PlanetSettings& {
        return context->now().file(path("nova.toml")).planet();
    };

    // Shape: a whole drag is one step, and the picture follows.
    press(Qt::Key_G);
    click("Shape");
    await(
        [&] { return !session().view().navigator().is_gliding() && window->viewport().is_calm(); },
        "a calm picture");
    const std::vector<std::uint8_t> smooth = window->viewport().picture().pixels;
    auto* strength = find<QSlider>("", find("layer.strength"));
    drag(strength, along(strength, 0.3), along(strength, 0.45), false);
    await([&] { return window->viewport().picture().pixels != smooth; },
          "the planet to follow the slider");
    QTest::mouseRelease(strength, Qt::LeftButton, {}, along(strength, 0.45));
    EXPECT_GT(nova().layers[0].strength, 0.2);
    EXPECT_EQ(session().project().depth(), 2U);
    click("add", find("layer"));
    type("layer.octaves", "3");
    EXPECT_EQ(nova().layers.at(1).octaves, 3);
    click("Ocean");
    click("Ocean", find("ocean"));
    EXPECT_TRUE(nova().ocean);

    // Orbit.
    click("overview");
    place_of("Nova");
    const VelocityArrow arrow = *window->viewport().pointer().arrow();
    const Vec2 target = glm::mix(arrow.tail, arrow.tip, 0.8);
    drag(&window->viewport(), QPointF(arrow.tip.x, arrow.tip.y).toPoint(),
         QPointF(target.x, target.y).toPoint());
    EXPECT_GT(context->now().settings().bodies[3].orbit->eccentricity, 0.2);
    await(
        [&] {
            return session().player().forecast().current().lines.size() == 3 &&
                   !session().player().forecast().current().lines[2].marks.empty();
        },
        "apsides");
    click("Physics");
    click("Make circular");
    EXPECT_FALSE(context->now().settings().bodies[3].orbit->eccentricity);

    // Play, and edit live.
    click("play");
    await([&] { return session().player().simulation().time() > 1; }, "time to pass");
    const std::size_t depth = session().project().depth();
    type("live Mass", "77");
    EXPECT_EQ(session().player().simulation().system().bodies[3].mass, 77);
    EXPECT_EQ(session().project().depth(), depth);
    EXPECT_THAT(find<QLabel>("readings")->text().toStdString(), HasSubstr("Orbits Sun"));
    type("body.radius", "9");
    EXPECT_EQ(session().player().simulation().system().bodies[3].radius, 9);
    click("stop");
    EXPECT_EQ(session().player().simulation().time(), 0);
    click("Offer");
    EXPECT_GT(context->now().system().time, 1);

    // Save and reopen.
    press(QKeySequence::Save);
    const std::string played = folder.read("system.toml");
    EXPECT_THAT(played, HasSubstr("name = \"Mine\"   # Keep this."));
    EXPECT_EQ(open_scene(disk_sources(), path("system.toml")).system.bodies.at(3).mass, 77);

    // Undo all, save, and reopen.
    for (int step = 0; step < 20 && session().project().depth() > 0; ++step)
        press(QKeySequence::Undo);
    press(QKeySequence::Save);
    EXPECT_EQ(folder.read("system.toml"), written_system);
    EXPECT_THAT(folder.files(), ElementsAre("system.toml", "terra.toml"));
    EXPECT_TRUE(std::filesystem::exists(path("../data/Trash/files/nova.toml")));
    for (int step = 0; step < 20 && !session().redo_label().empty(); ++step) click("redo");
    click("save");
    choose_file(path("system.toml"));
    press(QKeySequence::Open);
    await([&] { return context->generation() == 2; }, "the file to open");
    EXPECT_EQ(context->now().file(path("system.toml")).document.text(), played);
    EXPECT_EQ(nova().layers.size(), 2U);
}

TEST_F(Editor, SelectionIsInStepAndTheInspectorSaysWhatToDo) {
    EXPECT_THAT(find<QLabel>("advice")->text().toStdString(), HasSubstr("Click a body"));
    select("Terra");
    auto* tree = find<QTreeWidget>("");
    EXPECT_EQ(tree->selectedItems().at(0)->text(0), "Terra");
    EXPECT_TRUE(find<QToolButton>("file terra")->isChecked());
    QTest::mouseClick(tree->viewport(), Qt::LeftButton, {},
                      tree->visualItemRect(tree->selectedItems().at(0)->child(0)).center());
    click("Shape");
    EXPECT_THAT(find<QLabel>("advice")->text().toStdString(), HasSubstr("Luna is a plain sphere"));
    click("Presets");
    click("preset moon");
    EXPECT_EQ(context->now().planet_file(2), path("luna.toml"));
    click("Folder");
    click("file terra");
    EXPECT_EQ(context->now().planet_file(2), path("terra.toml"));
    press(Qt::Key_F2);
    type("", "<b>Moon</b> & co", tree);
    await([&] { return context->now().find_body("<b>Moon</b> & co") == 2U; }, "the new name");
    window->viewport().setFocus();
    press(Qt::Key_Tab);
    EXPECT_EQ(session().selection(), Selection{});
}

TEST_F(Editor, GradientsCurvesAndLayersAreEditedWithTheMouse) {
    const auto planet = [&]() -> const PlanetSettings& {
        return context->now().file(path("terra.toml")).planet();
    };
    select("Terra");
    click("Surface");
    auto* gradient =
        dynamic_cast<editor::GradientEdit*>(find("color.gradient")->layout()->itemAt(1)->widget());
    drag(gradient, gradient->handle_at(0.3).toPoint(), gradient->handle_at(0.6).toPoint());
    ASSERT_EQ(planet().color.gradient.size(), 3U);
    EXPECT_NEAR(planet().color.gradient[1].position, 0.6, 0.01);
    in_dialog([](QWidget* dialog) {
        qobject_cast<QColorDialog*>(dialog)->setCurrentColor(Qt::red);
        QTest::keyClick(dialog, Qt::Key_Return);
    });
    QTest::mouseDClick(gradient, Qt::LeftButton, {}, gradient->handle_at(0.6).toPoint());
    EXPECT_EQ(planet().color.gradient[1].color, color_of(0xff0000));
    EXPECT_EQ(session().project().depth(), 2U);

    click("Shape");
    auto* curve =
        dynamic_cast<editor::CurveEdit*>(find("layer.curve")->layout()->itemAt(1)->widget());
    drag(curve, curve->pixel_of({0.5, 0.5}).toPoint(), curve->pixel_of({0.7, 0.2}).toPoint());
    EXPECT_NEAR(distance(planet().layers[0].curve->at(1), {0.7, 0.2}), 0, 0.02);
    auto* layers = find<QListWidget>("", find("layer"));
    QTest::mouseClick(layers->viewport(), Qt::LeftButton, {},
                      layers->visualItemRect(layers->item(1)).center());
    choose("layer.mask", "land");
    EXPECT_EQ(planet().layers[1].mask, "land");
    click("up", find("layer"));
    EXPECT_THAT(text_in(find("notice")).toStdString(), HasSubstr("land"));
    EXPECT_EQ(planet().layers[1].name, "hills");
    QTest::mouseClick(layers->viewport(), Qt::LeftButton, {}, QPoint(9, 10));
    EXPECT_FALSE(planet().layers[0].enabled);
    // Only the fields that apply are shown.
    choose("layer.kind", "Craters");
    find("layer.count");
    EXPECT_FALSE(window->findChild<QWidget*>("layer.octaves")->isVisible());
}

TEST_F(Editor, EscCancelsADragAndOtherwiseAsksWhileTheClockWaits) {
    select("Terra");
    auto* radius = find<QSlider>("", find("body.radius"));
    drag(radius, along(radius, 0.1), along(radius, 0.12), false);
    EXPECT_TRUE(session().project().has_edits());
    press(Qt::CTRL | Qt::Key_D);  // Other commands wait for the drag's end.
    EXPECT_EQ(session().now().system().bodies.size(), 3U);
    press(Qt::Key_Escape);
    QTest::mouseMove(radius, along(radius, 0.2));
    QTest::mouseRelease(radius, Qt::LeftButton, {}, along(radius, 0.2));
    EXPECT_FALSE(session().project().has_edits());
    type("body.radius", "big");
    EXPECT_THAT(text_in(find("notice")).toStdString(), HasSubstr("write a number"));
    press(Qt::CTRL | Qt::Key_P);
    in_dialog([&](QWidget* dialog) {
        const double asked_at = session().player().simulation().time();
        QTest::qWait(100);
        EXPECT_EQ(session().player().simulation().time(), asked_at);
        click("Stay", dialog);
    });
    press(Qt::Key_Escape);
    EXPECT_TRUE(session().player().is_running() && window->isVisible());
}

TEST_F(Editor, FlightTakesTheKeysAndPicksByTheDot) {
    QWidget* viewport = &window->viewport();
    QTest::mouseDClick(viewport, Qt::LeftButton, {}, place_of("Terra"));
    EXPECT_EQ(session().view().followed(), 1U);
    EXPECT_LT((place_of("Terra") - viewport->rect().center()).manhattanLength(), 4);
    press(Qt::Key_Tab);
    press(Qt::Key_F);
    await([&] { return viewport->cursor().shape() == Qt::BlankCursor; },
          "the cursor to be captured");
    QTest::mouseClick(viewport, Qt::LeftButton, {}, QPoint(5, 5));
    EXPECT_EQ(session().selection().body(), 1U);
    const auto held = [&](Qt::Key key) {
        const Camera before = session().view().navigator().camera();
        QTest::keyPress(viewport, key);
        await(
            [&] {
                return session().view().navigator().camera().position != before.position ||
                       session().view().navigator().camera().axes != before.axes;
            },
            "the camera to move");
        QTest::keyRelease(viewport, key);
        return before;
    };
    for (const auto& [key, way] : {std::pair{Qt::Key_W, Vec3(0, 0, -1)},
                                   {Qt::Key_S, {0, 0, 1}},
                                   {Qt::Key_A, {-1, 0, 0}},
                                   {Qt::Key_D, {1, 0, 0}},
                                   {Qt::Key_Space, {0, 1, 0}},
                                   {Qt::Key_C, {0, -1, 0}}})
        EXPECT_NEAR(
            dot(normalize(held(key).to_view(session().view().navigator().camera().position)), way),
            1, 1e-6)
            << key;
    const Camera level = held(Qt::Key_Q);
    EXPECT_LT(dot(session().view().navigator().camera().axes[1], level.axes[0]), 0);
    const Camera rolled = session().view().navigator().camera();
    for (const int right : {0, 10, 20})
        QTest::mouseMove(
            window->windowHandle(),
            viewport->mapTo(window.get(), viewport->rect().center() + QPoint(right, 0)));
    EXPECT_GT(dot(-session().view().navigator().camera().axes[2], rolled.axes[0]), 0);
    press(Qt::Key_Escape);
    EXPECT_TRUE(viewport->cursor().shape() != Qt::BlankCursor &&
                session().view().navigator().is_flying());
    press(Qt::Key_F);
    EXPECT_FALSE(session().view().navigator().is_flying());
}

TEST_F(Editor, AnImpactIsListedAndTheStabilityFixIsOneClick) {
    folder.write("doomed.toml",
                 std::string(written_system) +
                     "\n[[body]]\nname = 'Comet'\nmass = 0\norbit = { around = 'Sun', "
                     "semi_major_axis = 100, eccentricity = 0.9, true_anomaly = 180 }\n");
    start("doomed.toml");
    auto* events = find<QListWidget>("events");
    EXPECT_THAT(events->item(0)->text().toStdString(), HasSubstr("Comet will crash into Sun"));
    QTest::mouseClick(events->viewport(), Qt::LeftButton, {}, QPoint(30, 10));
    EXPECT_EQ(session().view().followed(), 3U);
    type("time scale", "1e9");
    click("play");
    await(
        [&] {
            return !find<QLabel>("lag")->text().isEmpty() && events->count() > 0 &&
                   events->item(0)->text().contains("crashed");
        },
        "the lag and the impact");
    click("stop");
    type("check span", "200");
    answer("Fix the orbits", "Comet collided with Sun");
    click("Check stability");
    answer("Close", "survives");
    click("Check stability");
}

TEST_F(Editor, BadFilesAndChangesOnDiskLoseNothing) {
    select("Terra");
    write_file(path("terra.toml"), "[planet]\nradius = 7\n");
    await([&] { return context->now().system().bodies[1].radius == 7; }, "the reload");
    type("body.surface_gravity", "3");
    answer("Keep mine", "system.toml changed on disk");
    write_file(path("system.toml"), std::string(written_system) + "# More.\n");
    await([&] { return session().project().changed_on_disk().empty(); }, "the question");
    answer("Discard", "Save the changes");
    answer("Close", "bad.toml:2:1");
    window->files().open(folder.write("bad.toml", "[planet]\nradios = 1\n"));
    EXPECT_EQ(context->now().settings().bodies[1].surface_gravity, 3);

    await_autosave();
    start("system.toml", true);
    EXPECT_EQ(context->now().settings().bodies[1].surface_gravity, 2);
    answer("Recover it", "unsaved work");
    window->offer_recovery();
    EXPECT_EQ(context->now().settings().bodies[1].surface_gravity, 3);
    answer("Keep mine", "system.toml changed on disk");
    await([&] { return session().project().changed_on_disk().empty(); }, "the question");
    answer("Save", "Save the changes");
    answer("Replace", "outside the editor");

    start();
    window->offer_recovery();
    EXPECT_THAT(folder.read("system.toml"), HasSubstr("surface_gravity = 3    # Light."));
}

TEST_F(Editor, ALonePlanetIsSavedIntoTheLibraryAndExported) {
    press(Qt::CTRL | Qt::SHIFT | Qt::Key_N);
    await([&] { return !context->now().is_system(); }, "a new planet");
    click("preset asteroid");
    type("planet.resolution", "9");
    choose_file("rock");
    press(QKeySequence::Save);
    EXPECT_EQ(open_planet(disk_sources(), path("rock.toml"))->settings().resolution, 9);
    in_dialog([&](QWidget* dialog) { type("texture_size", "64", dialog); });
    choose_file(path("rock.glb"));
    press(Qt::CTRL | Qt::Key_E);
    EXPECT_THAT(folder.read("rock.glb"), testing::StartsWith("glTF"));
    choose_file(path("rock.png"));
    click("screenshot");
    EXPECT_THAT(folder.read("rock.png"), testing::StartsWith("\x89PNG"));
    EXPECT_THAT(window->files().recent(), ElementsAre(editor::qt(path("rock.toml").string()),
                                                      editor::qt(path("system.toml").string())));
    start();
    select("Terra");
    click("file rock");
    answer("Delete, and trash the files", "rock.toml");
    click("delete");
    click("save");
    EXPECT_FALSE(std::filesystem::exists(path("rock.toml")));
}

TEST_F(Editor, ALongJobCanBeCanceled) {
    type("check span", "1e9");
    QTimer canceler;
    QObject::connect(&canceler, &QTimer::timeout, &canceler, [&] {
        if (const auto* job = window->findChild<QWidget*>("job"))
            QTest::mouseClick(job->findChild<QPushButton*>("Cancel"), Qt::LeftButton);
    });
    canceler.start(50);
    click("Check stability");
    EXPECT_EQ(text_in(find("notice")), "Canceled.");
}

TEST_F(Editor, KeysDocksAndHintsAreRemembered) {
    EXPECT_THAT(text_in(find("hint")).toStdString(), HasSubstr("Move the cursor"));
    in_dialog([&](QWidget* dialog) {
        for (const Qt::Key key : {Qt::Key_W, Qt::Key_Y}) {
            auto* edit = find<QKeySequenceEdit>("play", dialog);
            QTest::keyClick(edit, key);
            await(
                [&] {
                    return text_in(dialog).contains(key == Qt::Key_W ? "is taken by “Fly forward”"
                                                                     : "is rebound");
                },
                "the key");
        }
        click("Close", dialog);
    });
    press(Qt::Key_F1);
    session().view().hover(1);
    select("Terra");
    window->addDockWidget(Qt::TopDockWidgetArea, find<QDockWidget>("Events"));
    start();
    EXPECT_EQ(window->dockWidgetArea(find<QDockWidget>("Events")), Qt::TopDockWidgetArea);
    EXPECT_THAT(text_in(find("hint")).toStdString(), HasSubstr("Change it"));
    press(Qt::Key_Y);
    EXPECT_TRUE(session().player().is_running());
    // As saved before the ruler had that key.
    context->preferences().setValue("keys/play", "K");
    start();
    press(Qt::Key_K);
    EXPECT_TRUE(session().player().is_running());
    click("Skip hints");
    start();
    QTest::qWait(300);
    EXPECT_FALSE(window->findChild<QWidget*>("hint")->isVisible());
}

TEST_F(Editor, AFileThatIsMendedWhileItsMistakeIsShownIsReloaded) {
    in_dialog([&](QWidget* dialog) {
        folder.write("system.toml", "[[body]]\nname = 'Mended'\nmass = 1");
        click("Close", dialog);
    });
    folder.write("system.toml", "[[body]]\nnam = 'Wrong'");
    await([&] { return context->now().find_body("Mended").has_value(); }, "the reload");
    EXPECT_FALSE(session().project().has_edits());
}

TEST_F(Editor, AnImportedSystemOpensOnceItsAssumptionsAreShown) {
    choose_file(source_path("tests/fuzz/inputs/horizons/moon.txt"));
    answer("Open", "No header gives a mass for Earth");
    press(Qt::CTRL | Qt::Key_I);
    EXPECT_EQ(session().now().system().bodies.at(1).name, "Moon");
    EXPECT_FALSE(session().project().has_home());
}

TEST_F(Editor, OpeningATableSaysWhatWasLeftOut) {
    choose_file(folder.write(
        "t.csv", "name,m,x,y,vx,vy\nA,2e30,0,0,0,0\nB,1e30,2e11,0,0,3e4\nTotal,3e30\n"));
    press(Qt::CTRL | Qt::Key_O);
    EXPECT_EQ(session().now().system().bodies.size(), 2U);
    EXPECT_THAT(text_in(find("notice")).toStdString(), HasSubstr("total of the others"));
}

TEST_F(Editor, AUnityAssetGoesOntoTheSelectedBody) {
    select("Luna");
    choose_file(folder.write("Shape.asset", R"(MonoBehaviour:
  planetRadius: 2
  noiseLayers:
  - enabled: 1
    useFirstLayerAsMask: 0
    noiseSettings:
      strength: 0.125
      numLayers: 3
      baseRoughness: 1
      roughness: 2
      persistence: 0.5
      centre: {x: 0, y: 0, z: 0}
      minValue: 0.5
)"));
    answer("Cut off flat", "sea floor");
    answer("Onto Luna", "Where");
    press(Qt::CTRL | Qt::Key_I);
    const Layer& layer =
        session().now().file(session().now().planet_file(2).value()).planet().layers.at(0);
    EXPECT_EQ(layer.strength, 0.125);
    EXPECT_TRUE(layer.clamp);
}

}  // namespace
}  // namespace nebula::test
