#include "scene/foreign_formats.h"

#include <array>

#include "core/text.h"

namespace nebula {

std::optional<ForeignFormat> foreign_format_of(std::string_view text) {
    // Without its zero bytes, the ASCII in a UTF-16 file can be told too.
    std::string start(text.substr(0, 65536));
    std::erase(start, '\0');
    const std::size_t first = start.find_first_not_of(" \t\r\n\xEF\xBB\xBF\xFE\xFF");
    if (first == start.npos) return std::nullopt;
    const auto has = [&](std::string_view part) { return start.find(part) != start.npos; };
    // Not in a comment of ours, though JSON has it within a line.
    const auto starts_a_line = [&](const std::string& part) {
        const std::size_t at = start.find(part);
        if (at == start.npos) return false;
        const std::size_t line = start.find_last_of("\r\n", at) + 1;
        return start.find_first_of("#=", line) > at || start[first] == '{';
    };
    if (starts_a_line("$$SOE") || starts_a_line("Target body name") ||
        starts_a_line("NASA/JPL Horizons") || starts_a_line("JPL/HORIZONS"))
        return ForeignFormat::horizons;
    if (start[first] == '<' && has("<system")) return ForeignFormat::catalogue;
    if (starts_a_line("MonoBehaviour:")) return ForeignFormat::unity;
    return std::nullopt;
}

std::string describe(ForeignFormat format) {
    constexpr std::array names{"a JPL Horizons table", "a file of the Open Exoplanet Catalogue",
                               "a Unity asset"};
    return names.at(static_cast<std::size_t>(format));
}

bool is_named_as_table(const std::filesystem::path& path) {
    const std::string extension = ascii_lowercase(path.extension().string());
    return extension == ".csv" || extension == ".tsv";
}

}  // namespace nebula
