#pragma once

#include <filesystem>

#include "web/core/link.h"

namespace nebula::web {

/// Serves the page until the link is closed. `root` is where the worker keeps its folders, with the
/// examples in "examples".
void run_editor(Link& link, const std::filesystem::path& root);

}  // namespace nebula::web
