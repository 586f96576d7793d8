#include "document/csv/csv_totals.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "core/text.h"

namespace nebula {
namespace {

/// A spreadsheet may show a sum to three digits, and its terms too.
constexpr double sum_tolerance = 0.01;

bool is_summary_label(const CsvCell& cell) {
    constexpr std::array<std::string_view, 17> labels{
        "total", "totals", "sum",    "sums",    "grand total", "subtotal",
        "summe", "gesamt", "totale", "totaal",  "somme",       "suma",
        "Σ",     "итого",  "合計",   "average", "mean"};
    const std::string lower = ascii_lowercase(cell.text) + ' ';
    return std::ranges::any_of(labels, [&](std::string_view label) {
        return lower.starts_with(label) && lower.find_first_of(" :(", label.size()) == label.size();
    });
}

struct ColumnSum {
    double sum = 0;
    double magnitude = 0;  ///< Of the terms, which may cancel.
};

class Totals {
public:
    Totals(const CsvNumbers& numbers, const std::vector<std::size_t>& columns)
        : numbers_(numbers), columns_(columns), sums_(columns.size()) {}

    void add(const CsvRow& row) {
        ++count_;
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            const double term = value(row, i).value_or(0);
            sums_[i].sum += term;
            sums_[i].magnitude += std::abs(term);
        }
    }

    std::size_t count() const { return count_; }

    bool lacks_a_number(const CsvRow& row) const {
        return std::ranges::any_of(columns_, [&](std::size_t column) {
            return row[column].text.find_first_of("0123456789") == std::string::npos;
        });
    }

    /// In the first so many columns, when divided by `divisor`.
    bool agree_with(const CsvRow& row, std::size_t columns, double divisor = 1) const {
        for (std::size_t i = 0; i < columns; ++i) {
            const auto given = value(row, i);
            if (given &&
                !(std::abs(*given * divisor - sums_[i].sum) <= sum_tolerance * sums_[i].magnitude))
                return false;
        }
        return count_ > 0 && value(row, 0);
    }

private:
    std::optional<double> value(const CsvRow& row, std::size_t i) const {
        std::vector<Problem> reported_later;
        if (const auto number = numbers_.read(row, columns_[i], reported_later)) return number;
        return row[columns_[i]].text.empty() ? std::nullopt : std::optional<double>(NAN);
    }

    const CsvNumbers& numbers_;
    const std::vector<std::size_t>& columns_;
    std::vector<ColumnSum> sums_;
    std::size_t count_ = 0;
};

}  // namespace

void remove_totals(CsvTable& table, const CsvNumbers& numbers,
                   const std::vector<std::size_t>& columns, std::vector<Note>& notes) {
    const std::vector<CsvRow>& rows = table.rows();
    const auto name = table.column("name");
    const auto is_labeled = [&](const CsvRow& row) {
        return is_summary_label(row.front()) || (name && is_summary_label(row[*name]));
    };
    const auto tell = [&](const CsvRow& row, Note::Kind kind, const char* what) {
        notes.push_back({to_string({table.locate(row.front()), what}), kind});
    };
    Totals totals(numbers, columns);
    std::vector<std::size_t> labeled;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const CsvRow& row = rows[i];
        const bool sums_the_rest =
            i + 1 == rows.size() && totals.count() > 1 && totals.agree_with(row, columns.size());
        const bool alone_has_no_name =
            sums_the_rest && name && row[*name].text.empty() && !rows[0][*name].text.empty();
        if (is_labeled(row) || alone_has_no_name) {
            labeled.push_back(i);
            continue;
        }
        if (sums_the_rest) {
            tell(row, Note::Kind::warning,
                 "this row is the sum of the others, and is read as a body; if it is none, delete "
                 "it or name it Total");
        }
        totals.add(row);
    }
    for (const std::size_t index : std::views::reverse(labeled)) {
        const CsvRow& row = rows[index];
        // With several bodies the mass is proof enough, whatever was done with the other columns.
        if (totals.lacks_a_number(row) ||
            totals.agree_with(row, totals.count() > 1 ? 1 : columns.size()) ||
            totals.agree_with(row, columns.size(), static_cast<double>(totals.count()))) {
            tell(row, Note::Kind::notice, "this row is a total of the others, so it is left out");
            table.remove_row(index);
        } else {
            tell(row, Note::Kind::warning,
                 "this row is named like a total, but does not sum the others, so it is read as a "
                 "body; if it is none, delete it");
        }
    }
}

}  // namespace nebula
