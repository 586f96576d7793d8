#include "core/math/hash.h"
#include "editing/inspect/inspection.h"
#include "editing/inspect/slider_scale.h"
#include "editing/inspect/stability_check.h"
#include "editing/project/library.h"
#include "editing_support.h"

namespace nebula::test {
namespace {

using testing::ElementsAre;
using testing::Not;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

TEST_F(Editing, AnEditChangesOnlyItsOwnTextAndOnlyOnSaving) {
    Project project = open();
    set(project, terra({"layer", "0", "strength"}), 0.125);
    EXPECT_TRUE(project.has_edits());
    EXPECT_EQ(folder.read("terra.toml"), written_planet);
    project.save(discard);
    EXPECT_FALSE(project.has_edits());
    EXPECT_EQ(folder.read("terra.toml"), replaced(written_planet, "0.05", "0.125"));
    EXPECT_EQ(folder.read("system.toml"), written_system);
}

TEST_F(Editing, ADragIsOneStepAndOneThatComesBackIsNone) {
    Project project = open();
    for (const double strength : {0.1, 0.2, 0.3})
        set(project, terra({"layer", "0", "strength"}), strength, 1);
    EXPECT_EQ(project.depth(), 1U);
    for (const double strength : {0.4, 0.3})
        set(project, terra({"layer", "0", "strength"}), strength, 2);
    EXPECT_EQ(project.depth(), 1U);
    set(project, terra({"layer", "0", "strength"}), 0.5, 3);
    project.cancel(3);
    EXPECT_EQ(project.redo_label(), "");
    EXPECT_EQ(project.now().file(path("terra.toml")).planet().layers[0].strength, 0.3);
    project.undo();
    EXPECT_FALSE(project.has_edits());
}

TEST_F(Editing, AnEditThatIsRefusedChangesNothing) {
    Project project = open();
    EXPECT_THAT(error_of([&] { set(project, terra({"layer", "0", "octaves"}), std::int64_t{99}); }),
                HasSubstr("0 to 32"));
    EXPECT_THAT(error_of([&] { set(project, system({"body", "1", "orbit", "around"}), "Luna"); }),
                HasSubstr("form a circle"));
    EXPECT_THAT(error_of([&] { set(project, terra({"planet", "shape"}), "terra.toml"); }),
                HasSubstr("leads back to itself"));
    EXPECT_EQ(project.depth(), 0U);
}

TEST_F(Editing, LayersMoveWithTheirCommentsAndMasksFollowNames) {
    Project project = open();
    project.change("Move", 0,
                   [&](Revision& revision) { move_item(revision, terra({"layer"}), 0, 1); });
    EXPECT_THAT(
        project.now().file(path("terra.toml")).document.text(),
        HasSubstr("# Small ones.\n[[layer]]\nname = \"hills\"\nfrequency = 4\nstrength = 0.01\n\n# "
                  "Big shapes.\n[[layer]]\nname = \"land\"\nstrength = 0.05  # Not too high.\n"));
    project.undo();
    set(project, terra({"layer", "1", "mask"}), "land");
    set(project, terra({"layer", "0", "name"}), "shelf");
    EXPECT_EQ(project.now().file(path("terra.toml")).planet().layers[1].mask, "shelf");
    const auto remove = [&] {
        project.change("Remove", 0, [&](Revision& revision) {
            remove_section(revision, terra({"layer", "0"}));
        });
    };
    EXPECT_THAT(error_of(remove), HasSubstr("\"shelf\" is the mask of \"hills\""));
}

TEST_F(Editing, TablesAreAddedInEveryStyleOfFile) {
    for (const char* text : {"planet.radius = 5", "\xEF\xBB\xBF[planet]\r\nradius = 5\r\n",
                             "layer = [{ name = 'a' }]\ncolor = { roughness = 0.5 }\npopulation = "
                             "{ group = [] }\n[planet]\nradius = 5\n",
                             "color.roughness = 0.5\nplanet.radius = 5\n[[population.group]]\nkind "
                             "= 'city'\n[rings]\n"}) {
        folder.write("terra.toml", text);
        Project project = open();
        const auto planet = [&]() -> const PlanetSettings& {
            return project.now().file(path("terra.toml")).planet();
        };
        const auto add = [&](const KeyPath& keys) {
            project.change("Add", 0,
                           [&](Revision& revision) { add_section(revision, terra(keys)); });
        };
        const std::size_t layers = planet().layers.size();
        if (!planet().population) add({"population"});
        for (const KeyPath& keys :
             std::vector<KeyPath>{{"layer"},
                                  {"layer"},
                                  {"ocean"},
                                  {"color", "gas"},
                                  {"color", "climate"},
                                  {"color", "material"},
                                  {"population", "group"},
                                  {"population", "group"},
                                  {"population", "group", "0", "element"},
                                  {"population", "group", "0", "element", "0", "mesh"},
                                  {"population", "swatch"}})
            add(keys);
        set(project, terra({"color", "sea"}), Gradient{{0, color_of(0x123456)}, {1, color_of(0)}});
        project.change("Move", 0, [&](Revision& revision) {
            move_item(revision, terra({"population", "group"}), 0, 1);
        });
        EXPECT_EQ(planet().layers.size(), layers + 2) << text;
        EXPECT_NE(planet().layers[layers].seed, planet().layers[layers + 1].seed);
        EXPECT_TRUE(planet().ocean && planet().color.climate && !planet().color.gas) << text;
        EXPECT_EQ(planet().radius, 5);
        EXPECT_TRUE(planet().population->groups[0].elements.empty());
        EXPECT_EQ(planet().population->groups[1].elements.at(0).meshes.size(), 2U) << text;
        const std::string& result = project.now().file(path("terra.toml")).document.text();
        EXPECT_EQ(std::ranges::count(result, '\r'),
                  std::string_view(text).ends_with("\r\n") ? std::ranges::count(result, '\n') : 0);
    }
}

TEST_F(Editing, ANewBodyIsReadyToRunWithItsOwnFile) {
    Project project = open();
    NewBody body = suggest_body(project.now(), 1);
    body.name = " Nova Terra ";
    project.change("New", 0, [&](Revision& revision) { add_body(revision, body); });
    project.save(discard);
    const Scene scene = open_scene(disk_sources(), path("system.toml"));
    EXPECT_EQ(scene.settings.bodies[3].planet, "nova-terra.toml");
    EXPECT_EQ(scene.planets[3]->settings().layers.size(), 1U);
    const State& state = scene.system.bodies[3].state;
    EXPECT_GT(length(state.position), 750);
    EXPECT_NEAR(length_squared(state.velocity) * length(state.position), 10000, 1e-6);
    project.undo();
    project.save(discard);
    EXPECT_THAT(folder.files(), ElementsAre("system.toml", "terra.toml", "trashed"));
    EXPECT_EQ(folder.read("system.toml"), written_system);
}

TEST_F(Editing, NamesThatWillNotDoAreRefusedWithTheReason) {
    folder.write("notes.toml", "anything");
    const Project project = open();
    for (const auto& [name, reason] : {std::pair{"  ", "needs a name"},
                                       {"LUNA", "another body is named \"Luna\""},
                                       {"Notes", "there is a file \"notes.toml\""},
                                       {"System", "there is a file"},
                                       {"../up", "cannot start with a dot"},
                                       {"a/b", "any of /"},
                                       {"a\nb", "line breaks"},
                                       {"Žemė & <b>", "any of /"},
                                       {"Žemė & co", "no error"}})
        EXPECT_THAT(error_of([&, name = name] { check_new_name(project.now(), name, true); }),
                    HasSubstr(reason))
            << name;
}

TEST_F(Editing, RenamingAndDeletingLeaveTheOthersWhereTheyAre) {
    Project project = open();
    const State luna = project.now().system().bodies[2].state;
    set(project, system({"body", "0", "name"}), "Sol \"1\"");
    EXPECT_EQ(project.now().settings().belts[0].around, Names{"Sol \"1\""});
    EXPECT_THAT(unshared_files(project.now(), 1), ElementsAre(path("terra.toml")));
    project.change("Delete", 0, [](Revision& revision) { delete_body(revision, 1, true); });
    EXPECT_NEAR(distance(project.now().system().bodies[1].state.position, luna.position), 0, 1e-5);
    EXPECT_NEAR(distance(project.now().system().bodies[1].state.velocity, luna.velocity), 0, 1e-5);
    project.save(discard);
    EXPECT_EQ(folder.read("trashed"), written_planet);
    project.undo();
    project.save(discard);
    EXPECT_EQ(folder.read("terra.toml"), written_planet);
}

TEST_F(Editing, AFileThatAnotherUsesIsNotOfferedForTheTrashNorOverwritten) {
    folder.write("other.toml", "planet.shape = 'terra.toml'");
    Project project = open();
    EXPECT_TRUE(unshared_files(project.now(), 1).empty());
    project.change("Attach", 0, [&](Revision& revision) {
        attach(revision, 2, path("terra.toml"), FileRole::planet);
    });
    EXPECT_EQ(project.now().system().bodies[2].radius, 1);
    EXPECT_THAT(inspect(project.now(), Selection::of_body(2), Tab::shape).advice,
                HasSubstr("also change Terra"));
    project.change("Preset", 0, [](Revision& revision) { apply_look(revision, 2, "moon", 1); });
    project.change("Copy", 0, [](Revision& revision) { duplicate_body(revision, 1); });
    project.save(discard);
    EXPECT_EQ(folder.read("terra.toml"), written_planet);
    EXPECT_THAT(folder.read("luna.toml"), HasSubstr("craters"));
    EXPECT_THAT(folder.read("terra-2.toml"), HasSubstr("# Not too high."));
}

TEST_F(Editing, TheLibraryTellsTerrainFromSpheresShapesAndPalettes) {
    folder.write("ball.toml", "planet.radius = 2");
    folder.write("paint.toml", "color.gradient = '#f00'");
    folder.write("rough.toml", "[[layer]]");
    folder.write("cargo.toml", "[package]");
    const Project project = open();
    std::vector<std::tuple<std::string, FileRole, bool, bool>> files;
    for (const LibraryItem& item : list_library(project.now())) {
        if (item.file)
            files.emplace_back(item.name, item.role, item.has_terrain,
                               is_attached(project.now(), 1, item));
    }
    using enum FileRole;
    EXPECT_THAT(files, ElementsAre(std::tuple("ball", planet, false, false),
                                   std::tuple("paint", palette, false, false),
                                   std::tuple("rough", shape, true, false),
                                   std::tuple("terra", planet, true, true)));
}

TEST_F(Editing, SavingElsewhereTakesThePlanetsAlongAndReplacesNoStranger) {
    Project project = open();
    set(project, terra({"planet", "seed"}), std::int64_t{9});
    std::filesystem::create_directory(path("taken"));
    folder.write("taken/terra.toml", "planet.radius = 1");
    EXPECT_THAT(error_of([&] { project.save_as(path("taken/copy.toml"), discard); }),
                HasSubstr("has another \"terra.toml\""));
    EXPECT_FALSE(std::filesystem::exists(path("taken/copy.toml")));
    project.save_as(path("new/copy.toml"), discard);
    EXPECT_EQ(folder.read("new/copy.toml"), written_system);
    EXPECT_EQ(open_scene(disk_sources(), path("new/copy.toml")).planets[1]->settings().seed, 9);
    EXPECT_EQ(folder.read("terra.toml"), written_planet);
    EXPECT_FALSE(project.has_edits());
    project.undo();
    project.save(discard);
    EXPECT_EQ(folder.read("new/terra.toml"), written_planet);
}

TEST_F(Editing, AFailedSaveReplacesNoFile) {
    Project project = open();
    set(project, system({"system", "name"}), "Other");
    project.change("Copy", 0, [](Revision& revision) { duplicate_body(revision, 1); });
    std::filesystem::create_directory(path("terra-2.toml"));
    EXPECT_THROW(project.save(discard), Failure);
    EXPECT_EQ(folder.read("system.toml"), written_system);
    EXPECT_TRUE(project.has_edits());
}

TEST_F(Editing, AChangeOnDiskIsReloadedUnlessItIsBad) {
    Project project = open();
    EXPECT_TRUE(project.changed_on_disk().empty());
    folder.write("terra.toml", replaced(written_planet, "radius = 5", "radius = 6"));
    EXPECT_THAT(project.changed_on_disk(), ElementsAre(path("terra.toml")));
    project.reload();
    EXPECT_EQ(project.now().system().bodies[1].radius, 6);
    EXPECT_FALSE(project.has_edits());
    folder.write("terra.toml", "[planet]\nradios = 7");
    EXPECT_THAT(error_of([&] { project.reload(); }), HasSubstr("terra.toml:2:1"));
    EXPECT_EQ(project.now().system().bodies[1].radius, 6);
    project.pass_over_disk();
    EXPECT_TRUE(project.changed_on_disk().empty());
    set(project, system({"system", "name"}), "Other");
    EXPECT_TRUE(project.contested().empty());
    project.save(discard);
    EXPECT_EQ(folder.read("terra.toml"), "[planet]\nradios = 7");
    set(project, terra({"planet", "seed"}), std::int64_t{1});
    EXPECT_THAT(project.contested(), ElementsAre(path("terra.toml")));
}

TEST_F(Editing, UnsavedWorkIsRecoveredWhole) {
    Project project = open();
    project.change("New", 0,
                   [](Revision& revision) { add_body(revision, suggest_body(revision, 2)); });
    project.change("Delete", 0, [](Revision& revision) { delete_body(revision, 1, true); });
    Project recovered = Project::recover(disk_sources(), project.recovery_text());
    EXPECT_TRUE(recovered.has_edits());
    recovered.save(discard);
    EXPECT_EQ(folder.read("system.toml"), project.now().file(path("system.toml")).document.text());
    EXPECT_EQ(folder.read("trashed"), written_planet);
    EXPECT_TRUE(open_scene(disk_sources(), path("system.toml")).planets.at(2));
}

TEST_F(Editing, RecoveredWorkKnowsWhatOthersWroteMeanwhile) {
    Project project = open();
    project.change("New", 0,
                   [](Revision& revision) { add_body(revision, suggest_body(revision, 2)); });
    const std::string copy = project.recovery_text();
    EXPECT_THAT(Project::recover(disk_sources(), copy).contested(), testing::IsEmpty());
    folder.write("system.toml", folder.read("system.toml") + "# Mine.\n");
    EXPECT_THAT(Project::recover(disk_sources(), copy).contested(),
                testing::ElementsAre(path("system.toml")));
}

TEST_F(Editing, TheStabilityFixSurvivesAndKeepsTheComments) {
    Project project = open();
    set(project, system({"body", "2", "orbit", "eccentricity"}), 0.7);
    set(project, system({"body", "2", "orbit", "true_anomaly"}), 180.0);
    const StabilityVerdict verdict = judge_stability(project.now(), 300);
    EXPECT_TRUE(verdict.can_be_fixed);
    EXPECT_THAT(verdict.details, HasSubstr("Luna collided with Terra"));
    const Fix fix = search_fix(project.now(), 300);
    project.change("Fix", 0, [&](Revision& revision) { apply_fix(revision, fix); });
    EXPECT_TRUE(judge_stability(project.now(), 300).survived);
    EXPECT_THAT(project.now().file(path("system.toml")).document.text(),
                HasSubstr("surface_gravity = 2    # Light."));
}

/// Does something to a key or a table that the inspector shows.
void edit_at_random(Revision& revision, const Address& table, const std::vector<std::string>& keys,
                    Random& random) {
    const Place place = *revision.find(table);
    const Address key = table / keys[random.below(keys.size())];
    if (const Field* field = place.table->field(key.path.back())) {
        const auto scale = SliderScale::of(*field, 1);
        const double number = scale ? scale->value_at(random.uniform()) : 7;
        const Color color = color_of(static_cast<std::uint32_t>(random.below(1U << 24U)));
        const std::vector<std::string> names = name_choices(revision, key).value_or(field->choices);
        const std::string name = names.empty() ? "a \"b\" #" + std::to_string(random.below(9))
                                               : names[random.below(names.size())];
        const std::array<Value, 14> values{random.below(2) == 0,
                                           std::int64_t{std::llround(number)},
                                           number,
                                           Vec3(number, 1, 2),
                                           name,
                                           name,
                                           name,
                                           color,
                                           Gradient{{0, color}, {1, {}}},
                                           Curve{{0, 0}, {0.3, 0.6}, {1, 1}},
                                           Names{name},
                                           Curve{{10, 20}},
                                           Curve{{10, 20}, {30, 5}},
                                           Names{name}};
        return set_value(revision, key,
                         random.below(5) == 0
                             ? std::nullopt
                             : std::optional(values.at(static_cast<std::size_t>(field->type))));
    }
    const Section& section = *place.table->section(key.path.back());
    const std::size_t count = place.count(section.key);
    if (count == 0 || (section.repeated && random.below(3) == 0)) return add_section(revision, key);
    const std::size_t index = random.below(count);
    const Address item{key.file, item_path(table.path, section, index)};
    if (random.below(6) == 0) return remove_section(revision, item);
    if (section.repeated && random.below(4) == 0)
        return move_item(revision, key, index, random.below(count));
    edit_at_random(revision, item, section.table->keys(), random);
}

void edit_at_random(Revision& revision, Random& random) {
    const std::size_t body = random.below(revision.system().bodies.size());
    const auto seed = static_cast<std::int64_t>(random.below(1000));
    switch (random.below(40)) {
        case 0:
            return add_body(revision, suggest_body(revision, seed));
        case 1:
            return duplicate_body(revision, body);
        case 2:
            return delete_body(revision, body, seed % 2 == 0);
        case 3:
            return apply_look(revision, body, seed % 2 == 0 ? "toy" : "terrain", seed);
        case 4:
            return reroll(revision, body, seed);
        case 5:
            return change_motion(revision, [&](System& system) { make_circular(system, body); });
        case 6:
            return change_motion(
                revision, [&](System& system) { set_speed(system, body, random.uniform(0, 9)); });
        case 7:
            return attach(revision, body, revision.files_in_use().back(),
                          static_cast<FileRole>(seed % 3));
        default:
            break;
    }
    const InspectorPage page = inspect(
        revision, seed % 20 == 0 ? Selection{Selection::Kind::system} : Selection::of_body(body),
        static_cast<Tab>(random.below(tab_names.size())));
    if (page.parts.empty()) return;
    const FormPart& part = page.parts[random.below(page.parts.size())];
    edit_at_random(revision, part.table, part.keys, random);
}

TEST_F(Editing, UndoingARandomRunOfEditsRestoresTheSavedBytes) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Project project = open();
        Random random(seed, 0);
        for (int step = 1; step <= 400; ++step) {
            // The reader's own complaints are refusals; a broken patch is not.
            EXPECT_THAT(error_of([&] {
                            project.change("Edit", 0, [&](Revision& revision) {
                                edit_at_random(revision, random);
                            });
                        }),
                        Not(testing::ContainsRegex("parsing|wrong form|unknown key|redefine")));
            if (step % 17 == 0) project.undo();
            if (step % 100 == 0) project.save(discard);
        }
        EXPECT_GT(project.depth(), 100U);
        const std::string edited = folder.read("system.toml");
        const std::size_t depth = project.depth();
        EXPECT_NE(edited, written_system);
        while (project.depth() > 0) project.undo();
        while (project.depth() < depth) project.redo();
        EXPECT_FALSE(project.has_edits());
        while (project.depth() > 0) project.undo();
        project.save(discard);
        std::filesystem::remove(path("trashed"));
        EXPECT_THAT(folder.files(), ElementsAre("system.toml", "terra.toml"));
        ASSERT_EQ(folder.read("system.toml"), written_system);
        ASSERT_EQ(folder.read("terra.toml"), written_planet);
    }
}

}  // namespace
}  // namespace nebula::test
