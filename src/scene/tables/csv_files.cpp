#include "scene/tables/csv_files.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/math/places.h"
#include "core/text.h"
#include "document/csv/csv_numbers.h"
#include "document/csv/csv_totals.h"
#include "document/settings_writer.h"
#include "scene/tables/csv_scale.h"

namespace nebula {
namespace {

CsvColumn position_column(const std::string& axis) {
    return {
        axis,
        Dimension::length,
        {"pos" + axis, axis + "pos", "position" + axis, axis + "position", 'r' + axis, axis + '0'}};
}

CsvColumn velocity_column(const std::string& axis) {
    return {'v' + axis,
            Dimension::speed,
            {"vel" + axis, axis + "vel", "velocity" + axis, axis + "velocity", axis + "dot",
             'v' + axis + '0'}};
}

std::vector<CsvColumn> body_columns() {
    return {{"name", Dimension::none, {"bodyname", "body", "object", "planet", "label", "id"}},
            {"gm", Dimension::gm, {"mu"}},
            {"mass", Dimension::mass, {"m"}},
            {"radius", Dimension::length},
            position_column("x"),
            position_column("y"),
            position_column("z"),
            velocity_column("x"),
            velocity_column("y"),
            velocity_column("z"),
            {"time", Dimension::time}};
}

std::string mass_column_of(const CsvTable& table) {
    const auto mass = table.column("mass");
    const auto gm = table.column("gm");
    if (!mass || !gm) return gm ? "gm" : "mass";
    // "M (deg)" is a mean anomaly.
    if (table.has_unknown_unit(*mass)) return "gm";
    if (table.has_bare_name(*mass) != table.has_bare_name(*gm))
        return table.has_bare_name(*gm) ? "gm" : "mass";
    throw InputError(table.locate(table.header()[*mass]),
                     "the columns gm and mass both give the mass; keep one");
}

/// In "x (km), y, z" the unit may or may not be meant for all three.
void refuse_partial_units(const CsvTable& table, const std::vector<std::size_t>& axes) {
    for (const std::size_t with : axes) {
        for (const std::size_t without : axes) {
            if (table.unit_size(with) == 1 || !table.unit(without).empty()) continue;
            throw InputError(
                table.locate(table.header()[without]),
                fmt::format("the column {} has no unit, while {} has one; give each "
                            "its own",
                            quote(table.header()[without].text), quote(table.header()[with].text)));
        }
    }
}

/// Where each part of a body is in a row.
struct BodyLayout {
    explicit BodyLayout(const CsvTable& table)
        : mass_key(mass_column_of(table)),
          name(table.column("name")),
          radius(table.column("radius")),
          time(table.column("time")) {
        const bool flat = !table.column("z") && !table.column("vz");
        needed = flat ? table.columns({mass_key, "x", "y", "vx", "vy"})
                      : table.columns({mass_key, "x", "y", "z", "vx", "vy", "vz"});
        const auto middle = needed.begin() + (flat ? 3 : 4);
        position.assign(needed.begin() + 1, middle);
        velocity.assign(middle, needed.end());
        refuse_partial_units(table, position);
        refuse_partial_units(table, velocity);
        // "time (UTC)" holds dates, and the bodies do as well without.
        if (time && table.has_unknown_unit(*time)) time.reset();
        // As pandas writes its index.
        if (!name && table.header().front().text.empty()) name = 0;
    }

    std::vector<std::size_t> numbers() const {
        std::vector<std::size_t> all = needed;
        if (radius) all.push_back(*radius);
        if (time) all.push_back(*time);
        return all;
    }

    std::string mass_key;
    std::optional<std::size_t> name;
    std::optional<std::size_t> radius;
    std::optional<std::size_t> time;
    std::vector<std::size_t> needed;  ///< The mass, the position and the velocity.
    std::vector<std::size_t> position;
    std::vector<std::size_t> velocity;
};

void note_other_columns(const CsvTable& table, const BodyLayout& layout, const std::string& source,
                        std::vector<Note>& notes) {
    const std::vector<std::size_t> numbers = layout.numbers();
    std::vector<std::string> others;
    for (std::size_t i = 0; i < table.header().size(); ++i) {
        const std::string& text = table.header()[i].text;
        if (!text.empty() && i != layout.name && std::ranges::count(numbers, i) == 0)
            others.push_back(quote(text));
    }
    if (!others.empty())
        notes.push_back({fmt::format("{}: columns not read: {}", source, list_of(others, "and"))});
}

/// A row without a name is called by its number.
std::vector<std::string> body_names(const CsvTable& table, std::optional<std::size_t> column) {
    std::vector<std::string> names;
    names.reserve(table.rows().size());
    for (const CsvRow& row : table.rows())
        names.emplace_back(column ? csv_text_of(row[*column]) : "");
    if (std::ranges::count(names, "") == 0) return names;
    const std::set<std::string> given(names.begin(), names.end());
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!names[i].empty()) continue;
        names[i] = fmt::format("Body {}", i + 1);
        while (given.contains(names[i])) names[i] += '\'';
    }
    return names;
}

class TableConverter {
public:
    TableConverter(const CsvTable& table, const CsvNumbers& numbers, const BodyLayout& layout,
                   SourceMap& sources)
        : table_(table), numbers_(numbers), layout_(layout), sources_(sources) {}

    std::string convert() {
        sources_.mark(0, 0);
        if (layout_.time) add_time(*layout_.time);
        const std::vector<std::string> names = body_names(table_, layout_.name);
        for (std::size_t i = 0; i < names.size(); ++i) add_body(table_.rows()[i], names[i]);
        if (!problems_.empty()) throw InputError(std::move(problems_));
        return std::move(toml_);
    }

