#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/draft.h"

/// Systems from other people's data. Each function throws InputError.
namespace nebula {

struct DataFile {
    std::string path;
    std::string text;
};

struct ImportChoices {
    std::optional<std::string> epoch;   ///< Of Horizons tables: a date or a Julian day.
    std::optional<std::string> system;  ///< Of a catalogue that holds several.
};

/// Whether import_system() is the one to read this, rather than import_unity().
bool holds_system_data(const DataFile& file);

/// From JPL Horizons tables, an Open Exoplanet Catalogue file or a CSV table.
ImportedSystem import_system(const std::vector<DataFile>& files, const ImportChoices& choices = {});

}  // namespace nebula
