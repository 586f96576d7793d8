#pragma once

#include <optional>
#include <string_view>

/// Where the system has no packages to depend on, the program carries its fonts inside it.
namespace nebula {

/// The TrueType file for a picture's labels.
std::optional<std::string_view> carried_label_font();

/// Lets this process find the atlas's fonts by their names.
void register_carried_fonts();

}  // namespace nebula
