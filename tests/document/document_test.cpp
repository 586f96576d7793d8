#include "document/file_paths.h"
#include "document/settings_edits.h"
#include "document/settings_reader.h"
#include "document/settings_writer.h"
#include "presets/presets.h"
#include "support/support.h"

namespace nebula::test {
namespace {

std::string edited(const std::string& text, const std::vector<Edit>& edits) {
    Document document("d.toml", text);
    document.apply(edits);
    return document.text();
}

TEST(Document, ReplacesOnlyTheValue) {
    EXPECT_EQ(edited("# é\n[a]\nname = 'é😀'  # kept\nb = { c = 'ü', d = 0.10 }\n",
                     {{{"a", "name"}, "\"x\""}, {{"a", "b", "d"}, "2"}}),
              "# é\n[a]\nname = \"x\"  # kept\nb = { c = 'ü', d = 2 }\n");
    EXPECT_EQ(edited("\xEF\xBB\xBFx = [\r\n  1, # one\r\n  2,\r\n] # two\r\ny = true",
                     {{{"x"}, "3"}, {{"y"}, "false"}}),
              "\xEF\xBB\xBFx = 3 # two\r\ny = false");
}

TEST(Document, RemovesAnItemWhoseCommaIsOnALaterLine) {
    EXPECT_EQ(edited("a = [{ x = 1 } # One, two.\n, { x = 2 }]", {{{"a", "0"}}}),
              "a = [ # One, two.\n{ x = 2 }]");
}

TEST(Document, AddsKeysInTheStyleOfTheirTable) {
    EXPECT_EQ(edited("[a]\r\nx = 1 # c\r\n\r\n[b]\r\n", {{{"a", "y"}, "2"}, {{"b", "y"}, "3"}}),
              "[a]\r\nx = 1 # c\r\ny = 2\r\n\r\n[b]\r\ny = 3\r\n");
    EXPECT_EQ(edited("a = { x = 1 }\nb = {}", {{{"a", "y"}, "2"}, {{"b", "y"}, "3"}}),
              "a = { x = 1, y = 2 }\nb = { y = 3}");
    EXPECT_EQ(
        edited("[[a]]\no.x = 1\n[[a]]\n[a.o]\nx = 1",
               {{{"a", "0", "o", "y"}, "2"}, {{"a", "1", "o", "y"}, "3"}, {{"a", "1", "z"}, "4"}}),
        "[[a]]\no.x = 1\no.y = 2\n[[a]]\nz = 4\n[a.o]\nx = 1\ny = 3");
    EXPECT_EQ(edited("[a]", {{{"b", "x"}, "1"}, {{"b", "y"}, "2"}, {{"top"}, "3"}}),
              "top = 3\n[a]\n\n[b]\nx = 1\ny = 2\n");
}

TEST(Document, GivesAnImpliedTableItsHeader) {
    EXPECT_EQ(edited("[a.b]\nx = 1\n", {{{"a", "y"}, "2"}}), "[a.b]\nx = 1\n\n[a]\ny = 2\n");
    EXPECT_EQ(edited("[[a.b]]\nx = 1\n", {{{"a", "c", "y"}, "2"}}),
              "[[a.b]]\nx = 1\n\n[a]\nc.y = 2\n");
}

TEST(Document, RemovesKeysTablesAndItems) {
    EXPECT_EQ(edited("[a]\nx = 1 # why\ny = 2\nz = 3", {{{"a", "x"}}, {{"a", "y"}}}),
              "[a]\n# why\nz = 3");
    EXPECT_EQ(edited("a = { x = 1, y = [1, 2], z = 3 }", {{{"a", "z"}}, {{"a", "x"}}}),
              "a = { y = [1, 2] }");
    EXPECT_EQ(edited("[[a]]\nx = 0\n\n[[a]]\nx = 1\n[a.o]\ny = 1\n\n# two\n[[a]]\nx = 2\n",
                     {{{"a", "1"}}, {{"a", "2", "x"}, "5"}}),
              "[[a]]\nx = 0\n\n# two\n[[a]]\nx = 5\n");
    EXPECT_EQ(edited("a = [{ x = 0 }, { x = 1 }, { x = 2 }]", {{{"a", "1"}}, {{"a", "2"}}}),
              "a = [{ x = 0 }, ]");
}

TEST(Document, AnAlternativeTakesTheOldKeysPlace) {
    const Scene scene =
        scene_of("[[body]]\nname = 'St. Ives'\nsurface_gravity = 5 # heavy\nradius = 2\n",
                 {"body.St. Ives.mass=2e6", "body.0.color=#ff0000", "body.0.position=1,2,3"});
    EXPECT_EQ(scene.document.text(),
              "[[body]]\nname = 'St. Ives'\nmass = 2e6 # heavy\nradius = 2\ncolor = "
              "\"#ff0000\"\nposition = [1, 2, 3]\n");
}

TEST(Document, MistakesKeepTheirPlaceInTheUsersFileAfterEdits) {
    EXPECT_EQ(error_of([] {
                  scene_of("[system]\n[[body]]\nname = 'a'\nmass = -1\n",
                           {"system.time=5", "system.step=0", "body.b.mass=1"});
              }),
              "s.toml:4:8: body.a.mass is -1; choose a number from 0 to 1e+60\n"
              "--set body.b.mass=1: there is no body \"b\"; did you mean \"a\"?\n"
              "--set system.step=0: system.step is 0; choose a number above 0, up to 1e+60");
}

TEST(Document, AssignedTextStaysText) {
    const std::string name = "x\" # \\ \nmass = 3";
    EXPECT_EQ(scene_of("body = [{ name = 'a', mass = 1 }]", {"body.a.name=" + name})
                  .system.bodies[0]
                  .name,
              name);
    EXPECT_EQ(
        scene_of("body = [{ name = 'a', mass = 1 }]", {"body.a.name=42"}).system.bodies[0].name,
        "42");
}

TEST(Document, AssignmentsTogetherGiveWhatTheyGiveOneByOne) {
    const std::vector<Assignment> all{{"system.step=2", "A"},       {"system.softening=-1", "B"},
                                      {"system.craters=true", "C"}, {"sky.stars=0", "D"},
                                      {"system.step=3", "E"},       {"system.time=4", "F"},
                                      {"system.name=", "G"},        {"system.fragments=9", "H"}};
    for (const char* text : {"[system]\r\nname = 'a' # b\r\n[sky]", "[system]", "system = {}",
                             "system.name = 'a'\n", "", "[sky]\n[system]\nname = 'a'"}) {
        Document together({}, text);
        Document singly = together;
        std::vector<Problem> problems;
        apply_assignments(together, system_file_table(), all, problems);
        for (const Assignment& one : all)
            singly.apply({[&] {
                const std::size_t dot = one.text.find('.');
                const std::size_t equals = one.text.find('=');
                const std::string value = one.text.substr(equals + 1);
                return Edit{{one.text.substr(0, dot), one.text.substr(dot + 1, equals - dot - 1)},
                            value.empty() ? std::nullopt : std::optional(value)};
            }()});
        EXPECT_TRUE(problems.empty());
        EXPECT_EQ(together.text(), singly.text());
        EXPECT_EQ(together.locate({"system", "softening"}).source, "B") << text;
        EXPECT_EQ(together.locate({"system", "craters"}).source, "C") << text;
        EXPECT_EQ(together.locate({"system", "step"}).source, "E") << text;
    }
}

TEST(Writer, PresetsReadBackAsTheyWere) {
    for (const std::string& name : preset_names()) {
        const PlanetSettings settings = make_preset(name, 9223372036854775807);
        const PlanetPointer planet = planet_of(write_settings(planet_file_table(), &settings));
        EXPECT_THAT(edits_between(planet_file_table(), &settings, &planet->settings()),
                    testing::IsEmpty())
            << name;
        EXPECT_EQ(planet->settings().seed, settings.seed);
        EXPECT_THAT(idle_keys(planet_file_table(), &settings), testing::IsEmpty()) << name;
        EXPECT_EQ(planet->shape().highest(), Planet(settings).shape().highest());
    }
}

TEST(Writer, NamesKeysThatHaveNoEffect) {
    EXPECT_THAT(idle_keys(planet_file_table(),
                          &planet_of("[[layer]]\nkind = 'craters'\nfrequency = 3")->settings()),
                testing::ElementsAre(testing::StartsWith("layer.0.frequency has no effect")));
}

TEST(Writer, MovingAFileRebasesItsPaths) {
    const Workspace folder;
    const SystemSettings settings{
        .bodies = {{.planet = "looks/a.toml"}, {.planet = "/fixed/b.toml"}}};
    const auto edits = edits_for_move(*disk(), system_file_table(), &settings,
                                      folder.path("s.toml"), folder.path("saves/s.toml"));
    ASSERT_EQ(edits.size(), 1U);
    EXPECT_EQ(edits[0].literal, "\"../looks/a.toml\"");
}

}  // namespace
}  // namespace nebula::test
