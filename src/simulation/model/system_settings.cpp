#include "simulation/model/system_settings.h"

#include "core/fields/field_builder.h"

namespace nebula {
namespace {

constexpr double largest = largest_quantity;

Names kind_names() {
    return {"star", "planet", "black_hole", "ship"};
}
Names method_names() {
    return {"euler", "leapfrog", "rk4", "wisdom-holman", "adaptive"};
}
Names collision_names() {
    return {"merge", "destroy", "none", "shatter"};
}

Names frame_names() {
    return {"world", "ship", "orbit", "velocity", "surface"};
}

const Table& landed_table() {
    static const Table table = in_braces(make_table<LandedSettings>(
        "Starts a ship on the ground of a planet, with which it turns. It needs a landing_speed.",
        {field("on", &LandedSettings::on, "The name of the body that the ship stands on.")
             .required(),
         field("at", &LandedSettings::at, "The longitude and latitude where it stands.")
             .unit(Dimension::angle)}));
    return table;
}

const Table& orbit_table() {
    using Orbit = OrbitSettings;
    using enum Dimension;
    static const Table table = in_braces(make_table<Orbit>(
        "Starts a body on an orbit around another. Its speed comes from both masses, G(M + m), or "
        "from GM alone around a pinned body.",
        {
            field("around", &Orbit::around,
                  "The name of the body to orbit, or several names to orbit their center of mass.")
                .required(),
            field("semi_major_axis", &Orbit::semi_major_axis,
                  "The size of the orbit: half its longest diameter. It is negative for an escape "
                  "path (a hyperbola).")
                .range(-largest, largest)
                .unit(length)
                .one_of("size"),
            field("period", &Orbit::period,
                  "The time that one orbit takes, which sets the orbit's size.")
                .positive(largest)
                .unit(time)
                .one_of("size"),
            field("periapsis", &Orbit::periapsis,
                  "The distance between centers at the orbit's nearest point, which sets the "
                  "orbit's size.")
                .positive(largest)
                .unit(length)
                .one_of("size"),
            field("eccentricity", &Orbit::eccentricity,
                  "How stretched the orbit is. 0, the default, is a circle, and at 1 or more the "
                  "body escapes.")
                .range(0, 1e12)
                .slider(0, 0.99)
                .one_of("shape"),
            field("apoapsis", &Orbit::apoapsis,
                  "The distance between centers at the orbit's farthest point, which sets the "
                  "orbit's shape.")
                .positive(largest)
                .unit(length)
                .one_of("shape"),
            field("inclination", &Orbit::inclination,
                  "How far the orbit is tilted from the XY plane. Past 90 degrees the body goes "
                  "around backwards (retrograde).")
                .slider(0, 180)
                .unit(angle),
            field("ascending_node", &Orbit::ascending_node,
                  "Turns the tilted orbit about Z. It is the angle from +X to where the body rises "
                  "through the XY plane.")
                .slider(0, 360)
                .unit(angle),
            field("argument_of_periapsis", &Orbit::argument_of_periapsis,
                  "Turns the orbit in its own plane. It is the angle from the ascending node to "
                  "the nearest point (periapsis).")
                .slider(0, 360)
                .unit(angle),
            field("true_anomaly", &Orbit::true_anomaly,
                  "Where the body starts, as the angle from the orbit's nearest point (periapsis). "
                  "By default it is 0.")
                .slider(0, 360)
                .unit(angle)
                .one_of("place"),
            field("mean_anomaly", &Orbit::mean_anomaly,
                  "Where the body starts, as the time since periapsis, with 360 degrees for a "
                  "whole orbit. Catalogs give this.")
                .slider(0, 360)
                .unit(angle)
                .one_of("place"),
        }));
    return table;
}

}  // namespace

const Table& body_table() {
    using B = BodySettings;
    using enum Dimension;
    const auto has_mass = [](const B& body) { return body.kind != BodyKind::ship; };
    const auto is_ship = [](const B& body) { return body.kind == BodyKind::ship; };
    const auto is_star = [](const B& body) { return body.kind == BodyKind::star; };
    const auto placed = [](const B& body) { return !body.orbit && !body.landed; };
    static const Table table = make_table<B>(
        "A star, planet, moon or ship. With neither orbit nor position it is at the origin.",
        {
            field("name", &B::name, "The body's name, which must be unique.").required(),
            field("kind", &B::kind,
                  "What the body is. Stars give light, and ships feel gravity but exert none.",
                  kind_names()),
            field(
                "planet", &B::planet,
                "The planet file that gives the body its looks. It is scaled to the body's radius.")
                .path(),
            field("radius", &B::radius,
                  "The body's radius. By default it is that of its planet file, or a black hole's "
                  "horizon (2GM/c^2), or else 0.")
                .range(0, largest)
                .slider(0, 1000)
                .unit(length),
            field("mass", &B::mass, "The body's mass. With 0 it feels gravity but exerts none.")
                .range(0, largest)
                .unit(mass)
                .one_of("mass")
                .when("it is not a ship", has_mass),
            field("surface_gravity", &B::surface_gravity,
                  "Sets the mass by how fast things fall at the surface: g = GM / radius^2.")
                .range(0, largest)
                .slider(0, 100)
                .unit(acceleration)
                .one_of("mass")
                .when("it is not a ship", has_mass),
            field("gm", &B::gm,
                  "Sets the mass by how strongly the body pulls: its mass times the gravitational "
                  "constant G.")
                .range(0, largest)
                .unit(gm)
                .one_of("mass")
                .when("it is not a ship", has_mass),
            field("pinned", &B::pinned, "Holds the body where it starts, whatever its velocity."),
            field("rogue", &B::rogue,
                  "Makes the body destroy whatever it hits, except a black hole, and fly on."),
            field("rigid", &B::rigid,
                  "The body is held together by its own strength, so tides do not tear it apart.")
                .rare()
                .when("it is not a ship", has_mass),
            field("spin_period", &B::spin_period,
                  "The time that the body takes to turn once on its axis. 0 is no spin, and a "
                  "negative time spins it backwards.")
                .range(-largest, largest)
                .unit(time),
            field("axial_tilt", &B::axial_tilt, "How far the body's north pole leans away from +Z.")
                .slider(0, 180)
                .unit(angle),
            field("tilt_direction", &B::tilt_direction,
                  "Which way the body's pole leans, as an angle from +X toward +Y.")
                .slider(0, 360)
                .unit(angle),
            field("spin_angle", &B::spin_angle,
                  "How far the body has already turned at time 0. At 0, and with no tilt, its "
                  "longitude 0 faces +X.")
                .slider(0, 360)
                .unit(angle)
                .rare(),
            field("precession_period", &B::precession_period,
                  "The time in which the leaning pole swings once around Z, clockwise from the "
                  "north. At 0 it stays.")
                .range(-largest, largest)
                .unit(time)
                .rare(),
            field("j2", &B::j2,
                  "How strongly the bulge at the body's equator pulls, referred to its radius. The "
                  "Earth has 0.001085.")
                .range(-1, 1)
                .slider(0, 0.02)
                .rare()
                .when("it is not a ship", has_mass),
            field("albedo", &B::albedo,
                  "The share of light that it sends straight back, for its brightness in other "
                  "skies. By default it is guessed from its planet file.")
                .range(0, 2)
                .slider(0, 1)
                .rare()
                .when("it is a planet",
                      [](const B& body) { return body.kind == BodyKind::planet; }),
            field("color", &B::color,
                  "The color of the body's path and label. By default it comes from its planet "
                  "file."),
            field("luminosity", &B::luminosity,
                  "How much light the star gives, in Suns. By default it follows from the mass.")
                .range(0, 1e9)
                .slider(0, 4)
                .when("it is a star", is_star),
            field("temperature", &B::temperature,
                  "How hot the star's surface is, in kelvins. By default it is that of its planet "
                  "file, or follows from the mass.")
                .range(500, 1e6)
                .slider(2500, 12000)
                .when("it is a star", is_star),
            field("disk_radius", &B::disk_radius,
                  "How far the glowing accretion disk reaches, in the hole's radii. At 3 (the last "
                  "stable orbit) or less, it has none.")
                .range(0, 100)
                .slider(0, 30)
                .when("it is a black hole",
                      [](const B& body) { return body.kind == BodyKind::black_hole; }),
            field("orientation", &B::orientation,
                  "Which way the ship faces: yaw from +X toward +Y, pitch toward +Z, and roll. It "
                  "sets forward, left and up for maneuvers.")
                .range(-360, 360)
                .unit(angle)
                .when("it is a ship", is_ship),
            field("delta_v_budget", &B::delta_v_budget,
                  "The total change of velocity that the ship's maneuvers and throttle may use. A "
                  "maneuver that "
                  "would exceed it is skipped.")
                .range(0, largest)
                .unit(speed)
                .when("it is a ship", is_ship),
            field("landing_speed", &B::landing_speed,
                  "With this the ship meets planets' true ground and water. It lands if it touches "
                  "at this speed or less, and else crashes.")
                .range(0, largest)
                .unit(speed)
                .when("it is a ship", is_ship),
            field("throttle", &B::throttle,
                  "A steady push of the ship's engine, beside its maneuvers. It lasts until the "
                  "budget is used up.")
                .range(-largest, largest)
                .unit(acceleration)
                .rare()
                .when("it is a ship", is_ship),
            field("throttle_frame", &B::throttle_frame,
                  "The axes of the throttle, as for a maneuver's frame.", frame_names())
                .rare()
                .when("it is a ship", is_ship),
            field("position", &B::position,
                  "Where the body starts, in the system's axes. They are right-handed, with +Z "
                  "north.")
                .range(-largest, largest)
                .unit(length)
                .when("there is no orbit", placed),
            field(
                "velocity", &B::velocity,
                "The body's starting velocity, in the system's axes. By default it starts at rest.")
                .range(-largest, largest)
                .unit(speed)
                .when("there is no orbit", placed),
        },
        {section("orbit", &B::orbit, orbit_table()),
         section("landed", &B::landed, landed_table())});
    return table;
}

namespace {

const Table& belt_table() {
    using Belt = BeltSettings;
    using enum Dimension;
    static const Table table = make_table<Belt>(
        "A ring of massless rocks around a body, placed at random from a seed.",
        {
            field("name", &Belt::name,
                  "The belt's name, by default Belt 1, Belt 2 and so on. Each rock gets this name "
                  "and a number."),
            field("around", &Belt::around,
                  "The name of the body that the belt circles, or several names for their center "
                  "of mass.")
                .required(),
            field("count", &Belt::count,
                  "How many rocks there are. Raising it adds rocks and leaves the others as they "
                  "are.")
                .range(0, max_rocks)
                .slider(0, 20000),
            field("seed", &Belt::seed, "Another seed gives other rocks.").range(0),
            field("inner_radius", &Belt::inner_radius,
                  "Where the belt begins: the size (semi-major axis) of the smallest orbit that a "
                  "rock can have.")
                .positive(largest)
                .unit(length)
                .required(),
            field("outer_radius", &Belt::outer_radius,
                  "Where the belt ends: the size (semi-major axis) of the largest orbit that a "
                  "rock can have.")
                .positive(largest)
                .unit(length)
                .required(),
            field("thickness", &Belt::thickness,
                  "How thick the belt is, from its bottom to its top.")
                .range(0, largest)
                .unit(length),
            field("eccentricity", &Belt::eccentricity,
                  "How stretched the rocks' orbits can be. Each gets an eccentricity between 0 (a "
                  "circle) and this.")
                .range(0, 0.99),
            field("inclination", &Belt::inclination,
                  "How far the whole belt is tilted from the XY plane.")
                .slider(0, 180)
                .unit(angle),
            field("ascending_node", &Belt::ascending_node,
                  "Turns the tilted belt about Z. It is the angle from +X to where the rocks rise "
                  "through the XY plane.")
                .slider(0, 360)
                .unit(angle),
            field("rock_radius", &Belt::rock_radius,
                  "The radius of the largest rocks. The smallest are a fifth as large.")
                .range(0, largest)
                .unit(length),
            field("motion", &Belt::motion,
                  "On rails, each rock follows a fixed ellipse. As particles, rocks feel every "
                  "body's gravity and can hit it.",
                  {"rails", "particles"}),
            field("color", &Belt::color, "The color of the belt's rocks."),
        });
    return table;
}

const Table& sky_table() {
    using Sky = SkySettings;
    const auto generated = [](const Sky& sky) { return !sky.image; };
    static const Table table = make_table<Sky>(
        "What lies behind everything in pictures.",
        {
            field("seed", &Sky::seed, "Picks the stars, and the galaxy's look and tilt.")
                .range(0)
                .when("there is no image", generated),
            field("stars", &Sky::stars, "How bright the background stars are. 0 hides them.")
                .range(0, 100)
                .slider(0, 4)
                .when("there is no image", generated),
            field("galaxy", &Sky::galaxy,
                  "How bright the galaxy's band across the sky is. 0 hides it.")
                .range(0, 100)
                .slider(0, 4)
                .when("there is no image", generated),
            field("image", &Sky::image,
                  "Your own sky: an equirectangular picture, north up, with +X in its middle.")
                .path(),
            field("brightness", &Sky::brightness, "Makes the whole sky brighter or darker.")
                .range(0, 100)
                .slider(0, 4),
        });
    return table;
}

const Table& resume_table() {
    static const Table table = make_table<ResumeSettings>(
        "Written by `simulate --save`, so that the run goes on exactly. It is safe to delete.",
        {
            field("hash", &ResumeSettings::hash,
                  "A fingerprint of the settings that affect motion. If they change, this table is "
                  "ignored."),
            field("state", &ResumeSettings::state,
                  "The integrator's saved numbers, from which the run continues exactly."),
        });
    return table;
}

bool breaks_up(const SystemSettings& settings) {
    return settings.tidal_breakup || settings.collisions == Collisions::shatter;
}

const Table& header_table() {
    using Settings = SystemSettings;
    static const Table table = spelled_out(make_table<Settings>(
        "The rules of the world.",
        {
            field("name", &Settings::name,
                  "The system's name, which is used in titles and exports."),
            field("units", &Settings::units,
                  "The units of the system's numbers: any scale you like (game), or meters, "
                  "kilograms and seconds (si).",
                  {"game", "si"}),
            field("gravitational_constant", &Settings::gravitational_constant,
                  "The strength of gravity, G. By default it is 0.01 in game units and 6.6743e-11 "
                  "in SI.")
                .range(0, largest),
            field("integrator", &Settings::integrator,
                  "The method that moves the bodies forward in time. By default it is adaptive in "
                  "SI, and leapfrog in game units or with a swarm, the tree or softening.",
                  method_names()),
            field("step", &Settings::step,
                  "The time step, which adaptive ignores. Shorter is more accurate but slower. By "
                  "default 0.01 in game units, or what suits the swarms.")
                .positive(largest)
                .unit(Dimension::time),
            field("gravity", &Settings::gravity,
                  "Sums every pull (direct), or lumps far bodies together, which is much faster "
                  "for thousands (tree). By default only swarms use the tree.",
                  {"direct", "tree"}),
            field("opening_angle", &Settings::opening_angle,
                  "The tree's accuracy: smaller is truer but slower. At 0.5 a pull is off by "
                  "about 0.1%.")
                .range(0.1, 1)
                .rare()
                .when("the tree is used",
                      [](const Settings& s) {
                          return s.gravity ? s.gravity == Summation::tree
                                           : !s.swarms.empty() || breaks_up(s);
                      }),
            field("softening", &Settings::softening,
                  "Within about this distance, a body's pull fades instead of growing. It keeps "
                  "close passes in a crowd from ruining a fixed step.")
                .range(0, largest)
                .unit(Dimension::length)
                .rare(),
            field("collisions", &Settings::collisions,
                  "What happens when bodies touch: they merge, the lighter is destroyed, they "
                  "pass through each other, or they shatter if the hit is hard and else merge.",
                  collision_names()),
            field("strength", &Settings::strength,
                  "How hard a hit must be to shatter bodies, against the energy that binds them. "
                  "Planets have 1.9, and asteroids about 5.")
                .range(0.1, 100)
                .slider(0.5, 10)
                .rare()
                .when("collisions is shatter",
                      [](const Settings& s) { return s.collisions == Collisions::shatter; }),
            field("tidal_breakup", &Settings::tidal_breakup,
                  "A body that comes inside the Roche limit of a much heavier one becomes a pile "
                  "of rubble, which the tides pull apart.")
                .rare(),
            field("fragments", &Settings::fragments,
                  "How many grains a body that breaks up becomes.")
                .range(10, 200000)
                .slider(100, 20000)
                .rare()
                .when("bodies break up", breaks_up),
            field("craters", &Settings::craters,
                  "Impacts leave craters, which glow until they have cooled.")
                .rare(),
            field("time", &Settings::time, "The time on the clock when the simulation starts.")
                .range(-largest, largest)
                .moment(),
            field("epoch", &Settings::epoch,
                  "The date of time 0, as \"2000-01-01 12:00\". With it, times may be typed and "
                  "are shown as dates.")
                .rare(),
            field("relativity", &Settings::relativity,
                  "Adds general relativity (the first post-Newtonian term), "
                  "which slowly turns close orbits."),
            field("relativity_model", &Settings::relativity_model,
                  "Whose term counts: only the heaviest body's, or every body's, which is slower.",
                  {"heaviest", "full"})
                .rare()
                .when("relativity is on",
                      [](const Settings& settings) { return settings.relativity; }),
            field("speed_of_light", &Settings::speed_of_light,
                  "The speed of light, which sets the strength of relativity and the size of black "
                  "holes.")
                .positive(largest)
                .unit(Dimension::speed),
            field("au", &Settings::au,
                  "The distance at which a star like the Sun gives the Earth's sunlight. In game "
                  "units it is by default 14 radii of the heaviest star.")
                .positive(largest)
                .unit(Dimension::length)
                .rare(),
        }));
    return table;
}

}  // namespace

std::string name_of(BodyKind kind) {
    return kind_names().at(static_cast<std::size_t>(kind));
}

std::string name_of(Method method) {
    return method_names().at(static_cast<std::size_t>(method));
}

std::string name_of(Collisions collisions) {
    return collision_names().at(static_cast<std::size_t>(collisions));
}

const Table& maneuver_table() {
    using M = ManeuverSettings;
    static const Table table = make_table<M>(
        "An engine burn that changes a ship's velocity. Each waits for that ship's previous "
        "maneuver.",
        {
            field("ship", &M::ship, "The name of the ship that makes this maneuver.").required(),
            field("at", &M::at,
                  "When the burn happens: at a time, or at the orbit's next farthest (apoapsis) or "
                  "nearest (periapsis) point.",
                  {"apoapsis", "periapsis"})
                .range(-largest, largest)
                .moment()
                .required(),
            field("orbits", &M::orbits, "Waits this many more orbits before the burn.")
                .range(0, 1000000)
                .slider(0, 20),
            field("kind", &M::kind,
                  "What delta_v holds: one number along the path (scalar), or three that add to "
                  "the velocity (vector) or replace it (set).",
                  {"scalar", "vector", "set"}),
            field("delta_v", &M::delta_v,
                  "The change of velocity, or the new velocity if kind is set. A single negative "
                  "number brakes.")
                .range(-largest, largest)
                .unit(Dimension::speed)
                .required(),
            field("frame", &M::frame,
                  "The axes of delta_v: x, y, z (world); forward, left, up (ship); radial, "
                  "along-track, normal (orbit); prograde, normal, radial-out (velocity); or east, "
                  "north, up (surface).",
                  frame_names())
                .when("kind is vector or set",
                      [](const M& m) { return m.kind != ManeuverKind::scalar; }),
            field("relative_to", &M::relative_to,
                  "The body from which velocity, frame and apsides are measured. By default it is "
                  "the one that the ship orbits."),
            field("acceleration", &M::acceleration,
                  "The engine's acceleration. With it the burn is not instant, but takes time: "
                  "half before `at` and half after.")
                .positive(largest)
                .unit(Dimension::acceleration),
        });
    return table;
}

const Table& system_file_table() {
    using Settings = SystemSettings;
    static const Table file = spelled_out(
        make_table<Settings>("A system file.",
                             {field("format", &Settings::format, "The version of the file format.")
                                  .range(1, current_format)},
                             {section("system", header_table()),
                              section("body", &Settings::bodies, body_table(), 1000000),
                              section("belt", &Settings::belts, belt_table(), 64),
                              section("swarm", &Settings::swarms, swarm_table(), max_swarms),
                              section("crater", &Settings::scars, impact_crater_table(), 1000000),
                              section("maneuver", &Settings::maneuvers, maneuver_table(), 10000),
                              section("sky", &Settings::sky, sky_table()),
                              section("viewpoint", &Settings::viewpoints, viewpoint_table(), 200),
                              section("lesson", &Settings::lesson, lesson_table()),
                              section("resume", &Settings::resume, resume_table())}));
    return file;
}

}  // namespace nebula
