#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace nebula {

/// Where something was written: a place in a file, a whole file (line 0), or an argument.
struct Location {
    std::string source;
    std::size_t line = 0;    ///< From 1.
    std::size_t column = 0;  ///< From 1, in characters.
    bool operator==(const Location&) const = default;
};

/// One mistake in the input: what is wrong and what would be right.
struct Problem {
    Location where;
    std::string message;
    bool operator==(const Problem&) const = default;
};

/// "file:line:column: message"
std::string to_string(const Problem& problem);

/// Bad input or usage, with every mistake that was found.
class InputError : public std::runtime_error {
public:
    explicit InputError(std::vector<Problem> problems);
    explicit InputError(std::string message);
    InputError(Location where, std::string message);

    const std::vector<Problem>& problems() const { return problems_; }

private:
    std::vector<Problem> problems_;
};

/// The input was fine, but the work could not be done.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A progress callback asked to stop.
class Canceled : public Failure {
public:
    Canceled() : Failure("canceled") {}
};

}  // namespace nebula
