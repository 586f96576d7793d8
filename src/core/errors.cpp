#include "core/errors.h"

#include <utility>

#include <fmt/core.h>

namespace nebula {
namespace {

std::string one_per_line(const std::vector<Problem>& problems) {
    std::string text;
    for (const Problem& problem : problems) {
        if (!text.empty()) text += '\n';
        text += to_string(problem);
    }
    return text;
}

}  // namespace

std::string to_string(const Problem& problem) {
    const Location& where = problem.where;
    if (where.source.empty()) return problem.message;
    if (where.line == 0) return fmt::format("{}: {}", where.source, problem.message);
    return fmt::format("{}:{}:{}: {}", where.source, where.line, where.column, problem.message);
}

InputError::InputError(std::vector<Problem> problems)
    : std::runtime_error(one_per_line(problems)), problems_(std::move(problems)) {}

InputError::InputError(std::string message) : InputError(Location{}, std::move(message)) {}

InputError::InputError(Location where, std::string message)
    : InputError(std::vector{Problem{std::move(where), std::move(message)}}) {}

}  // namespace nebula
