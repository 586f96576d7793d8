#include "scene/settings_writer.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/text.h"

namespace nebula {
namespace fs = std::filesystem;
namespace {

std::string literal(bool value) {
    return value ? "true" : "false";
}
std::string literal(std::int64_t value) {
    return std::to_string(value);
}
std::string literal(const std::string& value) {
    return quote(value);
}
std::string literal(const Color& value) {
    return quote(to_hex(value));
}

/// "-0" would be read as the integer 0.
std::string literal(double value) {
    return value == 0 && std::signbit(value) ? "-0.0" : exact_digits(value);
}

std::string literal(const Vec3& value) {
    return fmt::format("[{}, {}, {}]", literal(value.x), literal(value.y), literal(value.z));
}

std::string literal(const Gradient& value) {
    std::string text = "[\n";
    for (const GradientStop& stop : value) {
        text += fmt::format("    [{}, {}],\n", literal(stop.position), literal(stop.color));
    }
    return text + "]";
}

std::string literal(const Curve& value) {
    std::string text;
    for (const Vec2& point : value)
        text +=
            fmt::format("{}[{}, {}]", text.empty() ? "" : ", ", literal(point.x), literal(point.y));
    return '[' + text + ']';
}

/// Nothing for a field that a new file leaves out.
std::optional<std::string> assignment(const Table& table, const Field& field,
                                      const void* settings) {
    const auto value = field.get(settings);
    const bool spelled =
        table.writes_defaults && !field.rare && (!field.applies || field.applies(settings));
    if (!value || (value == field.get(table.defaults) && !spelled && !field.required))
        return std::nullopt;
    return field.key + " = " + to_literal(*value);
}

std::string inline_table(const Table& table, const void* settings) {
    return fmt::format("{{ {} }}", fmt::join(assignments_of(table, settings), ", "));
}

void write_fields(const Table& table, const void* settings, std::set<const Field*>& explained,
                  std::string& text) {
    for (const Field& field : table.fields) {
        auto lines = assignment(table, field, settings);
        if (!lines) continue;
        if (explained.insert(&field).second) {
            const std::size_t end = std::min(lines->find('\n'), lines->size());
            lines->insert(end, std::string(end < 24 ? 26 - end : 2, ' ') + "# " + field.help);
        }
        text += *lines + '\n';
    }
}

void write_table(const Table& table, const void* settings, const std::string& prefix,
                 std::set<const Field*>& explained, std::string& text) {
    write_fields(table, settings, explained, text);
    for (const Section& section : table.sections) {
        for (const void* item : section.items(settings)) {
            if (section.table->written_inline) {
                text += fmt::format("{} = {}\n", section.key, inline_table(*section.table, item));
                continue;
            }
            const std::string name = prefix + section.key;
            text += section.repeated ? "\n[[" + name + "]]\n" : "\n[" + name + "]\n";
            write_table(*section.table, item, name + '.', explained, text);
        }
    }
}

void find_changes(const Table& table, const void* before, const void* after, const KeyPath& path,
                  std::vector<Edit>& edits) {
    std::vector<Edit> removals;  // Last, so that an alternative can first take a key's place.
    for (const Field& field : table.fields) {
        const auto value = field.get(after);
        if (value == field.get(before)) continue;
        if (value) {
            edits.push_back(edit_field(table, field, path, to_literal(*value)));
        } else {
            removals.push_back({extended(path, field.key)});
        }
    }
    for (const Section& section : table.sections) {
        const auto old_items = section.items(before);
        const auto new_items = section.items(after);
        if (new_items.size() < old_items.size()) removals.push_back({extended(path, section.key)});
        for (std::size_t i = 0; i < new_items.size(); ++i) {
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

void find_moved_paths(const Table& table, const void* settings, const KeyPath& path,
                      const fs::path& from, const fs::path& new_folder, std::vector<Edit>& edits) {
    for (const Field& field : table.fields) {
        const auto value = field.type == FieldType::path ? field.get(settings) : std::nullopt;
        if (!value || fs::path(std::get<std::string>(*value)).is_absolute()) continue;
        const fs::path target = fs::absolute(resolve_path(from, std::get<std::string>(*value)));
        const fs::path moved = fs::proximate(target.parent_path(), new_folder) / target.filename();
        edits.push_back(
            {extended(path, field.key), quote(moved.lexically_normal().generic_string())});
    }
    for (const Section& section : table.sections) {
        const auto items = section.items(settings);
        for (std::size_t i = 0; i < items.size(); ++i) {
            find_moved_paths(*section.table, items[i], item_path(path, section, i), from,
                             new_folder, edits);
        }
    }
}

}  // namespace

std::string to_literal(const Value& value) {
    return std::visit([](const auto& held) { return literal(held); }, value);
}

std::string write_settings(const Table& table, const void* settings) {
    std::set<const Field*> explained;
    std::string text;
    write_table(table, settings, "", explained, text);
    return text;
}

std::vector<std::string> assignments_of(const Table& table, const void* settings) {
    std::vector<std::string> parts;
    for (const Field& field : table.fields) {
        if (const auto part = assignment(table, field, settings)) parts.push_back(*part);
    }
    for (const Section& section : table.sections) {
        if (!section.table->written_inline) continue;
        for (const void* item : section.items(settings))
            parts.push_back(
                fmt::format("{} = {}", section.key, inline_table(*section.table, item)));
    }
    return parts;
}

std::vector<std::string> idle_keys(const Table& table, const void* settings,
                                   const std::string& prefix) {
    std::vector<std::string> notices;
    for (const Field& field : table.fields) {
        if (!field.applies || field.applies(settings) ||
            field.get(settings) == field.get(table.defaults))
            continue;
        notices.push_back(fmt::format("{}{} has no effect; it applies when {}", prefix, field.key,
                                      field.condition));
    }
    for (const Section& section : table.sections) {
        const auto items = section.items(settings);
        for (std::size_t i = 0; i < items.size(); ++i) {
            const std::string inner = section.repeated
                                          ? fmt::format("{}{}.{}.", prefix, section.key, i)
                                          : prefix + section.key + '.';
            for (std::string& notice : idle_keys(*section.table, items[i], inner))
                notices.push_back(std::move(notice));
        }
    }
    return notices;
}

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

std::vector<Edit> edits_for_move(const Table& table, const void* settings, const fs::path& from,
                                 const fs::path& to) {
    const auto folder = [](const fs::path& file) {
        return fs::weakly_canonical(fs::absolute(file).parent_path());
    };
    std::vector<Edit> edits;
    if (folder(from) != folder(to)) find_moved_paths(table, settings, {}, from, folder(to), edits);
    return edits;
}

fs::path resolve_path(const fs::path& file, std::string written) {
    std::ranges::replace(written, '\\', '/');  // As typed on Windows.
    return file.parent_path() / written;
}

}  // namespace nebula
