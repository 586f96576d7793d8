#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace nebula {

/// A line of text with a small margin, top row first.
struct Lettering {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<std::uint8_t> coverage;
};

/// DejaVu Sans, for labels in pictures.
class Typeface {
public:
    /// Throws Failure, saying what to install, if the font is missing.
    Typeface();

    /// `text` is UTF-8, and is cut short past 60 characters. `size` is a line's height in pixels.
    /// Letters go from left to right, and those that the font lacks are boxes.
    Lettering letter(const std::string& text, float size) const;

private:
    std::string font_file_;
};

}  // namespace nebula
