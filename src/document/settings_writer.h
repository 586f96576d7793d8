#pragma once

#include <string>
#include <vector>

#include "core/fields/fields.h"
#include "document/document.h"

namespace nebula {

/// As TOML that reads back exactly.
std::string to_literal(const Value& value);

/// The same in the form that this field takes.
std::string to_literal(const Field& field, const Value& value);

/// The text of a new file for the struct that `table` describes. The first use of each key has
/// its help as a comment.
std::string write_settings(const Table& table, const void* settings);

/// The assignments that write_settings() would put right under the table's header, without
/// comments.
std::vector<std::string> key_lines(const Table& table, const void* settings, double radius = 0);

/// The same as one { ... } value.
std::string inline_table(const Table& table, const void* settings);

/// With a unit, if it is a round length that reads back exactly on a planet of this radius.
std::string length_literal(double radii, double radius);

}  // namespace nebula
