#include "support/support.h"

namespace nebula::test {
namespace {

class ImportCommand : public testing::Test {
protected:
    ImportCommand() {
        folder.must_run(R"(cd "$SOURCE/tests/fuzz/inputs"
            cp horizons/{earth,moon}.txt catalogue/twins.xml unity/both.asset csv/units.csv "$OLDPWD")");
    }

    Workspace folder;
};

TEST_F(ImportCommand, JoinsTablesAndSaysWhatItAssumed) {
    const Outcome outcome =
        folder.run("nebula import moon.txt earth.txt -o s.toml --set system.name=Home");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("note: no header gives a mass for Sun and Moon"));
    EXPECT_THAT(folder.read("s.toml"), HasSubstr("# - no header gives a mass for Sun and Moon"));
    const System system = open_scene(disk_sources(), folder.path("s.toml")).system;
    EXPECT_EQ(system.name, "Home");
    EXPECT_EQ(system.bodies.size(), 3U);
    folder.must_run("nebula import twins.xml -o t.toml; nebula import units.csv -o u.toml");
    EXPECT_EQ(open_scene(disk_sources(), folder.path("t.toml")).system.bodies.size(), 4U);
    EXPECT_EQ(open_scene(disk_sources(), folder.path("u.toml")).system.bodies.size(), 2U);
}

TEST_F(ImportCommand, OtherCommandsPointToIt) {
    folder.must_run("cp moon.txt moon.csv");
    for (const std::string file : {"earth.txt", "moon.csv", "twins.xml", "both.asset"}) {
        const Outcome outcome = folder.run("nebula simulate --until 1 " + file);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr("`nebula import " + file));
    }
    folder.write("mine.toml", "# From the rows after $$SOE\nbody = [");
    EXPECT_THAT(folder.run("nebula info mine.toml").err, HasSubstr("not valid TOML"));
}

TEST_F(ImportCommand, NothingThatWouldNotOpenReplacesAFile) {
    folder.write("old/system.toml", "precious");
    folder.write("old.csv", "precious");
    const std::vector<std::string> before = folder.files();
    for (const auto& [command, cause] :
         {std::pair{"import earth.txt -o old/system.toml --set body.Earth.gm=", "has no mass"},
          {"import earth.txt -o old.csv", ".toml"},
          {"import earth.txt moon.txt -o moon.txt", "would replace"},
          {"import old/system.toml -o a.toml", "nothing that can be imported"},
          {"import twins.xml twins.xml -o old/system.toml", "by itself"},
          {"import both.asset -o old/system.toml --set planet.shape=none.toml", "none.toml"},
          {"new system -o old --set body.1.planet=none.toml", "none.toml"},
          {"new system -o old --set body.1.planet=system.toml", "this is a system"},
          {"new system -o fresh --set sky.image=none.png", "none.png"},
          {"batch moon --count 2 -o fresh --set planet.palette=none.toml", "none.toml"}}) {
        const Outcome outcome = folder.run(std::string("nebula ") + command + " --force");
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_THAT(outcome.err, HasSubstr(cause)) << command;
        EXPECT_EQ(folder.must_run("cat old/* old.csv"), "preciousprecious") << command;
        EXPECT_EQ(folder.files(), before) << command;
    }
}

}  // namespace
}  // namespace nebula::test
