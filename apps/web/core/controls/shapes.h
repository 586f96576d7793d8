#pragma once

#include "core/color.h"
#include "web/core/link.h"

namespace nebula::web {

/// Lines, shapes and words, which the page draws as SVG. Places are in the layout's pixels, and
/// colors are as CSS has them.
class Shapes {
public:
    struct Pen {
        std::string stroke;
        double width = 1;
        std::string fill;
        bool dashed = false;
    };

    /// A missing point breaks it, and so does a stretch that is longer than `longest`.
    void line(std::span<const std::optional<Vec2>> points, const Pen& pen,
              double longest = HUGE_VAL);
    void line(const std::vector<Vec2>& points, const Pen& pen);
    void polygon(std::vector<Vec2> points, const Pen& pen);
    void rectangle(const Vec2& corner, const Vec2& size, const Pen& pen);
    void circle(const Vec2& center, double radius, const Pen& pen);

    /// `anchor` is the share of its width that lies left of its baseline's place.
    void word(const Vec2& at, const std::string& words, const std::string& color,
              double anchor = 0);
    /// Words on a dark patch, by that one's corner. Returns false, and draws nothing, where it
    /// would cover another.
    bool label(const Vec2& corner, const std::string& words, const std::string& color,
               bool is_card);
    /// About what a label takes. The page knows the font, and this only keeps labels apart.
    static Vec2 label_size(const std::string& words, bool is_card);

    const Json& list() const { return list_; }

private:
    void path(const std::string& data, const Pen& pen);

    Json list_ = Json::array();
    std::vector<std::pair<Vec2, Vec2>> labels_;  ///< Opposite corners.
};

/// Each channel times `factor`.
std::string shaded(const Color& color, float factor);

/// By name, on a grid of 20 by 20.
Json icon_shapes();

}  // namespace nebula::web
