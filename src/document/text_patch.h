#pragma once

#include <vector>

#include "document/document.h"

namespace nebula {

/// Adds the smallest changes to the text that carry out an edit, in whichever of TOML's styles the
/// table was written: under a [header], with dotted keys, or inline in braces.
void plan_edit(const TomlTree& tree, const Edit& edit, std::vector<Splice>& splices);

/// As Document::add_table(): under a header, unless what holds it is written inline.
std::vector<Splice> plan_new_table(const TomlTree& tree, const KeyPath& path, bool repeated,
                                   const std::vector<std::string>& keys);

std::vector<Splice> plan_new_line(const TomlTree& tree, const KeyPath& list,
                                  const std::string& literal);

std::vector<Splice> plan_swap(const TomlTree& tree, const KeyPath& list, std::size_t index);

}  // namespace nebula
