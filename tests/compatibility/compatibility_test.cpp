#include <sstream>

#include "core/files.h"
#include "core/text.h"
#include "support/support.h"

/// The two promises. What these tests expect is never changed, only added to.
namespace nebula::test {
namespace {

std::filesystem::path kept(const std::string& name) {
    return source_path("tests/compatibility/" + name);
}

std::string recorded(const std::filesystem::path& file) {
    return Workspace().must_run("bash '" + kept("record.sh").string() + "' '" + file.string() +
                                "'");
}

TEST(Compatibility, PlanetsOfFormat1HaveTheirHeightsAndPlacementsToTheBit) {
    int planets = 0;
    for (const auto& entry : std::filesystem::directory_iterator(kept("format-1"))) {
        std::filesystem::path file = entry.path();
        if (file.extension() != ".toml" || file.stem() == "system") continue;
        const std::string found = recorded(file);
        EXPECT_EQ(found, read_file(file.replace_extension(".expected"))) << file;
        ++planets;
    }
    EXPECT_GE(planets, 7);
}

TEST(Compatibility, ASystemOfFormat1HasItsTrajectories) {
    const auto cells = [](std::string text) {
        std::ranges::replace(text, ',', ' ');
        std::istringstream words(text);
        return std::vector<std::string>(std::istream_iterator<std::string>(words), {});
    };
    const auto found = cells(recorded(kept("format-1/system.toml")));
    const auto expected = cells(read_file(kept("format-1/system.expected")));
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (const auto number = parse_number(expected[i])) {
            EXPECT_NEAR(parse_number(found[i]).value(), *number, 1e-8) << i;
        } else {
            EXPECT_EQ(found[i], expected[i]);
        }
    }
}

TEST(Compatibility, EveryReleasedFlagIsStillThere) {
    const Workspace folder;
    EXPECT_EQ(folder.must_run(R"sh(while read -r command flags; do
            help=$(nebula "$command" --help)
            for flag in $flags; do grep -qE -- "[ ,]$flag([ ,]|$)" <<<"$help" || echo "$command $flag"; done
        done <"$SOURCE/tests/compatibility/flags.txt")sh"),
              "");
}

TEST(Compatibility, AProgramAgainstTheFirstApiStillWorks) {
    const Workspace folder;
    EXPECT_EQ(folder.must_run("built='" + build_folder().string() + R"('
        cc -std=c11 -Wall -Werror -I"$SOURCE/include" "$SOURCE/tests/compatibility/api_1.c" "$built/libnebula.so.1" -o program &&
        LD_LIBRARY_PATH=$built ./program)"),
              "2 2 12 3.000 0\n2 0 4 2 1\n");
}

}  // namespace
}  // namespace nebula::test
