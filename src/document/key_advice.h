#pragma once

#include "core/fields/fields.h"

/// The ends of messages about words that we do not know. They offer a key in a word's place only
/// where it means the same.
namespace nebula {

/// Our name for a word from the tutorials or from astronomy, or how to work ours out from it.
/// Nothing if the table has no such key.
std::optional<std::string> translate_key(std::string_view key, const Table& table);

/// That, or else the key that was mistyped, or else all of the table's.
std::string suggest_key(std::string_view key, const Table& table);

/// The same for a value of a field with choices.
std::string suggest_choice(std::string_view word, const Field& field);

}  // namespace nebula
