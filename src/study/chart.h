#pragma once

#include "core/color.h"
#include "study/graph.h"

namespace nebula {

/// A graph as lines and words, for any surface to draw. Places are in pixels from its top left
/// corner.
struct Chart {
    enum class Role { rule, curve, prediction, cursor };
    struct Line {
        std::vector<Vec2> points;  ///< One alone is a dot.
        Role role = Role::curve;
        std::size_t color = 0;  ///< The curve's number.
    };
    struct Word {
        Vec2 at{0};  ///< Of its baseline.
        std::string text;
        double anchor = 0;  ///< The share of its width that lies left of that.
        std::optional<std::size_t> color;
    };

    Vec2 size{0};
    std::vector<Line> lines;
    std::vector<Word> words;

    /// The left and the right edge: their pixels, and what is measured there.
    Vec2 edges{0};
    Vec2 range{0};
};

struct ChartOptions {
    Vec2 size{760, 300};
    Units units = Units::game;
    bool logarithmic = false;
    std::optional<double>
        now;  ///< What is later is a prediction, and the legend has the values then.
};

/// The curves of one graph, on one pair of axes.
Chart chart_of(std::span<const Graph::Curve> curves, Measure against, const ChartOptions& options);

/// It shows on dark ground and on paper.
Color curve_color(std::size_t number);

/// "Semi-major axis".
std::string title_of(Measure measure);

}  // namespace nebula
