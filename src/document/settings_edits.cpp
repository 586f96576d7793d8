#include "document/settings_edits.h"

#include "document/settings_writer.h"

namespace nebula {
namespace {

void find_changes(const Table& table, const void* before, const void* after, const KeyPath& path,
                  std::vector<Edit>& edits) {
    std::vector<Edit> removals;  // Last, so that an alternative can first take a key's place.
    for (const Field& field : table.fields) {
        const auto value = field.get(after);
        if (value == field.get(before)) continue;
        if (value) {
            edits.push_back(edit_field(table, field, path, to_literal(field, *value)));
        } else {
            removals.push_back({extended(path, field.key)});
        }
    }
    for (const Section& section : table.sections) {
        const auto old_items = section.items(before);
        const auto new_items = section.items(after);
        if (new_items.size() < old_items.size()) removals.push_back({extended(path, section.key)});
        for (std::size_t i = 0; i < new_items.size(); ++i) {
            if (i >= old_items.size() && path.empty() && section.repeated) break;
            if (i >= old_items.size() && !path.empty()) {
                edits.push_back(
                    {extended(path, section.key), inline_table(*section.table, new_items[i])});
                continue;
            }
            find_changes(*section.table,
                         i < old_items.size() ? old_items[i] : section.table->defaults,
                         new_items[i], item_path(path, section, i), edits);
        }
    }
    edits.insert(edits.end(), removals.begin(), removals.end());
}

}  // namespace

Edit edit_field(const Table& table, const Field& field, KeyPath table_path, std::string literal) {
    Edit edit{extended(std::move(table_path), field.key), std::move(literal)};
    for (const Field& other : table.fields) {
        if (&other != &field && !field.alternatives.empty() &&
            other.alternatives == field.alternatives) {
            edit.replaces.push_back(other.key);
        }
    }
    return edit;
}

std::vector<Edit> edits_between(const Table& table, const void* before, const void* after) {
    std::vector<Edit> edits;
    find_changes(table, before, after, {}, edits);
    return edits;
}

void add_new_items(Document& document, const Table& table, const void* before, const void* after) {
    for (const Section& section : table.sections) {
        const auto items = section.items(after);
        for (std::size_t i = section.items(before).size(); section.repeated && i < items.size();
             ++i)
            document.add_table({section.key}, true, key_lines(*section.table, items[i]));
    }
}

}  // namespace nebula
