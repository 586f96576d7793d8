#pragma once

#include <filesystem>
#include <optional>

#include "core/fields/fields.h"

namespace nebula {

using FilePath = std::filesystem::path;

/// The way to a table or a key of one of a project's files. It holds no pointers, so it outlasts
/// edits.
struct Address {
    FilePath file;
    KeyPath path;

    Address operator/(const std::string& key) const { return {file, extended(path, key)}; }
    Address operator/(std::size_t index) const { return *this / std::to_string(index); }
    Address parent() const { return {file, KeyPath(path.begin(), path.end() - 1)}; }
    bool operator==(const Address&) const = default;

    /// The keys without the numbers of list items: "population.group".
    std::string pattern() const;
};

/// A table's description and the struct that holds its values.
struct Place {
    const Table* table = nullptr;
    const void* settings = nullptr;

    /// Nothing where the table is left out, or the list is shorter.
    std::optional<Place> find(const KeyPath& path) const;

    std::optional<Value> get(std::string_view key) const {
        return table->field(key)->get(settings);
    }
    std::size_t count(std::string_view section) const {
        return table->section(section)->items(settings).size();
    }
};

}  // namespace nebula
