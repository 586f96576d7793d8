#pragma once

#include "bake/models/asset.h"
#include "export/model/export_options.h"

/// What each engine's importer needs done to a model, and what its user has to know.
namespace nebula {

void fit_to_engine(Asset& asset, const ExportOptions& options, std::vector<std::string>& notices);

/// Whether colliders can go into the model itself, since its engine will not draw them.
bool hides_colliders(const ExportOptions& options);

}  // namespace nebula
