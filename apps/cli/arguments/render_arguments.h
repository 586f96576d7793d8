#pragma once

#include <optional>
#include <string>

namespace nebula::cli {

using OptionalText = std::optional<std::string>;

/// The flags that only `render` has, as typed.
struct RenderArguments {
    std::string size = "1280x720";
    OptionalText focus;
    OptionalText time;

    OptionalText camera;
    OptionalText distance;
    OptionalText altitude;
    OptionalText fov;
    OptionalText pitch;
    OptionalText heading;
    OptionalText sun;
    OptionalText phase;
    OptionalText visit;
    OptionalText face;
    OptionalText event;
    bool scenic = false;

    bool orbits = false;
    OptionalText span;
    bool markers = false;
    bool labels = false;
    bool habitable_zone = false;
    bool wireframe = false;
    bool flat = false;
    bool transparent = false;
    OptionalText sky;
    OptionalText sky_seed;
    OptionalText exposure;
    OptionalText fill_light;

    OptionalText quality;
    OptionalText samples;
    OptionalText memory;
    OptionalText device;

    bool turntable = false;
    bool descend = false;
    OptionalText until;
    OptionalText frames;
    OptionalText fps;
};

}  // namespace nebula::cli
