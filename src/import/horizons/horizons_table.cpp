#include "import/horizons/horizons_table.h"

#include <algorithm>
#include <functional>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/fields/typed_units.h"
#include "core/text.h"
#include "document/csv/csv_cells.h"
#include "import/horizons/known_bodies.h"
#include "orbit/elements.h"

namespace nebula {
namespace {

using Lines = std::span<const std::string_view>;

constexpr const char* ask_for_vectors =
    "in Horizons choose the ephemeris type Vector Table, with position and velocity, or "
    "Osculating Orbital Elements";

std::string answer_in_json(const std::string& source, const std::string& text) {
    const auto json = nlohmann::json::parse(text, nullptr, false);
    for (const char* key : {"result", "error", "message"}) {
        if (json.contains(key) && json[key].is_string()) return json[key].get<std::string>();
    }
    throw InputError({source}, "this is not a whole answer of the Horizons API; download it again");
}

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        lines.push_back(text.substr(0, end));
        text.remove_prefix(end);
        if (text.starts_with('\r')) text.remove_prefix(1);
        if (text.starts_with('\n')) text.remove_prefix(1);
    }
    return lines;
}

std::vector<std::string> fields_of(std::string_view line) {
    std::vector<std::string> words;
    for (line = trim(line); !line.empty();) {
        const std::size_t end = std::min(line.find_first_of(" \t="), line.size());
        if (end > 0) words.emplace_back(line.substr(0, end));
        line = trim(line.substr(std::max<std::size_t>(end, 1)));
    }
    return words;
}

std::vector<std::string> cells_of(std::string_view line) {
    std::vector<std::string> cells;
    for (const CsvRow& row : split_cells(line, ',').rows) {
        for (const CsvCell& cell : row) cells.push_back(cell.text);
    }
    return cells;
}

bool holds(std::string_view text, std::string_view part) {
    return text.find(part) != text.npos;
}

/// The numbers of one time, by their columns' names in lowercase.
struct Record {
    std::size_t line = 0;
    std::string julian_day;
    std::string date;
    std::map<std::string, std::string> values;
};

/// Reads one table: its header, and the rows between $$SOE and $$EOE.
class TableReader {
public:
    /// `locate` takes the number of a line among `header` and those after it.
    TableReader(Lines header, Lines rows, std::function<Location(std::size_t)> locate)
        : header_(header), rows_(rows), locate_(std::move(locate)) {}

    HorizonsTable read() {
        table_.where = locate_(header_.size());
        read_bodies();
        read_legend();
        read_units();
        table_.frame = trim(entry("reference frame") + ' ' + entry("coordinate syst"));
        table_.is_apparent = holds(entry("output type"), "CORRECTED");
        const bool universal = (!legend_.empty() && legend_[0].starts_with("jdut")) ||
                               (!rows_.empty() && holds(rows_[0], " UT"));
        table_.time_scale = universal ? "UT" : "TDB";
        for (const Record& record : records()) table_.rows.push_back(row_of(record));
        if (table_.rows.empty())
            throw InputError(table_.where, "this table has no rows; ask Horizons for other times");
        return std::move(table_);
    }

private:
    std::size_t line_of(std::string_view key) const {
        const auto found = std::ranges::find_if(header_, [&](std::string_view line) {
            return ascii_lowercase(trim(line)).starts_with(key) && holds(line, ":");
        });
        return static_cast<std::size_t>(found - header_.begin());
    }

    /// The value in "Key : value {remark}", or nothing.
    std::string entry(std::string_view key) const {
        const std::size_t index = line_of(key);
        if (index == header_.size()) return {};
        std::string_view value = header_[index].substr(header_[index].find(':') + 1);
        value = trim(value.substr(0, value.find('{')));
        // A spreadsheet pads every line with cells.
        return std::string(trim(value.substr(0, value.find_last_not_of(',') + 1)));
    }

    std::string needed_entry(const std::string& key) const {
        std::string value = entry(ascii_lowercase(key));
        if (!value.empty()) return value;
        throw InputError(table_.where,
                         fmt::format("no line above this table gives its {}; save the whole of "
                                     "Horizons' answer, with its header",
                                     quote(key)));
    }

    void read_bodies() {
        table_.target = horizons_body_titled(needed_entry("Target body name"));
        table_.center = horizons_body_titled(needed_entry("Center body name"));
        read_physical_data(header_, table_.target);
        if (!table_.target.radius) table_.target.radius = mean_radius_in(entry("target radii"));
        table_.center.radius = mean_radius_in(entry("center radii"));
    }

