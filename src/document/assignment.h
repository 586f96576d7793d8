#pragma once

#include <string>
#include <vector>

#include "core/fields/fields.h"
#include "document/document.h"

namespace nebula {

/// A change from the command line.
struct Assignment {
    /// "system.collisions=none", "body.Terra.mass=2e6", "layer.0.strength=0.1". Text needs no
    /// quotes, and nothing after the = removes the key.
    std::string text;
    std::string origin;  ///< How messages name it: "--set ...".
};

/// Patches the document, and adds to `problems` the assignments that name no setting. Values are
/// checked later, when the document is read.
void apply_assignments(Document& document, const Table& table,
                       const std::vector<Assignment>& assignments, std::vector<Problem>& problems);

}  // namespace nebula
