#pragma once

#include <optional>
#include <string>
#include <vector>

#include "orbit/state.h"

/// A table does not have to name its units, so numbers in others are told by their physics.
namespace nebula {

struct TableBody {
    double gm = 0;
    State state;
};

/// A warning about the file `source`, if in SI these bodies move nothing like orbits.
std::optional<std::string> doubt_about_si(const std::string& source,
                                          const std::vector<TableBody>& bodies);

}  // namespace nebula
