#pragma once

#include <array>

#include "simulation/model/system_settings.h"

namespace nebula {

enum class HandleModel { cone, ball, cube };

/// The help text for each member is in its field table.
struct PlannerSettings {
    ManeuverFrame frame = ManeuverFrame::velocity;
    double sensitivity = 0.8;
    bool slows = true;
    double handle_size = 80;
    HandleModel handle_model = HandleModel::cone;
    Color first_axis = color_of(0xffd84a);
    Color second_axis = color_of(0xd66bff);
    Color third_axis = color_of(0x45d7ee);
    bool arrow = true;
    Color arrow_color = color_of(0xff9d3c);
    double arrow_scale = 1;
    double arrow_width = 3;
    bool keyboard = true;
    bool mouse = true;
};

const Table& planner_table();

/// What a frame's three axes are called.
std::array<const char*, 3> axis_names(ManeuverFrame frame);

}  // namespace nebula
