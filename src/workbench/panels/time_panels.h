#pragma once

#include "editing/inspect/slider_scale.h"
#include "editing/session.h"

/// What the clock, the timeline and the list of events show.
namespace nebula {

std::string clock_text(const Session& session);
/// Empty while the machine keeps up with the time scale.
std::string lag_text(const Session& session);
Field time_scale_field();
SliderScale time_scale_slider(const System& system);

/// From the start to beyond all that has been played.
struct TimelineSpan {
    double now = 0;
    Vec2 range{0, 1};
    std::vector<std::pair<double, std::uint32_t>> marks;  ///< Times, with colors as 0xRRGGBB.

    double share_of(double time) const { return (time - range.x) / (range.y - range.x); }
    double time_at(double share) const { return std::lerp(range.x, range.y, share); }
};
TimelineSpan timeline_span(const Session& session);

struct EventRow {
    double time = 0;
    std::string text;
    Names bodies;
    const char* icon = "";
    bool past = false;
};
/// The impacts and burns that have happened, and those that are predicted.
std::vector<EventRow> event_rows(const Session& session);
inline constexpr const char* no_events_text =
    "No impact or burn is predicted. Those that are, or that happen in play, are listed here.";
/// To the first of its bodies that is alive.
void go_to_event(Session& session, const EventRow& event);

}  // namespace nebula
