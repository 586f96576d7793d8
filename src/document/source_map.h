#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/errors.h"

namespace nebula {

/// Converts between byte offsets and lines and columns. A byte-order mark takes no column.
class LineIndex {
public:
    /// The text must outlive the index.
    explicit LineIndex(std::string_view text);

    std::size_t offset(std::size_t line, std::size_t column) const;
    Location locate(const std::string& source, std::size_t offset) const;

private:
    std::string_view text_;
    std::vector<std::size_t> starts_;
};

/// Replaces the bytes from `begin` to `end` with `text`.
struct Splice {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
    std::string origin;  ///< Its author, such as an argument, if that is not the file.
};

/// Remembers where each byte of an edited or converted text came from, so that a mistake is
/// reported at the place in the user's own file, or at the argument, that holds it.
class SourceMap {
public:
    /// For a text that starts as a copy of the original.
    SourceMap(std::string source, std::string original);

    /// For a text made from the original: what follows `offset` stands for the place
    /// `original_offset`. Call with rising offsets.
    void mark(std::size_t offset, std::size_t original_offset);

    /// The splices are in order and apart.
    void record(const std::vector<Splice>& splices);

    Location locate(std::size_t offset) const;

private:
    struct Original {
        Original(std::string name, std::string bytes)
            : source(std::move(name)), text(std::move(bytes)), lines(text) {}
        std::string source;
        std::string text;
        LineIndex lines;
    };

    struct Piece {
        enum class From { copy, conversion, edit };
        std::size_t offset = 0;
        From from = From::copy;
        std::size_t source = 0;  ///< An offset in the original or, for an edit, one of origins_.
    };

    std::shared_ptr<const Original> original_;
    std::vector<Piece> pieces_{Piece{}};
    std::vector<std::string> origins_;
};

}  // namespace nebula
