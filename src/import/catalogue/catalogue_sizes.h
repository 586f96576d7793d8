#pragma once

#include <optional>
#include <string>

#include "import/catalogue/catalogue_file.h"
#include "import/draft.h"

/// The masses and radii of a catalogue's stars and planets, with estimates for those that it lacks.
/// Each function notes what it assumes.
namespace nebula {

/// "sun" or "jupiter": the unit of the entry's mass and radius.
std::string size_unit_of(const CatalogueEntry& body);

/// A number above 0, or failing that one of its limits, which is noted as being of `name`.
std::optional<double> positive_number(const CatalogueEntry& entry, const std::string& tag,
                                      const std::string& name, Assumptions& assumptions);

/// 0 for a planet of which nothing is known.
double mass_of(const CatalogueEntry& body, Assumptions& assumptions);

/// An estimate is kept below `room`, in meters, so that it causes no collision.
double radius_of(const CatalogueEntry& body, double mass, double room, Assumptions& assumptions);

}  // namespace nebula
