#include "core/fields/spelling.h"

#include <algorithm>
#include <numeric>

#include "core/text.h"

namespace nebula {
namespace {

/// Insertions, deletions, changes and swaps of neighbors that turn one word into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            row[j] = std::min({change, previous[j] + 1, row[j - 1] + 1});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

/// The same as slips_between(), for one word.
std::optional<std::size_t> slips_in_word(std::string_view typed, std::string_view known) {
    if (typed == known) return 0;
    if (std::min(typed.size(), known.size()) < 3) return std::nullopt;
    const std::size_t distance = edit_distance(typed, known);
    // Another first letter makes another word more often than not: "weight" and "height",
    // "descending" and "ascending".
    if (typed[0] != known[0]) {
        const bool swapped = typed[0] == known[1] && typed[1] == known[0];
        const bool one_more = typed.substr(1) == known || typed == known.substr(1);
        return distance == 1 && (swapped || one_more) ? std::optional(distance) : std::nullopt;
    }
    return distance <= (known.size() < 8 ? 1 : 2) ? std::optional(distance) : std::nullopt;
}

}  // namespace

std::vector<std::string> words_of(std::string_view name) {
    enum class Kind { gap, small, capital, digit };
    const auto kind_at = [&](std::size_t i) {
        const auto c = static_cast<unsigned char>(i < name.size() ? name[i] : ' ');
        return c >= '0' && c <= '9'                  ? Kind::digit
               : c >= 'A' && c <= 'Z'                ? Kind::capital
               : (c >= 'a' && c <= 'z') || c >= 0x80 ? Kind::small
                                                     : Kind::gap;
    };
    std::vector<std::string> words;
    Kind before = Kind::gap;
    for (std::size_t i = 0; i < name.size(); before = kind_at(i++)) {
        const Kind kind = kind_at(i);
        if (kind == Kind::gap) continue;
        const bool goes_on = kind == Kind::capital ? before == kind && kind_at(i + 1) != Kind::small
                                                   : before == kind || (kind == Kind::small &&
                                                                        before == Kind::capital);
        if (!goes_on) words.emplace_back();
        words.back() += ascii_lowercase(name.substr(i, 1));
    }
    return words;
}

std::string joined_words(const std::vector<std::string>& words) {
    return std::accumulate(words.begin(), words.end(), std::string());
}

std::optional<std::size_t> slips_between(std::string_view typed, std::string_view known) {
    const std::vector<std::string> given = words_of(typed.substr(0, 100));
    const std::vector<std::string> wanted = words_of(known.substr(0, 100));
    const std::string given_letters = joined_words(given);
    const std::string wanted_letters = joined_words(wanted);
    if (given.empty()) return std::nullopt;
    if (given_letters == wanted_letters) return 0;
    if (given.size() != wanted.size()) {
        // With no telling which word a slip is in, only one is allowed; and a further word, as in
        // "radius_m", is none.
        const bool longer =
            given.size() > wanted.size() && std::equal(wanted.begin(), wanted.end(), given.begin());
        const auto slips = slips_in_word(given_letters, wanted_letters);
        return slips == 1 && !longer ? slips : std::nullopt;
    }
    std::size_t sum = 0;
    for (std::size_t i = 0; i < given.size(); ++i) {
        const auto slips = slips_in_word(given[i], wanted[i]);
        if (!slips) return std::nullopt;
        sum += *slips;
    }
    return sum <= 2 ? std::optional(sum) : std::nullopt;
}

const std::string* likely_meant(std::string_view typed, const std::vector<std::string>& known) {
    constexpr std::size_t cut_short = 3;  // Counts as more slips than any near miss has.
    const std::string small = ascii_lowercase(typed.substr(0, 100));
    const std::string* nearest = nullptr;
    std::size_t fewest = SIZE_MAX;
    for (const std::string& candidate : known) {
        std::optional<std::size_t> slips = slips_between(typed, candidate);
        if (!slips && small.size() > 3 && ascii_lowercase(candidate).starts_with(small) &&
            words_of(candidate).size() == words_of(typed).size())
            slips = cut_short;
        if (!slips && small.size() == 1 && candidate.size() == 1) slips = 1;
        if (!slips || *slips > fewest) continue;
        nearest = *slips < fewest ? &candidate : nullptr;
        fewest = *slips;
    }
    return nearest;
}

}  // namespace nebula