    /// The columns' names stand between the last two rules of stars.
    void read_legend() {
        const auto is_rule = [](std::string_view line) { return trim(line).starts_with("***"); };
        const auto below = std::find_if(header_.rbegin(), header_.rend(), is_rule);
        if (below == header_.rend()) return;
        const auto above = std::find_if(below + 1, header_.rend(), is_rule);
        for (const std::string_view line : Lines(above.base(), below.base() - 1)) {
            const std::string lower = ascii_lowercase(trim(line));
            if (lower.starts_with("date_")) {
                throw InputError(table_.where,
                                 fmt::format("this is an observer table, of places on the sky; {}",
                                             ask_for_vectors));
            }
            if (legend_.empty() && !lower.starts_with("jd")) continue;
            std::vector<std::string> names = holds(lower, ",") ? cells_of(lower) : fields_of(lower);
            // In text, the first line of each time has the time alone.
            if (legend_.empty() && !holds(lower, ",")) names.resize(1);
            legend_.insert(legend_.end(), names.begin(), names.end());
        }
    }

    void read_units() {
        const std::string units = ascii_lowercase(needed_entry("Output units"));
        const std::string pair = units.substr(0, units.find_first_of(", "));
        const std::size_t dash = std::min(pair.find('-'), pair.size());
        const auto length = unit_size(pair.substr(0, dash), Dimension::length);
        const auto time = unit_size(pair.substr(std::min(dash + 1, pair.size())), Dimension::time);
        if (!length || !time) {
            throw InputError(locate_(line_of("output units")),
                             "these are no units of Horizons; choose KM-S, AU-D or KM-D");
        }
        length_ = *length;
        time_ = *time;
        const std::string site = ascii_lowercase(entry("center-site name"));
        if (!site.empty() && site != "body center" && !site.ends_with("centric")) {
            throw InputError(locate_(line_of("center-site name")),
                             "this table is measured from a place on a surface; in Horizons choose "
                             "a body's center, such as 500@399 for the Earth's");
        }
        const std::string gm = entry("keplerian gm") + entry("system gm");
        std::string_view unit = gm;
        const auto number = take_number(unit);
        const auto size = unit_size(unit, Dimension::gm);
        if (number && size) gm_ = *number * *size;
    }

