#pragma once

#include <string>
#include <variant>

#include "bake/maps/contours.h"
#include "core/image.h"

namespace nebula {

/// A picture as shapes and text, which can be written as SVG or PNG. Lengths are pixels, from the
/// top left.

struct Ink {
    std::uint32_t color = 0;
    double opacity = 1;
};

struct Strokes {
    std::vector<Line> lines;
    Ink ink;
    double width = 1;  ///< 0 fills them.
};

struct Words {
    std::string text;
    Vec2 at{0};  ///< Halfway up the letters.
    double size = 14;
    Ink ink;
    double align = 0.5;  ///< The share of it that is left of `at`: 0, 0.5 or 1.
    bool italic = false;
    double spacing = 0;  ///< Added between letters.
    double angle = 0;    ///< Clockwise, in degrees.
    std::optional<Ink> halo;

    double width() const;

    static constexpr double halo_width = 0.3;  ///< Of the size.
};

/// An image that is cut to an outline.
struct Backdrop {
    Image image;
    Vec2 corner{0};
    Line outline;
};

struct Drawing {
    Vec2 size{0};
    std::uint32_t paper = 0xffffff;
    std::optional<Backdrop> backdrop;
    std::vector<Strokes> clipped;  ///< To the backdrop's outline.
    std::vector<Strokes> strokes;
    std::vector<Words> words;

    void add_box(const Vec2& corner, const Vec2& extent, const Ink& ink, double width = 0) {
        strokes.push_back({{{corner, corner + Vec2(extent.x, 0), corner + extent,
                             corner + Vec2(0, extent.y), corner}},
                           ink,
                           width});
    }
};

/// Text keeps its width in any font, so labels that are apart here stay apart.
std::string svg_of(const Drawing& drawing);

/// Not in a browser, where image_of() throws Failure.
bool can_make_images();
Image image_of(const Drawing& drawing);

}  // namespace nebula
