#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

/// Telling other people's files apart.
namespace nebula {

enum class ForeignFormat { horizons, catalogue, unity };

/// By the contents, since downloads have all sorts of names.
std::optional<ForeignFormat> foreign_format_of(std::string_view text);

/// "a JPL Horizons table"
std::string describe(ForeignFormat format);

bool is_named_as_table(const std::filesystem::path& path);

}  // namespace nebula