    std::vector<Record> records() const {
        std::vector<Record> all;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const std::string_view line = trim(rows_[i]);
            const std::size_t number = header_.size() + 1 + i;
            if (line.find_first_not_of(',') == line.npos) continue;
            if (holds(line, ",") && !holds(line, "=")) {
                all.push_back(record_in_cells(number, cells_of(line)));
                continue;
            }
            const std::vector<std::string> words = fields_of(line);
            if (words.size() > 1 && (words[1] == "A.D." || words[1] == "B.C.")) {
                const std::string day = words.size() > 3 ? words[2] + ' ' + words[3] : "";
                all.push_back({number, words[0], words[1] == "B.C." ? "B.C. " + day : day});
            } else if (all.empty()) {
                throw InputError(
                    locate_(number),
                    fmt::format("this row does not start with a Julian day and a date; {}",
                                ask_for_vectors));
            } else {
                add_words(words, holds(line, "="), all.back());
            }
        }
        return all;
    }

    Record record_in_cells(std::size_t line, const std::vector<std::string>& cells) const {
        if (legend_.empty()) {
            throw InputError(locate_(line),
                             "no line above this table names its columns; save the whole of "
                             "Horizons' answer, with its header");
        }
        if (cells.size() != legend_.size() && cells.size() + 1 != legend_.size() &&
            !(cells.size() == legend_.size() + 1 && cells.back().empty())) {
            throw InputError(locate_(line),
                             fmt::format("this row has {} cells and the header {}; download the "
                                         "table again",
                                         cells.size(), legend_.size()));
        }
        Record record{line, cells[0], cells.size() > 1 ? cells[1] : ""};
        if (record.date.starts_with("A.D. ")) record.date.erase(0, 5);
        for (std::size_t i = 1; i < std::min(cells.size(), legend_.size()); ++i)
            record.values.emplace(legend_[i], cells[i]);
        return record;
    }

    void add_words(const std::vector<std::string>& words, bool labeled, Record& record) const {
        for (std::size_t i = 0; i < words.size(); ++i) {
            const std::size_t place = record.values.size() + 1;
            if (labeled && i + 1 < words.size() && !parse_number(words[i]))
                record.values.emplace(ascii_lowercase(words[i]), words[i + 1]);
            if (!labeled && place < legend_.size()) record.values.emplace(legend_[place], words[i]);
        }
    }

    double number(const Record& record, std::string_view name, const std::string& text) const {
        if (const auto value = parse_number(text); value && std::isfinite(*value)) return *value;
        throw InputError(locate_(record.line),
                         fmt::format("{} is {} at this time, which is no number; download the "
                                     "table again",
                                     name, quote(text)));
    }

    double value(const Record& record, const std::string& name) const {
        const auto found = record.values.find(ascii_lowercase(name));
        if (found != record.values.end()) return number(record, name, found->second);
        throw InputError(locate_(record.line),
                         fmt::format("there is no {} at this time; {}", name, ask_for_vectors));
    }

    HorizonsRow row_of(const Record& record) const {
        const double day = number(record, "the Julian day", record.julian_day);
        if (record.values.contains("ec")) return {day, record.date, state_from_elements(record)};
        const Vec3 position{value(record, "X"), value(record, "Y"), value(record, "Z")};
        const Vec3 velocity{value(record, "VX"), value(record, "VY"), value(record, "VZ")};
        return {day, record.date, {position * length_, velocity * (length_ / time_)}};
    }

    /// The GM that Horizons made the elements with, since only that gives the state back.
    double gm_of(const Record& record) const {
        if (gm_) return *gm_;
        if (record.values.contains("n") && record.values.contains("a")) {
            const double axis = std::abs(value(record, "A")) * length_;
            const double rate = value(record, "N") * degree / time_;
            return rate * rate * axis * axis * axis;
        }
        if (const auto center = known_body(table_.center.id.value_or(0))) return center->gm * 1e9;
        throw InputError(table_.where,
                         "no line above this table gives its \"Keplerian GM\"; save the whole of "
                         "Horizons' answer, with its header");
    }

    State state_from_elements(const Record& record) const {
        const double gm = gm_of(record);
        const double e = value(record, "EC");
        const double periapsis = value(record, "QR") * length_;
        const Elements elements{.semi_latus_rectum = periapsis * (1 + e),
                                .eccentricity = e,
                                .inclination = value(record, "IN"),
                                .ascending_node = value(record, "OM"),
                                .argument_of_periapsis = value(record, "W"),
                                .true_anomaly = value(record, "TA")};
        const State state = to_state(elements, gm);
        if (e >= 0 && periapsis > 0 && gm > 0 && is_finite(state)) return state;
        throw InputError(locate_(record.line),
                         "these elements describe no orbit; download the table again");
    }

    Lines header_;
    Lines rows_;
    std::function<Location(std::size_t)> locate_;
    HorizonsTable table_;
    std::vector<std::string> legend_;
    double length_ = 1;
    double time_ = 1;
    std::optional<double> gm_;
};

}  // namespace

std::vector<HorizonsTable> read_horizons(const std::string& source, const std::string& text) {
    if (text.find('\0') != text.npos)
        throw InputError({source}, "this is not plain text; save the file as UTF-8");
    std::string_view plain = text;
    if (plain.starts_with(byte_order_mark)) plain.remove_prefix(byte_order_mark.size());
    const bool is_json = trim(plain).starts_with('{');
    const std::string answer = is_json ? answer_in_json(source, text) : std::string(plain);
    const std::vector<std::string_view> lines = lines_of(answer);
    const auto mark_from = [&](auto from, std::string_view mark) {
        return std::find_if(from, lines.end(),
                            [&](std::string_view line) { return trim(line).starts_with(mark); });
    };
    std::vector<HorizonsTable> tables;
    for (auto header = lines.begin(), start = mark_from(header, "$$SOE"); start != lines.end();
         start = mark_from(header, "$$SOE")) {
        const auto locate = [&, first = header - lines.begin()](std::size_t line) {
            return is_json ? Location{source}
                           : Location{source, static_cast<std::size_t>(first) + line + 1, 1};
        };
        const auto end = mark_from(start, "$$EOE");
        if (end == lines.end() || mark_from(start + 1, "$$SOE") < end) {
            throw InputError(locate(static_cast<std::size_t>(start - header)),
                             "this table is cut short, with no $$EOE; download it again");
        }
        tables.push_back(TableReader({header, start}, {start + 1, end}, locate).read());
        header = end + 1;
    }
    if (tables.empty()) {
        throw InputError({source}, fmt::format("there is no JPL Horizons table here, between $$SOE "
                                               "and $$EOE; {}, for a name that fits one body",
                                               ask_for_vectors));
    }
    return tables;
}

}  // namespace nebula