    /// NaN stands for a cell that is no plain number.
    const std::vector<TableBody>& bodies() const { return bodies_; }

private:
    void add(std::string_view lead, const CsvCell& cell, const std::string& literal) {
        sources_.mark(toml_.size(), cell.offset);
        toml_.append(lead).append(literal);
    }

    /// A cell that is no number may be a quantity with a unit of its own.
    double add_number(std::string_view lead, const CsvRow& row, std::size_t column) {
        const auto number = numbers_.read(row, column, problems_);
        add(lead, row[column], number ? to_literal(*number) : quote(row[column].text));
        return number.value_or(NAN);
    }

    Vec3 add_vector(const std::string& key, const CsvRow& row,
                    const std::vector<std::size_t>& axes) {
        Vec3 vector(0);
        vector.x = add_number('\n' + key + " = [", row, axes[0]);
        vector.y = add_number(", ", row, axes[1]);
        if (axes.size() == 3) vector.z = add_number(", ", row, axes[2]);
        toml_ += axes.size() == 3 ? "]" : ", 0]";
        return vector;
    }

    void add_time(std::size_t column) {
        const CsvRow& first = table_.rows().front();
        for (const CsvRow& row : table_.rows()) {
            if (row[column].text == first[column].text) continue;
            const auto start = numbers_.read(first, column, problems_);
            if (start && numbers_.read(row, column, problems_) == start) continue;
            throw InputError(table_.locate(row[column]),
                             "this table holds more than one time; keep the rows of just one");
        }
        add_number("time = ", first, column);
        toml_ += '\n';
    }

    void add_body(const CsvRow& row, const std::string& name) {
        add("\n[[body]]\nname = ", row[layout_.name.value_or(0)], quote(name));
        if (layout_.radius && row[*layout_.radius].text != "-" &&
            !row[*layout_.radius].text.empty())
            add_number("\nradius = ", row, *layout_.radius);
        const double mass = add_number('\n' + layout_.mass_key + " = ", row, layout_.needed[0]);
        const Vec3 position = add_vector("position", row, layout_.position);
        const Vec3 velocity = add_vector("velocity", row, layout_.velocity);
        toml_ += '\n';
        bodies_.push_back({layout_.mass_key == "gm" ? mass : mass * si::gravitational_constant,
                           {position, velocity}});
    }

    const CsvTable& table_;
    const CsvNumbers& numbers_;
    const BodyLayout& layout_;
    SourceMap& sources_;
    std::string toml_ = "format = 1\n\n[system]\nunits = \"si\"\n";
    std::vector<TableBody> bodies_;
    std::vector<Problem> problems_;
};

}  // namespace

Document system_from_csv(const std::filesystem::path& path, const std::string& text,
                         std::vector<Note>& notes) {
    const std::string source = path.string();
    CsvTable table(source, text, body_columns());
    const BodyLayout layout(table);
    const CsvNumbers numbers(table, layout.numbers());
    note_other_columns(table, layout, source, notes);
    remove_totals(table, numbers, layout.needed, notes);
    if (table.rows().empty()) {
        throw InputError(table.locate(table.header().front()),
                         "this system has no bodies; add a row for each");
    }
    if (const auto warning = table.check_row_lengths())
        notes.push_back({*warning, Note::Kind::warning});
    const auto marked = std::ranges::find_if(
        table.rows(), [](const CsvRow& row) { return row.front().text.starts_with('#'); });
    if (marked != table.rows().end()) {
        notes.push_back({to_string({table.locate(marked->front()),
                                    "this row starts with #, yet is read as a body; to leave it "
                                    "out, delete it or put # before the header too"})});
    }

    SourceMap sources(source, text);
    TableConverter converter(table, numbers, layout, sources);
    std::string toml = converter.convert();
    const bool names_its_units = std::ranges::none_of(
        layout.needed, [&](std::size_t column) { return table.unit(column).empty(); });
    if (const auto doubt = doubt_about_si(source, converter.bodies()); doubt && !names_its_units)
        notes.push_back({*doubt, Note::Kind::not_like_si});
    return {path, std::move(toml), std::move(sources)};
}

std::vector<Vec3> directions_from_csv(const std::string& source, const std::string& text) {
    const CsvTable table(source, text,
                         {position_column("x"),
                          position_column("y"),
                          position_column("z"),
                          {"longitude", Dimension::angle, {"lon", "long", "lng"}},
                          {"latitude", Dimension::angle, {"lat"}}});
    const bool has_places = (table.column("longitude") || table.column("latitude")) &&
                            !(table.column("x") && table.column("y") && table.column("z"));
    const Names names = has_places ? Names{"longitude", "latitude"} : Names{"x", "y", "z"};
    const std::vector<std::size_t> columns = table.columns(names);
    if (!has_places) refuse_partial_units(table, columns);
    table.check_row_lengths();
    const CsvNumbers numbers(table, columns);
    std::vector<Problem> problems;
    std::vector<Vec3> directions;
    for (const CsvRow& row : table.rows()) {
        const auto component = [&](std::size_t axis) {
            const CsvCell& cell = row[columns[axis]];
            const std::size_t reported = problems.size();
            const double value = numbers.read(row, columns[axis], problems).value_or(NAN);
            if (!std::isfinite(value) && problems.size() == reported) {
                problems.push_back({table.locate(cell),
                                    fmt::format("{} is {}; choose a finite number", names[axis],
                                                cell.text.empty() ? "empty" : quote(cell.text))});
            }
            return value;
        };
        if (has_places) {
            const Vec2 place{component(0), component(1)};
            if (std::abs(place.y) > 90)
                problems.push_back(
                    {table.locate(row[columns[1]]),
                     fmt::format("latitude is {}; choose one from -90 to 90", place.y)});
            directions.push_back(direction_at(place.x, place.y));
            continue;
        }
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
