#pragma once

#include <array>

#include "core/fields/typed_units.h"
#include "editing/project/revision.h"

/// Keeps quantities in the units that people typed them in, in files and on screen.
namespace nebula {

/// The units of a vector's three numbers, or in the first place of a single one. A bare number has
/// "".
using UnitNames = std::array<std::string, 3>;

/// For people, in this unit. With none, in one that suits its size.
std::string format_in_unit(double value, Dimension dimension, Units units, const std::string& unit);

/// The nearest value that takes only so many digits in this unit.
double round_in_unit(double value, Dimension dimension, const std::string& unit, int digits);

/// A number or a vector as TOML.
std::string literal_in_units(const Value& value, Dimension dimension, const UnitNames& names);

UnitNames written_units(const Document& document, const KeyPath& key);

/// Rewrites the key's value in these units. Does nothing if the file has no number there.
void write_in_units(Revision& revision, const Address& key, const UnitNames& names);

/// The edits, with each bare number in the unit of the one that it replaces. One of no more than
/// `rounded_digits` has been rounded, and is rounded again to stay as short.
std::vector<Edit> keeping_units(const OpenFile& file, std::vector<Edit> edits,
                                int rounded_digits = 0);

}  // namespace nebula
