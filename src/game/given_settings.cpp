#include "game/given_settings.h"

#include "core/text.h"
#include "document/settings_reader.h"

namespace nebula {

void read_given(const Table& table, const std::string& source, const std::string& text,
                const std::vector<Assignment>& assignments, Units units, void* settings) {
    Document document(source, text);
    std::vector<Problem> problems;
    apply_assignments(document, table, assignments, problems);
    read_settings(document, table, units, settings, problems);
    // Nobody has seen the text, so its lines would tell them nothing.
    for (Problem& problem : problems) {
        if (problem.where.source == source) problem.where = {source};
    }
    if (!problems.empty()) throw InputError(std::move(problems));
}

std::string_view key_of(const Assignment& assignment) {
    return trim(std::string_view(assignment.text).substr(0, assignment.text.find('=')));
}

}  // namespace nebula
