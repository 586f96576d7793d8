#pragma once

#include <string>

#include "core/image.h"

namespace nebula {

/// DejaVu Sans, for labels in pictures.
class Typeface {
public:
    /// Throws Failure, saying what to install, if the font is missing.
    Typeface();

    /// `baseline` is the middle of the text's baseline, and `size` its height, in pixels.
    /// Characters beyond ASCII are drawn as question marks.
    void draw_centered(Image& image, std::string_view text, const Vec2f& baseline, float size,
                       const Color& color) const;

private:
    std::string font_file_;
};

}  // namespace nebula
