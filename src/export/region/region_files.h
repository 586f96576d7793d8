#pragma once

#include <nlohmann/json.hpp>

#include "core/output_set.h"
#include "export/model/export_options.h"
#include "export/region/region_props.h"

namespace nebula {

/// Writes what goes with a region's model and with its terrain maps alike, and describes it.
class RegionFiles {
public:
    /// Each file is in `folder`, with a name that starts with `prefix`. The options must be
    /// settled.
    RegionFiles(const RegionSurvey& survey, const ExportOptions& options,
                std::filesystem::path folder, std::string prefix, OutputSet& files);

    /// Takes an asset in meters, and gives it the options' units. `file` may be open for it
    /// already.
    void write_asset(Asset asset, const std::string& name, std::vector<std::string>& notices,
                     const Progress& progress, OutputFile* file = nullptr);

    void write_sky(const Progress& progress);
    void write_layers();

    /// Their list, their models, and the maps of the ground cover.
    void write_props(const RegionProps& props, std::vector<std::string>& notices,
                     const Progress& progress);

    /// Returns the file's name.
    std::string write(const std::string& name, std::string_view bytes);

    /// Values from 0 to 1, top row first.
    std::string write_gray(const std::string& name, std::size_t size,
                           std::span<const float> values);

    /// Last of all.
    void write_description(const std::string& name);

    nlohmann::ordered_json description;

private:
    const RegionSurvey& survey_;
    const ExportOptions& options_;
    std::filesystem::path folder_;
    std::string prefix_;
    OutputSet& files_;
};

}  // namespace nebula
