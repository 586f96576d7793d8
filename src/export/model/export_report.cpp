#include "export/model/export_report.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/fields/units.h"
#include "core/text.h"

namespace nebula {
namespace {

std::string meters(double length) {
    return format_quantity(round_to_digits(length, 3), Dimension::length, Units::si);
}

/// Rounded up, so that it is still a bound.
std::string at_most(double length) {
    return "within " + meters(length * 1.005);
}

std::string part_line(const ExportReport::Part& part, bool levels) {
    std::string line = fmt::format("\n{:>10}  {}", part.triangles, part.name);
    if (levels && part.level) line += fmt::format(", level {}", *part.level);
    if (part.props) line += fmt::format(": {} props", *part.props);
    if (part.radius) line += ", a sphere of radius " + meters(*part.radius);
    if (part.error)
        line += fmt::format(": {} of the ground, typically {}", at_most(part.error->largest),
                            meters(part.error->typical));
    return line;
}

}  // namespace

std::size_t ExportReport::triangles(std::size_t level) const {
    std::size_t sum = 0;
    for (const Part& part : parts) sum += part.level == level ? part.triangles : 0;
    return sum;
}

void ExportReport::list_files(const std::vector<std::filesystem::path>& paths) {
    for (const std::filesystem::path& written : paths) {
        std::error_code no_plain_file;
        const std::uintmax_t bytes = std::filesystem::file_size(written, no_plain_file);
        files.emplace_back(written, no_plain_file ? 0 : bytes);
    }
}

std::string report_text(const ExportReport& report) {
    std::uintmax_t bytes = 0;
    for (const auto& [path, size] : report.files) bytes += size;
    const std::size_t others = report.files.size() - 1;
    std::string text = fmt::format("wrote {}", report.files.front().first.string());
    if (others > 0) text += fmt::format(" and {} more {}", others, others == 1 ? "file" : "files");
    text += fmt::format(": {} triangles", report.triangles());
    if (bytes > 0)
        text +=
            fmt::format(", {:.{}f} MB", static_cast<double>(bytes) / 1e6, bytes < 100'000 ? 3 : 1);
    if (report.radius) text += ", radius " + meters(*report.radius);

    std::vector<ExportReport::Part> shown = report.parts;
    if (shown.size() > 12)
        std::erase_if(shown,
                      [](const ExportReport::Part& part) { return !part.error && !part.props; });
    constexpr std::size_t most_lines = 24;
    for (std::size_t i = 0; i < std::min(shown.size(), most_lines); ++i)
        text += part_line(shown[i], report.triangles(1) > 0);
    if (shown.size() > most_lines)
        text += fmt::format("\n{:>10}  and {} more", "", shown.size() - most_lines);

    std::map<std::pair<std::size_t, std::size_t>, std::size_t, std::greater<>> sizes;
    for (const ExportReport::Picture& picture : report.textures)
        ++sizes[{picture.width, picture.height}];
    std::vector<std::string> counts;
    counts.reserve(sizes.size());
    for (const auto& [size, count] : sizes)
        counts.push_back(fmt::format("{} of {}x{}", count, size.first, size.second));
    if (!counts.empty()) text += "\ntextures: " + list_of(counts, "and");
    if (const auto& motion = report.animation)
        text += fmt::format("\nanimation: {} in {} s, {} of the simulation", motion->span,
                            motion->seconds, at_most(motion->error));
    return text;
}

std::string report_json(const ExportReport& report) {
    using Ordered = nlohmann::ordered_json;
    Ordered json{{"triangles", report.triangles()},
                 {"parts", Ordered::array()},
                 {"textures", Ordered::array()}};
    if (report.radius) json["radius"] = *report.radius;
    for (const ExportReport::Part& part : report.parts) {
        Ordered& row =
            json["parts"].emplace_back(Ordered{{"name", part.name}, {"triangles", part.triangles}});
        part.level ? row["level"] = *part.level : row["collider"] = true;
        if (part.error)
            row.update({{"error", part.error->largest}, {"typical_error", part.error->typical}});
        if (part.props) row["props"] = *part.props;
        if (part.radius) row["radius"] = *part.radius;
    }
    for (const auto& [name, width, height] : report.textures)
        json["textures"].push_back({{"name", name}, {"width", width}, {"height", height}});
    for (const auto& [path, bytes] : report.files)
        json["files"].push_back({{"path", path.string()}, {"bytes", bytes}});
    if (const auto& motion = report.animation)
        json["animation"] = {{"start", motion->start},
                             {"until", motion->until},
                             {"duration", motion->seconds},
                             {"error", motion->error}};
    json["notes"] = report.notices;
    return json.dump(2, ' ', false, Ordered::error_handler_t::replace) + '\n';
}

}  // namespace nebula
