#include "document/assignment.h"

#include <set>
#include <utility>

#include <fmt/core.h>

#include "core/text.h"
#include "document/key_advice.h"
#include "document/settings_edits.h"
#include "document/settings_writer.h"
#include "document/toml_tree.h"
#include "simulation/model/center.h"

namespace nebula {
namespace {

/// The text as a TOML value, if it is one, and a string where one is wanted.
std::optional<std::string> as_toml(const std::string& text, bool wants_string) {
    try {
        const Document parsed({}, "value = " + text);
        const toml::node& node = *parsed.tree().root().get("value");
        if (parsed.tree().spelling(node) == text && (node.is_string() || !wants_string))
            return text;
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::string literal_for(const Field& field, std::string_view typed) {
    using enum FieldType;
    const bool wants_string =
        field.type == text || field.type == path || field.type == choice || field.type == color;
    if (const auto literal = as_toml(std::string(typed), wants_string)) return *literal;
    if (wants_string) return quote(typed);
    if (const auto value = parse_number(typed)) return to_literal(*value);
    if (typed.find(',') == typed.npos ||
        (field.type != vector && field.type != gradient && field.type != place && !field.or_vector))
        return quote(typed);
    // A list whose brackets or quotes the shell took: 1au,0,0 or #000,#fff.
    if (typed.starts_with('[') && typed.ends_with(']')) typed = typed.substr(1, typed.size() - 2);
    std::string list;
    for (std::size_t at = 0; at <= typed.size();) {
        const std::size_t comma = std::min(typed.find(',', at), typed.size());
        list += (at == 0 ? "[" : ", ") + literal_for(Field{}, trim(typed.substr(at, comma - at)));
        at = comma + 1;
    }
    return list + ']';
}

/// A name, or several with commas between them, whose brackets and quotes the shell may have taken.
std::string literal_for_names(const Document& document, const std::string& typed) {
    if (const auto literal = as_toml(typed, !typed.starts_with('['))) return *literal;
    Names known;
    if (const toml::array* bodies = document.tree().root()["body"].as_array()) {
        for (const toml::node& body : *bodies)
            known.emplace_back(toml::node_view(body)["name"].value_or(""));
    }
    return to_literal(split_names(typed, known));
}

/// Takes the first part of a dotted key off it.
std::string_view take_part(std::string_view& key, std::size_t length) {
    const std::string_view part = key.substr(0, length);
    key.remove_prefix(std::min(part.size() + 1, key.size()));
    return part;
}

/// A list item goes by its name, which may hold dots, or else by its number from 0.
std::size_t take_item(const toml::array* list, const std::string& kind, std::string_view& key) {
    std::vector<std::string> names;
    std::optional<std::size_t> named;
    for (std::size_t i = 0; list != nullptr && i < list->size(); ++i) {
        const toml::node_view item((*list)[i]);
        // A group with no name is called by its kind.
        const std::string name =
            item["name"].value_or(kind == "group" ? item["kind"].value_or("custom") : "");
        names.push_back(name.empty() ? std::to_string(i) : name);
        const bool matches = key == name || key.starts_with(name + '.');
        if (matches && (!named || name.size() > names[*named].size())) named = i;
    }
    const std::string_view part = take_part(key, named ? names[*named].size() : key.find('.'));
    for (std::size_t i = 0; !named && i < names.size(); ++i) {
        if (part == std::to_string(i)) named = i;
    }
    if (named) return *named;
    throw InputError(fmt::format("there is no {} {}; {}", kind, quote(part), suggest(part, names)));
}

Edit parse_assignment(const Document& document, const Table& file, std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == text.npos) throw InputError("there is no value; write key=value");
    std::string_view key = trim(text.substr(0, equals));
    const std::string_view value = trim(text.substr(equals + 1));
    KeyPath path;
    for (const Table* table = &file;;) {
        const std::string part(take_part(key, key.find('.')));
        if (const Field* field = table->field(part)) {
            if (!key.empty())
                throw InputError(fmt::format("{0} has no parts; write {0}=value", part));
            Edit edit = edit_field(*table, *field, path,
                                   field->type == FieldType::names
                                       ? literal_for_names(document, std::string(value))
                                       : literal_for(*field, value));
            if (value.empty()) edit.literal.reset();
            return edit;
        }
        const Section* section = table->section(part);
        if (section == nullptr) {
            throw InputError(
                fmt::format("unknown key {}; {}", quote(part), suggest_key(part, *table)));
        }
        path.push_back(part);
        table = section->table;
        if (section->repeated && !key.empty()) {
            const auto nodes = document.tree().walk(path);
            path.push_back(std::to_string(take_item(
                nodes.size() > path.size() ? nodes.back()->as_array() : nullptr, part, key)));
        }
        if (key.empty() && value.empty()) return {path};
        if (key.empty()) {
            throw InputError(fmt::format("{} is a table; name one of its keys: {}", part,
                                         list_of(table->keys())));
        }
    }
}

}  // namespace

void apply_assignments(Document& document, const Table& table,
                       const std::vector<Assignment>& assignments, std::vector<Problem>& problems) {
    // Parsing a file of many bodies again for each flag would take most of the time to open it.
    std::vector<Splice> lines;
    std::set<KeyPath> added;
    const auto add_lines = [&] {
        added.clear();
        if (!lines.empty()) document.splice(std::exchange(lines, {}));
    };
    for (const Assignment& assignment : assignments) {
        try {
            const Edit edit = parse_assignment(document, table, assignment.text);
            if (auto line = document.line_added_by(edit); line && added.insert(edit.path).second) {
                line->origin = assignment.origin;
                lines.push_back(std::move(*line));
                continue;
            }
            add_lines();
            document.apply({edit}, assignment.origin);
        } catch (const InputError& error) {
            problems.push_back(error.problems().front());
            problems.back().where = {assignment.origin};
        }
    }
    add_lines();
}

}  // namespace nebula
