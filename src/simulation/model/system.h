#pragma once

#include <cmath>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <glm/mat3x3.hpp>

#include "orbit/state.h"
#include "simulation/model/maneuver.h"
#include "simulation/model/true_ground.h"
#include "simulation/swarms/swarm.h"

namespace nebula {

struct Spin {
    double period = 0;  ///< 0 for none.
    double tilt = 0;    ///< In degrees, as is its direction.
    double tilt_direction = 0;
    double angle = 0;              ///< How far it has turned at time 0.
    double precession_period = 0;  ///< 0 for none.

    /// In degrees, since its last whole turn from time 0.
    double turned(double time) const {
        return period == 0 ? 0 : 360 * (std::fmod(time, period) / period);
    }
    /// The body's own axes in the world.
    glm::dmat3 axes(double time) const;
    /// In the world, in radians for each unit of time.
    Vec3 angular_velocity(double time) const;
    /// At time 0.
    Vec3 pole() const { return axes(0)[2]; }
    /// Whether it keeps one face to what it circles, around this normal and in this time.
    bool is_locked(const Vec3& normal, double orbit_period) const {
        return std::abs(period * dot(pole(), normal) / orbit_period - 1) < 0.01;
    }

    bool operator==(const Spin&) const = default;
};

/// What something goes around, or is seen from: one body, or the center of mass of several. With
/// none it is the world's origin. center.h works with these.
using Center = std::vector<std::size_t>;

/// Where a ship stands.
struct Perch {
    std::string on;
    Vec3 direction{0, 0, 1};  ///< In that body's own frame.

    bool operator==(const Perch&) const = default;
};

struct Body {
    std::string name;
    BodyKind kind = BodyKind::planet;
    double mass = 0;  ///< 0 feels gravity and exerts none.
    double gm = 0;    ///< Kept beside the mass, since ephemerides give it and G may be 0.
    double radius = 0;
    bool pinned = false;
    bool rogue = false;
    bool rigid = false;
    State state;
    Spin spin;
    double j2 = 0;
    Vec3 orientation{0};
    std::optional<double> delta_v_budget;  ///< What is left of it.
    Names circles;  ///< Those whose center of mass its `orbit` names, if that is several.
    std::optional<double> landing_speed;
    Vec3 throttle{0};
    ManeuverFrame throttle_frame = ManeuverFrame::world;
    /// Its `state` may be at the planet's radius; a Simulation puts it on the true ground.
    std::optional<Perch> perch;
    std::shared_ptr<const TrueGround> ground;  ///< Null for a smooth sphere.
    std::optional<std::size_t>
        heir;  ///< With one, it only holds the number of a body that is gone.

    bool can_be_landed_on() const {
        return kind == BodyKind::planet && mass > 0 && radius > 0 &&
               (!ground || ground->is_solid());
    }

    /// Between states relative to its center, in the world's axes, and those in its own turning
    /// frame.
    State to_own_frame(const State& relative, double time) const;
    State from_own_frame(const State& own, double time) const;
};

struct Belt {
    BeltSettings settings;
    Center around;
    double gm = 0;  ///< That center's at the start, so that a merger does not make the rocks jump.
};

/// A system at one time, with every default filled in and every orbit turned into a state.
struct System {
    std::string name;
    Units units = Units::game;
    double gravitational_constant = 0;
    Method integrator = Method::leapfrog;
    double step = 0;                   ///< 0 when none is given and there is no default.
    std::optional<Summation> gravity;  ///< With nothing, only grains use the tree.
    double opening_angle = 0.5;
    double softening = 0;
    Collisions collisions = Collisions::merge;
    bool tidal_breakup = false;
    bool craters = false;
    std::int64_t fragments = 2000;  ///< With 0, debris is dropped.
    double strength = 1.9;
    double time = 0;
    Epoch epoch;
    bool relativity = false;
    RelativityModel relativity_model = RelativityModel::heaviest;
    double speed_of_light = si::speed_of_light;
    std::vector<Body> bodies;  ///< In the order of the settings.
    std::vector<Belt> belts;
    std::vector<Swarm> swarms;
    std::vector<CraterSettings> scars;
    std::vector<Maneuver> maneuvers;

    /// A time on its clock, for people.
    std::string moment(double at) const { return format_moment(at, units, epoch); }
};

/// Adds to `conflicts` whatever keeps the settings from making a system; the result is then of no
/// use. A NaN stands for a number that was already reported, and causes no further conflict.
System build_system(const SystemSettings& settings, std::vector<Conflict>& conflicts);

/// Throws InputError on a conflict.
System build_system(const SystemSettings& settings);

/// Throws InputError, with the nearest name, when there is no such body.
std::size_t find_body(const System& system, std::string_view name);

/// Of a body, or +Z for none.
Vec3 pole_of(const System& system, std::optional<std::size_t> body);

std::vector<State> states_of(const System& system);

std::size_t grain_count(const System& system);

/// G(M + m) for the motion of one body relative to another; a pinned one does not give way.
inline double mutual_gm(const Body& a, const Body& b) {
    return (b.pinned ? 0 : a.gm) + (a.pinned && !b.pinned ? 0 : b.gm);
}

/// Not finite for a point.
inline double surface_gravity(const Body& body) {
    return body.gm / (body.radius * body.radius);
}

}  // namespace nebula
