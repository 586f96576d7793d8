#pragma once

#include <string>
#include <vector>

#include "core/color.h"
#include "core/math/vec.h"

namespace nebula {

class Session;

/// Lines and words that an editor draws flat over the picture. Places are in the world.
struct Sketch {
    enum class Style { solid, dashed, filled, arrow };
    struct Stroke {
        std::vector<Vec3> points;
        Color color;
        Style style = Style::solid;
    };

    /// A card stands out, and is never left out for lack of room.
    enum class Mark { none, cross, dot, up, down, card };
    struct Note {
        Vec3 at{0};
        std::string text;
        Color color;
        Mark mark = Mark::none;
    };

    std::vector<Stroke> strokes;
    std::vector<Note> notes;
};

inline constexpr std::uint32_t target_color = 0xff7ad9;

/// The aids that are switched on. `scale` is the picture's pixels to one of the layout's.
void sketch_aids(const Session& session, double scale, Sketch& sketch);

/// How the selected ship passes its target.
void sketch_aim(const Session& session, double scale, Sketch& sketch);

/// A marker on a path, with its numbers in words.
struct PathMarker {
    Vec3 at{0};
    std::string text;
    std::string body;
    std::optional<std::size_t> maneuver;  ///< Its number in the file.
};

/// The one within so many pixels of a place in the picture.
std::optional<PathMarker> marker_near(const Session& session, const Vec2& pixel, double reach);

}  // namespace nebula
