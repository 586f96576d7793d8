#pragma once

// The public Planet and System share their names with the inner ones, which these tests use too.
#define nebula published  // NOLINT(readability-identifier-naming)
#include <nebula/nebula.hpp>
#undef nebula

#include <map>
#include <sstream>

#include "support/support.h"

namespace nebula::test {

namespace v1 = published;
using Rows = std::vector<std::map<std::string, std::string>>;

/// For files with no quoted fields.
inline Rows rows_of(const std::string& csv) {
    const auto split = [](const std::string& text, char mark) {
        std::vector<std::string> parts;
        std::istringstream stream(text);
        for (std::string part; std::getline(stream, part, mark);) parts.push_back(part);
        return parts;
    };
    const std::vector<std::string> lines = split(csv, '\n');
    const std::vector<std::string> names = split(lines.at(0), ',');
    Rows rows(lines.size() - 1);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::vector<std::string> cells = split(lines[i + 1], ',');
        for (std::size_t k = 0; k < cells.size(); ++k) rows[i][names.at(k)] = cells[k];
    }
    return rows;
}

inline Vec3 place_in(const Rows::value_type& row, const std::string& prefix = "") {
    return {std::stod(row.at(prefix + 'x')), std::stod(row.at(prefix + 'y')),
            std::stod(row.at(prefix + 'z'))};
}

template <class Number>
Vec3 three(const Number* numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

inline v1::Vector vector_of(const Vec3& v) {
    return {v.x, v.y, v.z};
}

/// The message of the Error that `work` throws, or "no error".
inline std::string refusal_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const v1::Error& error) {
        return error.status() == NEBULA_BAD_INPUT ? error.what() : "another status";
    }
    return "no error";
}

}  // namespace nebula::test
