#pragma once

#include <filesystem>

#include "bake/mesh/mesh_error.h"

namespace nebula {

/// What an export wrote. Lengths are in meters.
struct ExportReport {
    struct Part {
        std::string name;
        std::optional<std::size_t> level;  ///< Nothing for a collider.
        std::size_t triangles = 0;
        std::optional<MeshError> error;
        std::optional<std::size_t> props;
        std::optional<double> radius;  ///< Of a sphere collider.
        std::string kind;              ///< As --parts has it.
    };
    struct Picture {
        std::string name;
        std::size_t width = 0;
        std::size_t height = 0;
    };
    struct Motion {
        double start = 0;  ///< On the system's clock, as is `until`.
        double until = 0;
        std::string span;  ///< For people.
        double seconds = 0;
        double error = 0;  ///< No body is ever farther from where the simulation has it.
    };

    std::vector<Part> parts;
    std::vector<Picture> textures;
    std::vector<std::pair<std::filesystem::path, std::uintmax_t>> files;  ///< With their bytes.
    std::optional<double> radius;                                         ///< Of a lone planet.
    std::optional<Motion> animation;
    std::vector<std::string> notices;

    std::size_t triangles(std::size_t level = 0) const;

    /// Once they are committed.
    void list_files(const std::vector<std::filesystem::path>& paths);
};

/// A few lines, with no end to the last.
std::string report_text(const ExportReport& report);

std::string report_json(const ExportReport& report);

}  // namespace nebula
