#pragma once

#include "editing/project/revision.h"

/// Changes to any key or table. Each keeps right whatever refers to what it changes, and throws
/// InputError if the result would be no valid file.
namespace nebula {

/// With no value, the key goes back to its default.
void set_value(Revision& revision, const Address& key, const std::optional<Value>& value);

/// Adds a table that was left out, or an item to a list, with values that show at once.
void add_section(Revision& revision, const Address& section);

/// A table, or an item of a list.
void remove_section(Revision& revision, const Address& table);

void move_item(Revision& revision, const Address& list, std::size_t from, std::size_t to);

/// Patches the system's file to say what `change` makes of its settings. Lists keep their lengths.
void revise_system(Revision& revision, const std::function<void(SystemSettings&)>& change);

/// `stem`, or `stem 2` and so on, whichever is first not taken.
std::string unused_name(const std::string& stem,
                        const std::function<bool(const std::string&)>& is_taken);

}  // namespace nebula
