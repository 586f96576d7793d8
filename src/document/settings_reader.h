#pragma once

#include <vector>

#include "core/fields/fields.h"
#include "document/document.h"

namespace nebula {

/// Fills the struct that `table` describes, and adds every mistake to `problems`. A bad number is
/// read as NaN, which keeps later checks from reporting it again. Throws InputError for a file of
/// a newer format, since nothing else in it can be judged.
void read_settings(const Document& document, const Table& table, Units units, void* settings,
                   std::vector<Problem>& problems);

/// Notices for the keys that are not at their defaults, yet have no effect.
std::vector<std::string> idle_keys(const Table& table, const void* settings,
                                   const std::string& prefix = {});

}  // namespace nebula
