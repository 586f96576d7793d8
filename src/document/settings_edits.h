#pragma once

#include "core/fields/fields.h"
#include "document/document.h"

namespace nebula {

/// Sets a field, in place of any that it excludes.
Edit edit_field(const Table& table, const Field& field, KeyPath table_path, std::string literal);

/// The edits that turn a document that reads as `before` into one that reads as `after`. No list
/// may have become shorter, and what the file's own lists have gained is left out.
std::vector<Edit> edits_between(const Table& table, const void* before, const void* after);

/// Adds that.
void add_new_items(Document& document, const Table& table, const void* before, const void* after);

}  // namespace nebula
