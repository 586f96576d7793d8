#include <cstdlib>

#include <fmt/core.h>

#include "core/files.h"
#include "core/text.h"
#include "document/settings_edits.h"
#include "document/settings_writer.h"
#include "support/support.h"

namespace nebula::test {
namespace {

std::string default_of(const Table& table, const Field& field) {
    if (field.required) return "required";
    const auto value = field.get(table.defaults);
    if (!value) return "";
    std::string literal = to_literal(*value);
    std::erase_if(literal, [](char c) { return c == '\n'; });
    for (std::size_t at = 0; (at = literal.find("    ")) != literal.npos;)
        literal.erase(at, at == 1 ? 4 : 3);
    if (literal.ends_with(",]")) literal.erase(literal.size() - 2, 1);
    return '`' + literal + '`';
}

std::string meaning_of(const Table& table, const Field& field) {
    std::string text = field.help;
    const auto others = edit_field(table, field, {}, "").replaces;
    if (!others.empty()) text += " Instead of " + list_of(others) + ".";
    if (!field.condition.empty()) text += " Applies when " + field.condition + ".";
    if (field.dimension != Dimension::none) text += " Units: " + unit_names(field.dimension) + ".";
    if (field.in_radii) text += " It may have a unit instead, as `\"8 km\"`.";
    return text;
}

void describe(const Table& table, const std::string& heading, const std::string& prefix,
              std::string& page) {
    page += fmt::format("\n{}\n\n{}\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n",
                        heading, table.help);
    for (const Field& field : table.fields) {
        const std::string takes =
            field.type == FieldType::gradient ? "a gradient" : describe_allowed(field);
        page += fmt::format("| `{}` | {} | {} | {} |\n", field.key, takes, default_of(table, field),
                            meaning_of(table, field));
    }
    for (const Section& section : table.sections) {
        const std::string name = prefix + section.key;
        const std::string title = section.repeated
                                      ? fmt::format("### `[[{}]]`, up to {}", name, section.most)
                                      : fmt::format("### `[{}]`", name);
        if (section.table == &layer_table() && !prefix.empty()) {
            page += fmt::format(
                "\n{}\n\nAdded to a place's position along the axis, to bend the biomes' borders. "
                "It has a layer's keys.\n",
                title);
            continue;
        }
        describe(*section.table, title, name + '.', page);
    }
}

TEST(Manual, TheReferenceMatchesTheFieldTables) {
    std::string page =
        "# File reference\n\nEvery key of format 1. A bare number is in the first unit listed. "
        "This page is made "
        "from the\nfield tables by `NEBULA_UPDATE=1 scripts/test -R Reference`.\n";
    describe(planet_file_table(), "## Planet files", "", page);
    page += "\n## Element files\n\nA `format` line, and `[[element]]` tables as in a group.\n";
    describe(system_file_table(), "## System files", "", page);
    if (std::getenv("NEBULA_UPDATE") != nullptr) write_file(source_path("docs/reference.md"), page);
    EXPECT_EQ(read_file(source_path("docs/reference.md")), page);
}

}  // namespace
}  // namespace nebula::test
