#pragma once

#include <glm/mat3x3.hpp>

#include "orbit/state.h"
#include "simulation/model/system_settings.h"

namespace nebula {

struct Maneuver {
    ManeuverSettings settings;
    std::size_t number = 0;  ///< Its place in the file's list.
};

/// What became of a maneuver. Bodies are numbered as in the System.
struct ManeuverReport {
    std::size_t number = 0;  ///< As in Maneuver.
    std::size_t ship = 0;
    std::optional<std::size_t> reference;  ///< Nothing only where no body has mass.
    double time = 0;      ///< Of an impulse, of a finite burn's start, or of the failure.
    double duration = 0;  ///< Of a finite burn.
    State state;          ///< Of the ship then, before the burn.
    State reference_state;
    double delta_v = 0;
    std::string failure;  ///< Why it was left out. Empty if it fired.

    double node() const { return time + duration / 2; }
};

/// The frame's three axes in the world, for a ship with this state relative to its reference.
/// `orientation` is as in BodySettings, and `pole` is the reference's. Throws InputError where the
/// frame is undefined.
glm::dmat3 frame_axes(ManeuverFrame frame, const State& relative, const Vec3& orientation,
                      const Vec3& pole = {0, 0, 1});

/// The reverse, for the ship's frame.
Vec3 orientation_of(const glm::dmat3& axes);

/// A push in such a frame, in the world. It is 0 for the instant that the frame is undefined.
Vec3 push_in(ManeuverFrame frame, const Vec3& push, const State& relative, const Vec3& orientation,
             const Vec3& pole);

/// What the maneuver would add to the velocity if it were made at once. Throws as frame_axes()
/// does.
Vec3 velocity_change(const ManeuverSettings& maneuver, const State& relative,
                     const Vec3& orientation, const Vec3& pole = {0, 0, 1});

/// Nothing for one that sets the velocity, since that depends on what it was.
std::optional<double> size_of(const ManeuverSettings& maneuver);

}  // namespace nebula
