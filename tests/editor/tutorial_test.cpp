#include <QAbstractSlider>
#include <QCheckBox>
#include <QListWidget>

#include "core/files.h"
#include "editing/inspect/stability_check.h"
#include "editor_driver.h"

namespace nebula::test {
namespace {

/// Does what docs/tutorial.md says, in its order.
class Tutorial : public Editor, public testing::WithParamInterface<const char*> {
protected:
    Tutorial() {
        context->notify = [this, show = context->notify](const Notice& notice) {
            EXPECT_FALSE(notice.is_error) << notice.text << " at " << told_;
            show(notice);
        };
    }

    /// Reads on to where the page names this, and returns it.
    QString told(const std::string& name) {
        place_ = page_.find('*' + name + '*', place_);
        if (place_ == std::string::npos)
            throw std::runtime_error("the page does not go on to " + name);
        for (const QLabel* label : window->findChildren<QLabel*>()) {
            if (label->isVisible() && label->property("role") == "warning" &&
                label->objectName() != "lag") {
                EXPECT_EQ(label->text().toStdString(), "") << "after " << told_;
            }
        }
        return editor::qt(told_ = name);
    }

    void click_told(const std::string& name, const char* button) {
        told(name);
        click(button);
    }

    void nudge(QWidget* row) {
        auto* slider = find<QAbstractSlider>("", row);
        const QPoint handle(6 + (slider->width() - 12) * slider->value() / slider->maximum(),
                            slider->height() / 2);
        drag(slider, handle, handle + QPoint(5, 0));
    }

    void create(const std::function<void(QWidget*)>& fill) {
        in_dialog([=, this](QWidget* dialog) {
            fill(dialog);
            EXPECT_EQ(find<QLabel>("verdict", dialog)->text().toStdString(), "");
            click(told("Create"), dialog);
        });
        click_told("New body", "new_body");
    }

    void expect_in_sight(std::size_t body) {
        EXPECT_TRUE(window->viewport().rect().contains(place_of(name(body)))) << told_;
    }

    const std::string& name(std::size_t body) {
        return context->now().system().bodies.at(body).name;
    }
    Elements orbit(std::size_t body) {
        return osculating_orbits(session().player().simulation().snapshot()).at(body)->elements;
    }

private:
    std::string page_ = read_file(source_path("docs/tutorial.md"));
    std::size_t place_ = 0;
    std::string told_;
};

TEST_P(Tutorial, CanBeFollowedWordForWord) {
    QWidget* viewport = &window->viewport();
    window->files().open(source_path("examples/halcyon/system.toml"));
    EXPECT_EQ(find<QListWidget>("events")->item(0)->text().section('\n', 0, 0).toStdString(),
              "Stray will destroy Cinder");
    click_told("Play", "play");
    await([&] { return !session().player().playback()->log().empty(); }, "the impact");
    EXPECT_LT(session().player().playback()->log()[0].time, 10 * session().player().time_scale());
    click_told("Stop", "stop");

    told("File > New game-sized system");
    choose_in_menu(GetParam());
    create([](QWidget* /*dialog*/) {});
    expect_in_sight(1);

    press(told("G"));
    const auto planet = [&] {
        return context->now().file(*context->now().planet_file(1)).planet();
    };
    click(told("Ocean"));
    QTest::mouseClick(find<QCheckBox>("Ocean"), Qt::LeftButton, {}, {7, 7});
    click(told("Shape"));
    click(told("Reroll"));
    const Layer before = planet().layers.at(0);
    nudge(find(told("Strength").toLower().prepend("layer.")));
    nudge(find(told("Frequency").toLower().prepend("layer.")));
    EXPECT_TRUE(planet().layers[0].strength > before.strength &&
                planet().layers[0].frequency > before.frequency);
    for (const auto& [tab, box] : {std::pair{"Air", "Atmosphere"}, {"Clouds", "Clouds"}}) {
        click(told(tab));
        QTest::mouseClick(find<QCheckBox>(box), Qt::LeftButton, {}, {7, 7});
    }
    click(told("Presets"));
    click_told("Earth", "preset earth");
    EXPECT_TRUE(planet().color.climate);
    press(told("Ctrl+Z"));
    EXPECT_TRUE(planet().ocean && planet().atmosphere && planet().clouds &&
                !planet().color.climate);

    press(told("H"));
    const QPoint place = place_of(name(1));
    const Vec2 tip = window->viewport().pointer().arrow().value().tip;
    const QPoint grip = QPointF(tip.x, tip.y).toPoint();
    drag(viewport, grip, grip + (grip - place) / 5);
    EXPECT_GT(orbit(1).eccentricity, 0.2);
    drag(viewport, place, place + (place_of(name(0)) - place) / 4);
    click(told("Physics"));
    click(told("Make circular"));
    EXPECT_LT(orbit(1).eccentricity, 1e-6);

    create([&](QWidget* dialog) {
        choose(told("Motion"), "Circular orbit around " + editor::qt(name(1)), dialog);
    });
    expect_in_sight(1);
    expect_in_sight(2);
    answer("Close", "survives");
    click(told("Check stability"));

    click_told("Play", "play");
    nudge(find("live " + told("Speed")));
    EXPECT_GT(orbit(2).eccentricity, 0.02);
    press(told("F"));
    await([&] { return viewport->cursor().shape() == Qt::BlankCursor; }, "the flight");
    press(told("Esc"));
    click_told("Stop", "stop");

    std::filesystem::create_directory(path("mine"));
    choose_file(path("mine/system.toml"));
    press(told("Ctrl+S"));
    EXPECT_EQ(open_scene(disk_sources(), path("mine/system.toml")).system.bodies.size(), 3U);
    answer("Only " + editor::qt(name(2)), "What should the model hold");
    in_dialog([&](QWidget* dialog) { type("texture_size", "64", dialog); });  // To be quick.
    choose_file(path("mine/moon.glb"));
    choose_in_menu(told("File > Export a model").section(" > ", 1) + "…");
    EXPECT_THAT(folder.read("mine/moon.glb"), testing::StartsWith("glTF"));
    told("File > New real-sized system");
}

INSTANTIATE_TEST_SUITE_P(Editor, Tutorial,
                         testing::Values("New game-sized system", "New real-sized system"),
                         [](const auto& run) { return run.index == 0 ? "Game" : "Real"; });

}  // namespace
}  // namespace nebula::test
