#include "core/files.h"
#include "support/support.h"

namespace nebula::test {
namespace {

TEST(Compatibility, LandingsBulgesAndFullRelativityHaveTheirTrajectoriesToTheBit) {
    EXPECT_EQ(
        Workspace().must_run(R"(bash "$SOURCE/tests/compatibility/trajectories-2/record.sh")"),
        read_file(source_path("tests/compatibility/trajectories-2/expected.txt")));
}

TEST(Compatibility, AProgramAgainstTheSecondApiPlaysOnFromItsSavedGame) {
    EXPECT_EQ(Workspace().must_run("built='" + build_folder().string() + R"('
        cc -std=c11 -Wall -Werror -I"$SOURCE/include" "$SOURCE/tests/compatibility/api_2.c" "$built/libnebula.so.1" -o program &&
        LD_LIBRARY_PATH=$built ./program)"),
              read_file(source_path("tests/compatibility/api_2.expected")));
}

}  // namespace
}  // namespace nebula::test
