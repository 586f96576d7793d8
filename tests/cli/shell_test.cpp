#include "support/support.h"

/// How the program gets on with shells, signals and what people type.
namespace nebula::test {
namespace {

class Shell : public testing::Test {
protected:
    Shell() {
        folder.write("s.toml", R"(system.units = "si"
            body = [{ name = "A", mass = 6e24, radius = 5e6 },
                    { name = "B", mass = 1e23, radius = 1e6, orbit = { around = "A", period = "20 d" } },
                    { name = "C", kind = "ship", orbit = { around = "A", period = "2 h" } }])");
    }

    Workspace folder;
};

TEST_F(Shell, AnOpenDescriptorIsWrittenOnFromWhereItIs) {
    const std::string table = folder.must_run("nebula simulate s.toml --until 1");
    for (const std::string output : {"/dev/stdout >> log", "/dev/fd/3 3>> log", "out >> log"}) {
        folder.must_run(
            "ln -sf /dev/stdout out; echo first > log; nebula simulate s.toml --until 1 -o " +
            output);
        EXPECT_EQ(folder.read("log"), "first\n" + table) << output;
    }
    folder.must_run("{ echo first; nebula new moon -o /dev/stdout; echo last; } > log");
    EXPECT_EQ(folder.read("log"),
              "first\n" + folder.must_run("nebula new moon -o /dev/stdout | cat") + "last\n");
}

TEST_F(Shell, ADanglingLinkIsWrittenThrough) {
    folder.must_run(
        "mkdir a b; ln -s ../b/second a/first; ln -s real.csv b/second; ln -s loop loop; ln -s "
        "no/x lost\n"
        "nebula simulate s.toml --until 1 -o a/first; test -L a/first -a -L b/second");
    EXPECT_THAT(folder.read("b/real.csv"), testing::StartsWith("time,name"));
    for (const std::string link : {"loop", "lost"}) {
        EXPECT_EQ(folder.run("nebula simulate s.toml --until 1 -o " + link).status, 1);
        folder.must_run("test -L " + link);
    }
}

TEST_F(Shell, ASecondInterruptDoesNotWaitAndLeavesNothing) {
    // An orderly end would wait for this encoder, which stays until the program is gone.
    folder.write("bin/ffmpeg", R"(#!/bin/bash
        touch bin/started; cat > /dev/null
        for _ in {1..300}; do kill -0 $PPID || exit; sleep 0.1; done; touch waited)");
    const Outcome outcome = folder.run(R"(chmod +x bin/ffmpeg; set -m
        PATH=$PWD/bin:$PATH nebula render s.toml --turntable --frames 99999 --size 16x16 -o a.mp4 &
        run=$!; until [[ -e bin/started ]] || ! kill -0 $run; do sleep 0.05; done
        ls -A; kill -INT $run; kill -TERM $run; wait $run)");
    EXPECT_THAT(outcome.out, HasSubstr(".nebula-"));
    EXPECT_GT(outcome.status, 128);
    EXPECT_THAT(folder.files(), testing::ElementsAre("bin", "s.toml"));
}

TEST_F(Shell, AnEndlessRunTellsALogTheTimeLeft) {
    const std::string log = folder.must_run(R"(
        timeout 120 nebula simulate s.toml --until 1e50 2> log &
        until grep -qs left log || ! kill -0 $!; do sleep 0.1; done; kill $!; cat log)");
    EXPECT_THAT(log, testing::ContainsRegex("simulating: 0%, about [0-9.]+e\\+[0-9]+ years left"));
}

TEST_F(Shell, AFlagsLimitIsToldInTheUnitThatWasTyped) {
    // B's sphere of influence is a (m / M)^0.4, or 61,180 km with a = 314,700 km.
    for (const auto& [command, limit] :
         {std::pair{"render s.toml --focus A --altitude 2m -o a.png", "from 50 m to"},
          {"render s.toml --focus A --distance 1km -o a.png", "from 5 km to"},
          {"simulate s.toml --until 4e9h --every 1h", "at least 4 h"},
          {"simulate s.toml --until 1 --every -2d", "-2d"},
          {"transfer s.toml --ship C --to B --periapsis-altitude 1au -o t.toml", "under 0.0004"},
          {"stability s.toml --integrator rk4 --step 1h --until 1e20d", "stop by 4.166e+11 d"},
          {"export s.toml --set system.time=7200 --until 1h --texture-size 16 -o a.glb",
           "after 2 h"},
          {"new earth --ocean 120% -o p.toml", "to 100%"}}) {
        const Outcome outcome = folder.run(std::string("nebula ") + command);
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_THAT(outcome.err, HasSubstr(limit));
    }
}

TEST_F(Shell, AWindowsPathIsExplainedByItsBackslashes) {
    for (const std::string path :
         {R"("C:\Users\ann\p.toml")", R"("maps\world.toml")", R"("maps\uk.toml")", R"("maps\")",
          R"("my\new.toml")", R"("a\big\red\far\top.toml")", R"('D:\maps\p.toml')",
          R"(maps\p.toml)"}) {
        for (const std::string key :
             {"[[body]]\nname = 'A'\nmass = 1\nplanet = ", "[[layer]]\nkind = 'image'\nimage = "}) {
            const std::string error = error_of(
                [&] { open_file(disk_sources(), folder.write("w.toml", key + path + '\n')); });
            EXPECT_THAT(error, HasSubstr("backslashes")) << path;
            EXPECT_EQ(error.find_first_of("\b\t\n\f\r"), error.npos) << error;
        }
    }
}

TEST_F(Shell, EachNewSystemHasItsOwnSky) {
    folder.must_run("nebula new system --seed 3 -o a; nebula new system --seed 4 -o b");
    EXPECT_NE(open_scene(disk_sources(), folder.path("a/system.toml")).settings.sky.seed,
              open_scene(disk_sources(), folder.path("b/system.toml")).settings.sky.seed);
}

}  // namespace
}  // namespace nebula::test
