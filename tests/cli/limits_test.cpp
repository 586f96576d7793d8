#include "support/support.h"

namespace nebula::test {
namespace {

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i) all += text;
    return all;
}

TEST(Limits, AreRefusedInLittleMemoryAndTime) {
    const Workspace folder;
    folder.write("p.toml", "[[layer]]");
    folder.write("s.toml", "body = [{ name = 'a', mass = 1, velocity = [1, 0, 0] }]");
    folder.write("brackets.toml", "a = " + repeated("[", 100'000));
    folder.write("dots.toml", "[a" + repeated(".a", 300'000) + "]");
    folder.write("quoted.toml",
                 "b = '''it's'''\n\"#\"" + repeated(".'='.\"\\\",\"", 150'000) + " = 1");
    folder.write("layers.toml", repeated("[[layer]]\n", 1001));
    folder.write("loop.toml", "planet.shape = 'loop.toml'");
    for (int i = 0; i < 30; ++i)
        folder.write("chain" + std::to_string(i) + ".toml",
                     "planet.shape = 'chain" + std::to_string(i + 1) + ".toml'");
    folder.write("deep.asset", "MonoBehaviour: " + repeated("[", 100'000));
    folder.write("huge.pgm", "P5 40000 20000 255\n");
    folder.write(
        "belt.toml",
        folder.read("s.toml") +
            "\nbelt = [{ around = 'a', inner_radius = 1, outer_radius = 2, count = 1000001 }]");
    folder.write("props.toml",
                 "[[population.group]]\nkind = 'forest'\n[[population.group.element]]\nname = "
                 "'e'\ncount = 2000001");
    folder.must_run("truncate -s 2G large.toml");
    const std::vector<std::string> before = folder.files();
    for (const auto& [command, reason] :
         {std::pair{"info large.toml", "1 GiB"},
          {"info brackets.toml", "nested"},
          {"info dots.toml", "100 parts"},
          {"info quoted.toml", "100 parts"},
          {"info layers.toml", "1000"},
          {"info loop.toml", "back to itself"},
          {"info chain0.toml", "over 16 files"},
          {"import deep.asset -o x.toml", "YAML"},
          {"info p.toml --set layer.0.octaves=33", "0 to 32"},
          {"info p.toml --set layer.0.kind=image --set layer.0.image=huge.pgm", "21600x10800"},
          {"info p.toml --set layer.0.strength=1e9", "million radii"},
          {"info p.toml --set layer.0.strength=-5", "center"},
          {"info belt.toml", "1000000"},
          {"info props.toml", "2000000"},
          {"export p.toml --resolution 2050 -o x.glb", "2049"},
          {"export p.toml --texture-size 100000 -o x.glb", "4096"},
          {"maps p.toml --width 100000 -o x", "16384"},
          {"render p.toml --size 100000x100000 -o x.png", "--size"},
          {"simulate s.toml --until 1e6 --every 1e-6 -o x.csv", "too short"}}) {
        // The cap on time is of the processor's, so a busy machine does not fail it.
        const Outcome outcome =
            folder.run(std::string("ulimit -d 200000 -t 5; nebula ") + command + " --threads 1");
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_THAT(outcome.err, HasSubstr(reason)) << command;
    }
    EXPECT_EQ(folder.files(), before);
}

TEST(Limits, ALongRunStreamsItsRows) {
    const Workspace folder;
    folder.write("s.toml", "body = [{ name = '" + repeated("a", 100) +
                               "', mass = 1, velocity = [1, 0, 0] }]");
    // Over 100 MB of text.
    EXPECT_EQ(
        folder.must_run(
            "ulimit -d 50000; nebula simulate s.toml --until 1e6 --every 1 --threads 1 | wc -l"),
        "1000002\n");
}

TEST(Limits, DotsInCommentsAndTextAreNoKeys) {
    const std::string dots = repeated(" .", 200);
    EXPECT_EQ(planet_of("#" + dots + "\nplanet.name = '" + dots + "'")->settings().name, dots);
}

}  // namespace
}  // namespace nebula::test
