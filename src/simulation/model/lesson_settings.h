#pragma once

#include "core/fields/fields.h"
#include "core/math/vec.h"

/// What a system file says for teaching. None of it changes how bodies move. The help text for each
/// member is in its field table.
namespace nebula {

/// What can be drawn over a system.
enum class Aid {
    trails,
    swept_areas,
    arrows,
    centers_of_mass,
    hill_spheres,
    roche_limits,
    lagrange_points,
    turning_frame
};

Names aid_names();

struct ViewpointSettings {
    std::string name;
    std::optional<std::string> follow;
    Vec3 center{0};
    double distance = 1;
    double longitude = -90;
    double latitude = 90;
    std::optional<std::string> select;
    std::optional<std::string> target;
    std::optional<std::string> pair;
    Names show;
    Names graph;
    std::string against = "time";
    bool all_bodies = false;
    bool logarithmic = false;
    std::optional<double> span;
    std::optional<double> time_scale;
};

struct StepSettings {
    std::string text;
    std::optional<std::string> viewpoint;
    std::optional<std::string> body;
    std::optional<std::string> about;
    std::optional<std::int64_t> lagrange_point;
    Names when;
    double hold = 0;
};

struct LessonSettings {
    std::string notes;
    std::vector<StepSettings> steps;
};

const Table& viewpoint_table();
const Table& lesson_table();

struct SystemSettings;

void check_lesson(const SystemSettings& settings, std::vector<Conflict>& conflicts);

/// Each key of the lesson and the viewpoints that names a body.
std::vector<std::pair<KeyPath, std::string*>> lesson_bodies(SystemSettings& settings);

/// For names that no body has. They are no mistakes, so that a student may delete a body.
std::vector<Conflict> lesson_warnings(SystemSettings settings);

}  // namespace nebula
