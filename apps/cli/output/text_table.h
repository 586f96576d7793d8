#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/text.h"

namespace nebula::cli {

using TextRow = std::vector<std::string>;

/// Lines with the columns aligned.
inline std::string aligned(const std::vector<TextRow>& rows) {
    const auto width_of = [](const std::string& cell) {
        return static_cast<std::size_t>(std::ranges::count_if(cell, starts_character));
    };
    std::vector<std::size_t> widths;
    for (const TextRow& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i + 1 < row.size(); ++i)
            widths[i] = std::max(widths[i], width_of(row[i]));
    }
    std::string text;
    for (const TextRow& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            text += row[i];
            if (i + 1 < row.size()) text.append(widths[i] - width_of(row[i]) + 2, ' ');
        }
        text += '\n';
    }
    return text;
}

}  // namespace nebula::cli
