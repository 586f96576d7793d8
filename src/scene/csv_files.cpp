#include "scene/csv_files.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "scene/csv_numbers.h"
#include "scene/settings_writer.h"

namespace nebula {
namespace {

std::string mass_column_of(const CsvTable& table) {
    const auto mass = table.column("mass");
    if (mass && table.column("gm")) {
        throw InputError(table.locate(table.header()[*mass]),
                         "the columns gm and mass both give the mass; keep one");
    }
    return mass ? "mass" : "gm";
}

void note_other_columns(const CsvTable& table, const std::vector<std::string>& known,
                        const std::string& source, std::vector<std::string>& notices) {
    std::vector<std::string> others;
    for (const CsvCell& cell : table.header()) {
        if (!cell.text.empty() && std::ranges::count(known, cell.text) == 0)
            others.push_back(quote(cell.text));
    }
    if (!others.empty())
        notices.push_back(fmt::format("{}: columns not read: {}", source, list_of(others, "and")));
}

}  // namespace

Document system_from_csv(const std::filesystem::path& path, const std::string& text,
                         std::vector<std::string>& notices) {
    const std::vector<std::string> known{"name", "gm", "mass", "radius", "x",   "y",
                                         "z",    "vx", "vy",   "vz",     "time"};
    const CsvTable table(path.string(), text, known);
    const std::string mass_key = mass_column_of(table);
    std::vector<std::size_t> columns =
        table.columns({"name", mass_key, "x", "y", "z", "vx", "vy", "vz"});
    const auto radius = table.column("radius");
    if (radius) columns.push_back(*radius);
    const auto time = table.column("time");
    if (time) columns.push_back(*time);
    if (table.rows().empty()) {
        throw InputError(table.locate(table.header().front()),
                         "this system has no bodies; add a row for each");
    }
    note_other_columns(table, known, path.string(), notices);

    const CsvNumbers numbers(table, {columns.begin() + 1, columns.end()});
    std::vector<Problem> problems;
    SourceMap sources(path.string(), text);
    sources.mark(0, 0);
    std::string toml = "format = 1\n\n[system]\nunits = \"si\"\n";
    const auto add = [&](std::string_view lead, const CsvCell& cell, const std::string& literal) {
        sources.mark(toml.size(), cell.offset);
        toml.append(lead).append(literal);
    };
    const auto add_number = [&](std::string_view lead, const CsvCell& cell) {
        const auto number = numbers.read(cell, problems);
        add(lead, cell, number ? to_literal(*number) : quote(cell.text));
    };
    if (time) {
        const CsvCell& first = table.rows().front()[*time];
        for (const CsvRow& row : table.rows()) {
            if (row[*time].text == first.text ||
                (numbers.read(first, problems) &&
                 numbers.read(row[*time], problems) == numbers.read(first, problems)))
                continue;
            throw InputError(table.locate(row[*time]),
                             "this table holds more than one time; keep the rows of just one");
        }
        add_number("time = ", first);
        toml += '\n';
    }
    for (const CsvRow& row : table.rows()) {
        add("\n[[body]]\nname = ", row[columns[0]], quote(csv_text_of(row[columns[0]])));
        if (radius && !row[*radius].text.empty()) add_number("\nradius = ", row[*radius]);
        add_number("\n" + mass_key + " = ", row[columns[1]]);
        const std::array leads{"\nposition = [", ", ", ", ", "]\nvelocity = [", ", ", ", "};
        for (std::size_t i = 0; i < leads.size(); ++i) add_number(leads[i], row[columns[i + 2]]);
        toml += "]\n";
    }
    if (!problems.empty()) throw InputError(std::move(problems));
    return {path, std::move(toml), std::move(sources)};
}

std::vector<Vec3> directions_from_csv(const std::string& source, const std::string& text) {
    const std::vector<std::string> names{"x", "y", "z"};
    const CsvTable table(source, text, names);
    const std::vector<std::size_t> columns = table.columns(names);
    const CsvNumbers numbers(table, columns);
    std::vector<Problem> problems;
    std::vector<Vec3> directions;
    for (const CsvRow& row : table.rows()) {
        const auto component = [&](std::size_t axis) {
            const CsvCell& cell = row[columns[axis]];
            const std::size_t reported = problems.size();
            const double value = numbers.read(cell, problems).value_or(NAN);
            if (!std::isfinite(value) && problems.size() == reported) {
                problems.push_back({table.locate(cell),
                                    fmt::format("{} is {}; choose a finite number", names[axis],
                                                cell.text.empty() ? "empty" : quote(cell.text))});
            }
            return value;
        };
        const Vec3 v{component(0), component(1), component(2)};
        if (v == Vec3(0)) {
            problems.push_back({table.locate(row[columns[0]]),
                                "0, 0, 0 is no direction; make one of them nonzero"});
        }
        directions.push_back(direction_of(v));
    }
    if (!problems.empty()) throw InputError(std::move(problems));
    return directions;
}

}  // namespace nebula
