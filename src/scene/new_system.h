#pragma once

#include <string>
#include <vector>

#include "core/work/progress.h"
#include "simulation/making/system_wishes.h"

namespace nebula {

struct NewFile {
    std::string name;
    std::string text;
};

struct NewSystem {
    std::string name;
    std::string summary;  ///< Its kind and its stars' types.
    /// For one folder. The first is system.toml, and the rest are the planet files that it names.
    std::vector<NewFile> files;
};

NewSystem new_system(const SystemWishes& wishes, const Progress& progress = {});

/// The wishes for the systems of a batch. With any kind, it takes each in turn.
SystemWishes batch_system(SystemWishes wishes, std::size_t number);

}  // namespace nebula
