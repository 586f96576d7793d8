#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/color.h"
#include "simulation/breakup/crater_settings.h"
#include "simulation/model/lesson_settings.h"
#include "simulation/swarms/swarm_settings.h"

/// What a system file says. The defaults here are part of format 1; the help text for each member
/// is in its field table.
namespace nebula {

enum class BodyKind { star, planet, black_hole, ship };
enum class Method { euler, leapfrog, rk4, wisdom_holman, adaptive };
enum class RelativityModel { heaviest, full };
enum class Summation { direct, tree };
enum class Collisions { merge, destroy, none, shatter };
enum class ManeuverKind { scalar, vector, set };
enum class ManeuverFrame { world, ship, orbit, velocity, surface };
enum class BeltMotion { rails, particles };

inline constexpr double game_gravitational_constant = 0.01;
inline constexpr std::int64_t max_rocks = 1000000;
/// Cubes of lengths and products of masses must stay finite.
inline constexpr double largest_quantity = 1e60;

std::string name_of(BodyKind kind);
std::string name_of(Method method);
std::string name_of(Collisions collisions);

struct OrbitSettings {
    Names around;
    std::optional<double> semi_major_axis;
    std::optional<double> period;
    std::optional<double> periapsis;
    std::optional<double> eccentricity;
    std::optional<double> apoapsis;
    double inclination = 0;
    double ascending_node = 0;
    double argument_of_periapsis = 0;
    std::optional<double> true_anomaly;
    std::optional<double> mean_anomaly;
};

struct LandedSettings {
    std::string on;
    Vec2 at{0};

    bool operator==(const LandedSettings&) const = default;
};

struct BodySettings {
    std::string name;
    BodyKind kind = BodyKind::planet;
    std::optional<std::string> planet;
    std::optional<double> radius;
    std::optional<double> mass;
    std::optional<double> surface_gravity;
    std::optional<double> gm;
    bool pinned = false;
    bool rogue = false;
    bool rigid = false;
    double spin_period = 0;
    double axial_tilt = 0;
    double tilt_direction = 0;
    double spin_angle = 0;
    double precession_period = 0;
    double j2 = 0;
    std::optional<Color> color;
    std::optional<double> albedo;
    std::optional<double> luminosity;
    std::optional<double> temperature;
    double disk_radius = 11;
    Vec3 orientation{0};
    std::optional<double> delta_v_budget;
    std::optional<double> landing_speed;
    Vec3 throttle{0};
    ManeuverFrame throttle_frame = ManeuverFrame::world;
    std::optional<Vec3> position;
    std::optional<Vec3> velocity;
    std::optional<OrbitSettings> orbit;
    std::optional<LandedSettings> landed;

    /// Before it is given a place in another way.
    void forget_place() {
        position = velocity = std::nullopt;
        orbit.reset();
        landed.reset();
    }
};

struct ManeuverSettings {
    std::string ship;
    std::variant<double, std::string> at;  ///< A time, "apoapsis" or "periapsis".
    std::int64_t orbits = 0;
    ManeuverKind kind = ManeuverKind::scalar;
    std::variant<double, Vec3> delta_v;
    ManeuverFrame frame = ManeuverFrame::world;
    std::optional<std::string> relative_to;
    std::optional<double> acceleration;

    bool operator==(const ManeuverSettings&) const = default;
};

struct BeltSettings {
    std::string name;
    Names around;
    std::int64_t count = 1000;
    std::int64_t seed = 0;
    double inner_radius = 0;
    double outer_radius = 0;
    double thickness = 0;
    double eccentricity = 0;
    double inclination = 0;
    double ascending_node = 0;
    double rock_radius = 0;
    BeltMotion motion = BeltMotion::rails;
    Color color = color_of(0x9a8f80);
};

struct SkySettings {
    std::int64_t seed = 0;
    double stars = 1;
    double galaxy = 1;
    std::optional<std::string> image;
    double brightness = 1;
};

struct ResumeSettings {
    std::string hash;
    std::string state;
};

struct SystemSettings {
    std::int64_t format = current_format;
    std::string name = "System";
    Units units = Units::game;
    std::optional<double> gravitational_constant;
    std::optional<Method> integrator;
    std::optional<double> step;
    std::optional<Summation> gravity;
    double opening_angle = 0.5;
    double softening = 0;
    Collisions collisions = Collisions::merge;
    bool tidal_breakup = false;
    bool craters = false;
    std::int64_t fragments = 2000;
    double strength = 1.9;
    double time = 0;
    std::optional<std::string> epoch;
    bool relativity = false;
    RelativityModel relativity_model = RelativityModel::heaviest;
    double speed_of_light = si::speed_of_light;
    std::optional<double> au;
    std::vector<BodySettings> bodies;
    std::vector<BeltSettings> belts;
    std::vector<SwarmSettings> swarms;
    std::vector<CraterSettings> scars;
    std::vector<ManeuverSettings> maneuvers;
    SkySettings sky;
    std::vector<ViewpointSettings> viewpoints;
    std::optional<LessonSettings> lesson;
    std::optional<ResumeSettings> resume;
};

const Table& body_table();
const Table& maneuver_table();

/// Describes a SystemSettings.
const Table& system_file_table();

}  // namespace nebula
