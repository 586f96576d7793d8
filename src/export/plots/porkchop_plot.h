#pragma once

#include <string>

#include "core/color.h"
#include "flight/transfer.h"

namespace nebula {

/// A porkchop plot as boxes and words, for any surface to draw. Places are in pixels from its top
/// left corner.
struct PorkchopChart {
    static constexpr Vec2 size{760, 440};

    struct Box {
        Vec2 corner{0};
        Vec2 size{0};
        Color color;
    };

    struct Word {
        Vec2 at{0};  ///< Of its baseline.
        std::string text;
        double anchor = 0;  ///< The share of its width that lies left of that.
    };

    std::vector<Box> boxes;  ///< The first is the background.
    std::vector<Word> words;
    Vec2 choice{0};  ///< Where to ring the transfer that was chosen.
};

PorkchopChart chart_porkchop(const Transfer& transfer, const std::string& title, Units units);

std::string to_svg(const PorkchopChart& chart);

}  // namespace nebula
