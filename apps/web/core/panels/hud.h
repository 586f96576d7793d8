#pragma once

#include "web/core/command_set.h"
#include "web/core/picture/viewport.h"

namespace nebula::web {

/// What lies over the picture: notices, the first visit's hints, the camera's keys and the frame
/// rate.
class Hud {
public:
    Hud(Workbench& bench, const CommandSet& commands, Viewport& viewport)
        : bench_(bench), commands_(commands), viewport_(viewport) {}

    void notify(const Notice& notice);
    Json notice(Sheet& sheet);
    /// `by_touch` is whether the page is worked with fingers.
    Json describe(Sheet& sheet, bool by_touch);

    bool shows_frame_rate = false;

private:
    Workbench& bench_;
    const CommandSet& commands_;
    Viewport& viewport_;
    std::optional<Notice> notice_;
    std::chrono::steady_clock::time_point notice_ends_;
    std::uint64_t notice_generation_ = 0;
};

}  // namespace nebula::web
