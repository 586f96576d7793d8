#include "core/files.h"
#include "support/support.h"

namespace nebula::test {
namespace {

TEST(Compatibility, TheTreeSwarmsAndBreakupsHaveTheirTrajectoriesToTheBit) {
    EXPECT_EQ(
        Workspace().must_run(R"(bash "$SOURCE/tests/compatibility/trajectories-3/record.sh")"),
        read_file(source_path("tests/compatibility/trajectories-3/expected.txt")));
}

}  // namespace
}  // namespace nebula::test
