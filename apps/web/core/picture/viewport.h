#pragma once

#include <set>

#include "web/core/link.h"
#include "workbench/commands/command.h"

namespace nebula::web {

/// Sends the pictures to the page, and passes the mouse, fingers and flying keys on.
class Viewport {
public:
    Viewport(Workbench& bench, const Link& link) : bench_(bench), link_(link), live_(bench) {}

    LivePicture& live() { return live_; }
    const LivePicture& live() const { return live_; }

    /// For a message of the type "picture". Its places are in the layout's pixels.
    void act(const Json& event);
    /// Moves the session on, and sends what has been drawn.
    void advance(double seconds);

    /// For a held command's key, or its button on a touch screen.
    void hold(const std::string& command, bool down);
    /// Arrow keys turn the view, plus and minus zoom it, and Enter clicks at its center. Returns
    /// whether it was one of those.
    bool turn_by_key(const std::string& key);

    bool is_captured() const { return captured_; }
    std::optional<Vec2> cursor() const { return cursor_; }
    /// In the last second.
    std::size_t frames() const { return shown_at_.size(); }

private:
    void send_overlay();
    void point(const std::string& verb, const Json& event);

    Workbench& bench_;
    const Link& link_;
    LivePicture live_;
    Vec2 size_{0};  ///< In the layout's pixels.
    double scale_ = 1;
    bool has_unsent_picture_ = false;
    bool page_is_behind_ = false;
    Json overlay_;
    std::uint64_t overlay_version_ = 0;
    bool captured_ = false;
    std::optional<Vec2> cursor_;
    std::set<std::string> held_;
    std::deque<std::chrono::steady_clock::time_point> shown_at_;
};

}  // namespace nebula::web
