#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/color.h"

namespace nebula {

/// A chart as boxes and words, for any surface to draw. Places are in pixels from its top left
/// corner.
struct BoxChart {
    static constexpr Vec2 size{760, 440};
    static constexpr std::uint32_t background = 0x0b0e17;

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

    std::vector<Box> boxes{{Vec2(0), size, color_of(background)}};
    std::vector<Word> words;
    std::optional<Vec2> choice;  ///< Where to draw a ring.
};

std::string to_svg(const BoxChart& chart);

}  // namespace nebula
