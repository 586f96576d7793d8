#include <locale>

#include "document/settings_writer.h"
#include "support/models.h"

namespace nebula::test {
namespace {

using testing::ElementsAre;

class Faults : public testing::Test {
protected:
    Faults() {
        folder.write("p.toml", "[[layer]]\n[rings]");
        folder.write("s.toml",
                     "body = [{ name = 'a', mass = 1, radius = 1, velocity = [1, 0, 0] }]");
    }

    Workspace folder;
};

TEST_F(Faults, AFullDiskOrAReadOnlyFolderKeepsEveryOldFile) {
    for (const auto& [command, file] :
         {std::pair{"export p.toml --texture-size 64 --lods 2 -o", "old.glb"},
          {"export p.toml --texture-size 64 -o", "old.obj"},
          {"render p.toml --size 200x200 --quality low -o", "old.png"},
          {"new earth --force -o", "old.toml"},
          {"simulate s.toml --until 999 --every 1 -o", "old.csv"}}) {
        // Root could write anywhere, so it gives that right up.
        for (const std::string fault :
             {"ulimit -f 1; ",
              "chmod a-w .; $( ((EUID)) || echo setpriv --bounding-set -dac_override) "}) {
            folder.write(file, "precious");
            const Outcome outcome = folder.run(
                fault + "env MESA_SHADER_CACHE_DISABLE=true nebula " + command + ' ' + file);
            folder.must_run("chmod u+w .");
            EXPECT_EQ(outcome.status, 1) << fault << command;
            EXPECT_THAT(outcome.err, HasSubstr("cannot "));
            EXPECT_EQ(folder.read(file), "precious");
            EXPECT_THAT(folder.files(), ElementsAre(file, "p.toml", "s.toml"));
            folder.must_run(std::string("rm ") + file);
        }
    }
}

TEST_F(Faults, AClosedPipeAnInterruptOrAKillKeepsTheOldFile) {
    folder.write("old.csv", "precious");
    const std::string endless = "nebula simulate s.toml --until 1e8 --every 1 ";
    const auto stopped_by = [&](const std::string& signal) {
        return folder
            .run("set -m; " + endless +
                 "-o old.csv & until compgen -G '.nebula-*'; do sleep 0.05; done; kill -" + signal +
                 " $!; wait $!")
            .status;
    };
    EXPECT_EQ(folder.run(endless + "--events old.csv | head -n 1").err, "");
    EXPECT_EQ(stopped_by("TERM"), 128 + 15);
    EXPECT_THAT(folder.files(), ElementsAre("old.csv", "p.toml", "s.toml"));
    EXPECT_EQ(stopped_by("KILL"), 128 + 9);
    EXPECT_EQ(folder.read("old.csv"), "precious");
}

TEST_F(Faults, NoCommandWritesOverItsInput) {
    folder.must_run(
        "cp p.toml p.png; cp p.toml p.glb; echo 'x,y,z\n1,0,0' > d.csv; ln -s s.toml s.svg");
    for (const std::string command :
         {"render p.png -o p.png", "export p.glb -o ./p.glb", "props p.toml -o p.toml",
          "sample p.toml --directions d.csv -o d.csv", "simulate s.toml --until 1 --events s.toml",
          "simulate s.toml --until 1 --plot s.svg"}) {
        const std::string sums = folder.must_run("cksum *");
        EXPECT_EQ(folder.run("nebula " + command).status, 2) << command;
        EXPECT_EQ(folder.must_run("cksum *"), sums);
    }
}

TEST_F(Faults, ANameStaysTextInEveryFormatAndInsideTheFolder) {
    const std::string name = "../=É 星\"<b>&#%\\$(x)";
    folder.write("named.toml",
                 "body = [{ name = '" + name + "', mass = 1, radius = 1, velocity = [1, 0, 0] }]");
    folder.must_run(
        "mkdir out; nebula simulate named.toml --until 1 -o out/a.csv --plot out/a.svg --save "
        "out/a.toml");
    EXPECT_EQ(open_scene(disk_sources(), folder.path("out/a.csv")).system.bodies[0].name, name);
    EXPECT_EQ(open_scene(disk_sources(), folder.path("out/a.toml")).system.bodies[0].name, name);
    EXPECT_EQ(Json::parse(folder.must_run("nebula info named.toml --json"))["bodies"][0]["name"],
              name);
    EXPECT_THAT(
        folder.must_run(
            R"sh(/usr/bin/python3 -X utf8 -c "import xml.etree.ElementTree as x; print(*x.parse('out/a.svg').getroot().itertext())")sh"),
        HasSubstr(name));
    for (const std::string file : {"out/a.glb", "out/a.fbx"}) {
        exported(folder, "named.toml --loose-textures -o " + file);
        EXPECT_THAT(meshes_in(folder, file), ElementsAre(testing::Key(name + "_terrain")));
    }
    exported(folder, "named.toml -o out/a.obj");
    EXPECT_EQ(meshes_in(folder, "out/a.obj").size(), 1U);
    EXPECT_EQ(folder.must_run("find . -name '*.png' -printf '%h\\n' | sort -u"),
              "./out/a_textures\n");
}

TEST(Locale, ChangesNothingThatIsReadOrWritten) {
    struct Commas : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    const auto copied = [] {
        return write_settings(
            planet_file_table(),
            &planet_of("planet = { radius = 1234.5, seed = 1234567 }")->settings());
    };
    const std::string plain = copied();
    const std::locale usual = std::locale::global({std::locale::classic(), new Commas});
    EXPECT_EQ(copied(), plain);
    std::locale::global(usual);
    EXPECT_THAT(plain, HasSubstr("radius = 1234.5"));
}

TEST_F(Faults, OutputsThatWouldSpoilSomethingAreRefused) {
    folder.write("shape.planet", "[[layer]]");
    folder.write("p.toml", "planet.shape = 'shape.planet'");
    folder.write("d.csv", "x,y,z\n1,0,0");
    folder.write("s.toml", R"(body = [{ name = "A\u001b[31m", mass = 1 }])");
    for (const auto& [command, reason] :
         {std::pair{"sample p.toml --directions d.csv -o shape.planet", "would replace"},
          {"new moon -o moon.csv", ".toml"},
          {"simulate s.toml --until 1 --events -", "both go to standard output"},
          {"simulate s.toml --until 1 --relative-to zzzzzz", R"("A\u001B[31m")"}}) {
        const Outcome outcome = folder.run(std::string("nebula ") + command);
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_THAT(outcome.err, HasSubstr(reason));
    }
    EXPECT_EQ(folder.read("shape.planet"), "[[layer]]");
}

}  // namespace
}  // namespace nebula::test
