#include "flight/planner_settings.h"

#include "core/fields/field_builder.h"

namespace nebula {

const Table& planner_table() {
    using P = PlannerSettings;
    static const Table table = make_table<P>(
        "How the planner's handles look, and how dragging them changes a maneuver.",
        {
            field("frame", &P::frame, "The set of three directions that the handles point along.",
                  maneuver_table().field("frame")->choices),
            field("sensitivity", &P::sensitivity,
                  "A higher value gives finer control. A drag's effect grows about 2.7 times over "
                  "this share of the view's height.")
                .range(0.02, 20)
                .slider(0.1, 4),
            field("slows", &P::slows,
                  "Whether a drag slows down where a small change moves the path far."),
            field("handle_size", &P::handle_size,
                  "The distance from the ship to each handle, in pixels.")
                .range(30, 300),
            field("handle_model", &P::handle_model, "The handles' shape.",
                  {"cone", "ball", "cube"}),
            field("first_axis", &P::first_axis,
                  "The color of the handles on the first axis: prograde, radial, forward or x, "
                  "depending on the frame."),
            field("second_axis", &P::second_axis,
                  "The color of the handles on the second axis: normal, along-track, left or y, "
                  "depending on the frame."),
            field("third_axis", &P::third_axis,
                  "The color of the handles on the third axis: radial-out, normal, up or z, "
                  "depending on the frame."),
            field("arrow", &P::arrow, "Whether an arrow shows the change of velocity."),
            field("arrow_color", &P::arrow_color,
                  "The color of the arrow that shows the change of velocity, and of the new path."),
            field("arrow_scale", &P::arrow_scale,
                  "How long the arrow is drawn. At 1, a burn of a quarter of a circular orbit's "
                  "speed reaches as far as a handle.")
                .range(0.01, 1000)
                .slider(0.1, 10),
            field("arrow_width", &P::arrow_width, "The width of the arrow, in pixels.")
                .range(1, 12),
            field("keyboard", &P::keyboard, "Whether the planner responds to the keyboard."),
            field("mouse", &P::mouse, "Whether the planner responds to the mouse."),
        });
    return table;
}

std::array<const char*, 3> axis_names(ManeuverFrame frame) {
    constexpr std::array<std::array<const char*, 3>, 5> names{{{"X", "Y", "Z"},
                                                               {"Forward", "Left", "Up"},
                                                               {"Radial", "Along-track", "Normal"},
                                                               {"Prograde", "Normal", "Radial-out"},
                                                               {"East", "North", "Up"}}};
    return names.at(static_cast<std::size_t>(frame));
}

}  // namespace nebula
