#pragma once

#include <string>
#include <string_view>

namespace nebula {

/// A file of shaders/, with each `#include "file"` line replaced by that file, once at most.
std::string shader_source(std::string_view file);

}  // namespace nebula
