#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/work/progress.h"

namespace nebula {

struct NewFile {
    std::string name;
    std::string text;
};

/// A system and the planet files that it names, for one folder. The first is system.toml.
std::vector<NewFile> new_system_files(std::int64_t seed, const Progress& progress = {});

}  // namespace nebula
