#pragma once

#include "document/assignment.h"
#include "document/document.h"

namespace nebula {

/// Reads the struct that `table` describes from a text, after the assignments have changed that.
/// Throws InputError, which names an assignment or else `source`.
void read_given(const Table& table, const std::string& source, const std::string& text,
                const std::vector<Assignment>& assignments, Units units, void* settings);

/// What stands before the =, without spaces around it.
std::string_view key_of(const Assignment& assignment);

}  // namespace nebula
