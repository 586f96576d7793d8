#include "readers.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    nebula::test::try_reader(NEBULA_READER, {bytes, size});
    return 0;
}
