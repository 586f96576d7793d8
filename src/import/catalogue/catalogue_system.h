#pragma once

#include "import/catalogue/catalogue_file.h"
#include "import/draft.h"

namespace nebula {

/// The stars and planets on their orbits, with their center of mass at rest at the origin. Throws
/// InputError.
DraftSystem draft_from_catalogue(const CatalogueEntry& system);

}  // namespace nebula
