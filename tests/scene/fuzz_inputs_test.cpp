#include "core/files.h"
#include "fuzz/readers.h"
#include "support/support.h"

namespace nebula::test {
namespace {

TEST(FuzzInputs, AreAcceptedOrRefusedAsTheirNamesSay) {
    for (const std::string reader : {"planet", "system", "csv", "unity"}) {
        for (const auto& input :
             std::filesystem::directory_iterator(source_path("tests/fuzz/inputs/" + reader)))
            EXPECT_EQ(try_reader(reader, read_file(input.path())),
                      !input.path().filename().string().starts_with("bad-"))
                << input.path();
    }
}

}  // namespace
}  // namespace nebula::test
