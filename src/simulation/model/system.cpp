#include "simulation/model/system.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/math/places.h"
#include "core/text.h"
#include "simulation/model/center.h"
#include "simulation/model/orbit_settings.h"
#include "simulation/swarms/swarm_making.h"

namespace nebula {
namespace {

constexpr double game_step = 0.01;

std::string no_such_body(std::string_view name, const System& system) {
    std::vector<std::string> names;
    names.reserve(system.bodies.size());
    for (const Body& body : system.bodies) names.push_back(body.name);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return fmt::format("no body is named {}; {}", quote(name), suggest(name, names));
}

class SystemBuilder {
public:
    SystemBuilder(const SystemSettings& settings, std::vector<Conflict>& conflicts)
        : settings_(settings), conflicts_(conflicts) {}

    System build() {
        read_rules();
        for (std::size_t i = 0; i < settings_.bodies.size(); ++i) add_body(i);
        place_orbiting_bodies();
        for (std::size_t i = 0; i < settings_.bodies.size(); ++i) {
            if (settings_.bodies[i].landed) set_down(i);
        }
        check_positions();
        for (std::size_t i = 0; i < settings_.belts.size(); ++i) add_belt(i);
        add_swarms();
        for (std::size_t i = 0; i < system_.scars.size(); ++i)
            look_up(system_.scars[i].body, {"crater", std::to_string(i), "body"});
        for (std::size_t i = 0; i < settings_.maneuvers.size(); ++i) add_maneuver(i);
        check_lesson(settings_, conflicts_);
        // A saved run goes on as it was, even if a merger has made another body the heaviest.
        if (system_.integrator == Method::wisdom_holman && !settings_.resume) check_center();
        return std::move(system_);
    }

private:
    void complain(std::size_t body, const KeyPath& keys, std::string message) {
        KeyPath path{"body", std::to_string(body)};
        path.insert(path.end(), keys.begin(), keys.end());
        conflicts_.push_back({std::move(path), std::move(message)});
    }

    std::string label(std::size_t body) const {
        const std::string& name = settings_.bodies[body].name;
        return name.empty() ? "this body" : quote(name);
    }

    void read_rules() {
        const bool game = settings_.units == Units::game;
        const bool is_crowd = !settings_.swarms.empty() || settings_.softening > 0 ||
                              settings_.gravity == Summation::tree;
        system_ = {.name = settings_.name,
                   .units = settings_.units,
                   .gravitational_constant = settings_.gravitational_constant.value_or(
                       game ? game_gravitational_constant : si::gravitational_constant),
                   .integrator = settings_.integrator.value_or(game || is_crowd ? Method::leapfrog
                                                                                : Method::adaptive),
                   .step = settings_.step.value_or(game ? game_step : 0),
                   .gravity = settings_.gravity,
                   .opening_angle = settings_.opening_angle,
                   .softening = settings_.softening,
                   .collisions = settings_.collisions,
                   .tidal_breakup = settings_.tidal_breakup,
                   .craters = settings_.craters,
                   .fragments = settings_.fragments,
                   .strength = settings_.strength,
                   .time = settings_.time,
                   .relativity = settings_.relativity,
                   .relativity_model = settings_.relativity_model,
                   .speed_of_light = settings_.speed_of_light,
                   .scars = settings_.scars};
        check_integrator();
        try {
            if (settings_.epoch) system_.epoch = parse_date(*settings_.epoch);
        } catch (const InputError& error) {
            conflicts_.push_back(
                {{"system", "epoch"},
                 fmt::format("system.epoch is {}; {}", quote(*settings_.epoch), error.what())});
        }
        if (system_.step == 0 && system_.integrator != Method::adaptive &&
            settings_.swarms.empty()) {
            conflicts_.push_back(
                {{"system", "integrator"},
                 fmt::format("{} needs a step in SI units; give one, such as step = "
                             "\"1 h\" or --step 1h",
                             name_of(system_.integrator))});
        }
        if (settings_.bodies.empty()) {
            conflicts_.push_back(
                {{"system"},
                 settings_.swarms.empty()
                     ? "this system has no bodies; add a [[body]]"
                     : "this system has no bodies; add a [[body]] for its swarm to be around, with "
                       "mass = 0 if it only says where that is"});
        }
    }

    void check_integrator() {
        const Method method = system_.integrator;
        const bool needs_leapfrog = !settings_.swarms.empty() && method != Method::leapfrog;
        const bool follows_conics = method == Method::adaptive || method == Method::wisdom_holman;
        const char* const misfit =
            needs_leapfrog                                                       ? "a swarm"
            : settings_.softening > 0 && follows_conics                          ? "softening"
            : settings_.gravity == Summation::tree && method == Method::adaptive ? "the tree"
                                                                                 : nullptr;
        if (misfit != nullptr)
            conflicts_.push_back({{"system", "integrator"},
                                  fmt::format("{} does not work with {}; choose leapfrog",
                                              name_of(method), misfit)});
    }

    void add_body(std::size_t index) {
        const BodySettings& given = settings_.bodies[index];
        Body body{.name = given.name,
                  .kind = given.kind,
                  .radius = given.radius.value_or(0),
                  .pinned = given.pinned,
                  .rogue = given.rogue,
                  .rigid = given.rigid,
                  .spin = {given.spin_period, given.axial_tilt, given.tilt_direction,
                           given.spin_angle, given.precession_period},
                  .j2 = given.kind == BodyKind::ship ? 0 : given.j2,
                  .orientation = given.orientation,
                  .delta_v_budget = given.delta_v_budget};
        if (given.kind == BodyKind::ship && !given.pinned) {
            body.landing_speed = given.landing_speed;
            body.throttle = given.throttle;
            body.throttle_frame = given.throttle_frame;
        }
        if (!given.name.empty() && !by_name_.emplace(given.name, index).second) {
            complain(index, {"name"},
                     fmt::format("another body is named {}; give each its own name", label(index)));
        }
        if (given.kind != BodyKind::ship) weigh(index, body);
        const bool hole = given.kind == BodyKind::black_hole;
        if (hole && !given.radius)
            body.radius = 2 * body.gm / (system_.speed_of_light * system_.speed_of_light);
        if (body.j2 != 0 && body.radius == 0)
            complain(index, {"j2"},
                     fmt::format("j2 is referred to the radius, and {} has none; give it one",
                                 label(index)));
        if ((hole || given.rogue) && body.mass == 0) {
            complain(
                index, {hole ? "kind" : "rogue"},
                fmt::format("{} is massless, so it can affect no other body; give it a mass{}",
                            label(index), given.kind == BodyKind::ship ? " and another kind" : ""));
        }
        if (given.orbit && (given.position || given.velocity)) {
            const char* key = given.position ? "position" : "velocity";
            complain(index, {key},
                     fmt::format("{} has both an orbit and a {}; keep one", label(index), key));
        }
        if (given.orbit && given.orbit->around.size() > 1) body.circles = given.orbit->around;
        // Until it is placed, an orbiting body is nowhere.
        body.state = {given.orbit || given.landed ? Vec3(NAN) : given.position.value_or(Vec3(0)),
                      given.pinned ? Vec3(0) : given.velocity.value_or(Vec3(0))};
        system_.bodies.push_back(std::move(body));
    }

    void weigh(std::size_t index, Body& body) {
        const BodySettings& given = settings_.bodies[index];
        const double g = system_.gravitational_constant;
        if (given.mass) {
            body.mass = *given.mass;
            body.gm = g * body.mass;
            return;
        }
        body.mass = body.gm = NAN;
        const char* key = given.gm ? "gm" : "surface_gravity";
        if (!given.gm && !given.surface_gravity) {
            complain(index, {},
                     fmt::format("{} has no mass; give mass, surface_gravity or gm", label(index)));
        } else if (!given.gm && body.radius == 0) {
            complain(
                index, {key},
                fmt::format("{} is a point, with no surface; give it a radius above 0, or a mass",
                            label(index)));
        } else {
            body.gm = given.gm ? *given.gm : *given.surface_gravity * body.radius * body.radius;
            body.mass = body.gm == 0 ? 0 : body.gm / g;
            if (std::isinf(body.mass)) {
                complain(index, {key},
                         fmt::format("{} gives no mass when the gravitational constant is {}; "
                                     "give mass",
                                     key, g));
            }
        }
    }

    std::optional<std::size_t> look_up(const std::string& name, const KeyPath& path) {
        if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
        if (!name.empty()) conflicts_.push_back({path, no_such_body(name, system_)});
        return std::nullopt;
    }

    /// Empty if one of them is unknown.
    Center look_up(const Names& names, const KeyPath& path) {
        Center center;
        for (const std::string& name : names) {
            if (const auto body = look_up(name, path)) center.push_back(*body);
        }
        return center.size() == names.size() ? center : Center{};
    }

    std::string label(const Center& center) const { return quote(center_label(system_, center)); }

    /// Follows each chain of `around` up to bodies that have a place, then comes back down it.
    void place_orbiting_bodies() {
        enum class Stage { waiting, on_chain, placed };
        std::vector<Stage> stages(settings_.bodies.size());
        std::vector<Center> centers(stages.size());
        for (std::size_t i = 0; i < stages.size(); ++i) {
            if (const auto& orbit = settings_.bodies[i].orbit) {
                centers[i] = look_up(orbit->around, {"body", std::to_string(i), "orbit", "around"});
            } else {
                stages[i] = Stage::placed;
            }
        }
        for (std::size_t first = 0; first < stages.size(); ++first) {
            if (stages[first] == Stage::placed) continue;
            for (std::vector chain{first}; !chain.empty();) {
                const std::size_t body = chain.back();
                stages[body] = Stage::on_chain;
                const auto next = std::ranges::find_if(centers[body], [&](std::size_t other) {
                    return stages[other] != Stage::placed;
                });
                if (next == centers[body].end()) {
                    place(body, centers[body]);
                    stages[body] = Stage::placed;
                    chain.pop_back();
                } else if (stages[*next] == Stage::on_chain) {
                    complain_of_circle({std::ranges::find(chain, *next), chain.end()});
                    centers[body].clear();
                } else {
                    chain.push_back(*next);
                }
            }
        }
    }

    void complain_of_circle(const std::vector<std::size_t>& loop) {
        std::string circle;
        for (const std::size_t link : loop) circle += label(link) + " around ";
        const bool is_own = loop.size() == 1 && !system_.bodies[loop[0]].circles.empty();
        complain(
            loop.back(), {"orbit", "around"},
            is_own
                ? fmt::format("{} cannot go around a center that it is part of; name only the "
                              "others, and they all circle their center of mass",
                              label(loop[0]))
                : fmt::format(
                      "these orbits form a circle, {}{}; give one of the bodies a position instead",
                      circle, label(loop[0])));
    }

    void place(std::size_t index, const Center& center) {
        Body& body = system_.bodies[index];
        double mu = center.empty() ? NAN : orbit_mu(system_, center, body.gm);
        if (mu == 0) {
            complain(
                index, {"orbit", "around"},
                fmt::format(
                    "{} has no gravity to orbit by; give it a mass, with G above 0, or give {} "
                    "a position",
                    label(center), label(index)));
            mu = NAN;
        }
        std::vector<Conflict> found;
        const Elements elements = elements_of(*settings_.bodies[index].orbit, mu, found);
        for (Conflict& conflict : found) {
            conflict.path.insert(conflict.path.begin(), "orbit");
            complain(index, conflict.path, std::move(conflict.message));
        }
        if (!found.empty() || std::isnan(mu)) return;
        body.state = center_state(system_, center) + to_state(elements, mu);
        if (body.pinned) body.state.velocity = Vec3(0);
    }

    void set_down(std::size_t index) {
        const BodySettings& given = settings_.bodies[index];
        const auto refuse = [&](const std::string& why) {
            complain(index, {"landed"}, label(index) + why);
        };
        const auto host =
            look_up(given.landed->on, {"body", std::to_string(index), "landed", "on"});
        if (given.kind != BodyKind::ship)
            return refuse(" is no ship, so it cannot be landed; give it kind = \"ship\"");
        if (given.pinned) return refuse(" is both pinned and landed; keep one");
        if (!given.landing_speed)
            return refuse(" is landed, so it needs a landing_speed; give it one");
        if (given.orbit || given.position || given.velocity)
            return refuse(fmt::format(" is both landed and has {}; keep one",
                                      given.orbit      ? "an orbit"
                                      : given.position ? "a position"
                                                       : "a velocity"));
        if (!host || std::isnan(system_.bodies[*host].mass)) return;
        const Body& planet = system_.bodies[*host];
        if (!planet.can_be_landed_on())
            return refuse(
                fmt::format(" cannot stand on {}; choose a planet or moon with a mass and a radius",
                            label(*host)));
        Body& ship = system_.bodies[index];
        ship.perch = {planet.name, direction_at(given.landed->at.x, given.landed->at.y)};
        ship.state =
            planet.state +
            planet.from_own_frame({ship.perch->direction * planet.radius, Vec3(0)}, system_.time);
    }

    void check_positions() {
        std::map<std::tuple<double, double, double>, std::size_t> taken;
        const bool all_else_is_right = conflicts_.empty();
        for (std::size_t i = 0; i < system_.bodies.size(); ++i) {
            const auto& [p, velocity] = system_.bodies[i].state;
            const char* key = settings_.bodies[i].orbit ? "orbit" : "position";
            if (all_else_is_right && std::isinf(length_squared(p) + length_squared(velocity))) {
                complain(i, {key}, "this orbit's numbers overflow; choose a less extreme size");
            }
            if (!is_finite(p) || system_.bodies[i].perch) continue;
            const auto [first, free] = taken.emplace(std::tuple(p.x, p.y, p.z), i);
            if (free) continue;
            complain(i, {key},
                     fmt::format("{} is at the same position as {}; give one of them another "
                                 "position or orbit",
                                 label(i), label(first->second)));
        }
    }

    void add_belt(std::size_t index) {
        const BeltSettings& given = settings_.belts[index];
        const auto path = [&](const char* key) {
            return KeyPath{"belt", std::to_string(index), key};
        };
        const Center center = look_up(given.around, path("around"));
        const double gm = center.empty() ? NAN : center_gm(system_, center);
        if (gm == 0) {
            conflicts_.push_back(
                {path("around"),
                 fmt::format("{} has no gravity to orbit by; choose a body with mass",
                             label(center))});
        }
        if (given.outer_radius > 0 && given.outer_radius < given.inner_radius) {
            conflicts_.push_back(
                {path("outer_radius"),
                 fmt::format("outer_radius is {}; choose at least the inner_radius, {}",
                             given.outer_radius, given.inner_radius)});
        }
        std::int64_t particles = given.motion == BeltMotion::particles ? given.count : 0;
        for (const Belt& earlier : system_.belts) {
            if (particles > 0 && earlier.settings.motion == BeltMotion::particles)
                particles += earlier.settings.count;
        }
        if (particles > max_rocks) {
            conflicts_.push_back(
                {path("count"),
                 fmt::format("the belts have over {} particles together; lower a count, "
                             "or put a belt on rails",
                             max_rocks)});
        }
        system_.belts.push_back({given, center, gm});
        if (given.name.empty())
            system_.belts.back().settings.name = fmt::format("Belt {}", index + 1);
    }

    void add_swarms() {
        std::int64_t grains = 0;
        for (std::size_t i = 0; i < settings_.swarms.size(); ++i) {
            SwarmSettings given = settings_.swarms[i];
            const KeyPath path{"swarm", std::to_string(i)};
            const auto host = look_up(given.around, extended(path, "around"));
            grains += given.grains ? std::ssize(*given.grains) : given.count;
            if (grains > max_grains)
                return conflicts_.push_back(
                    {extended(path, "count"),
                     fmt::format("the swarms have over {} grains together; lower a count",
                                 max_grains)});
            if (!host || !is_finite(system_.bodies[*host].state) ||
                std::isnan(system_.bodies[*host].gm + given.mass.value_or(0) +
                           given.radius.value_or(0) + given.inner_radius.value_or(0)))
                continue;
            if (given.name.empty()) given.name = fmt::format("Swarm {}", i + 1);
            std::vector<Conflict> found;
            system_.swarms.push_back(make_swarm(std::move(given), system_.bodies[*host],
                                                system_.gravitational_constant, found));
            for (Conflict& conflict : found) {
                conflict.path.insert(conflict.path.begin(), path.begin(), path.end());
                conflicts_.push_back(std::move(conflict));
            }
        }
        if (!system_.swarms.empty() && !settings_.step && conflicts_.empty() &&
            std::ranges::all_of(system_.bodies,
                                [](const Body& body) { return is_finite(body.state); }))
            system_.step = step_for_swarms(system_);
    }

    void add_maneuver(std::size_t index) {
        const ManeuverSettings& given = settings_.maneuvers[index];
        const auto path = [&](const char* key) {
            return KeyPath{"maneuver", std::to_string(index), key};
        };
        const auto refuse = [&](const char* key, std::string message) {
            conflicts_.push_back({path(key), std::move(message)});
        };
        if (const auto ship = look_up(given.ship, path("ship"))) {
            if (system_.bodies[*ship].kind != BodyKind::ship)
                refuse("ship",
                       fmt::format("{} is no ship, so it cannot maneuver; give it kind = \"ship\"",
                                   label(*ship)));
            if (system_.bodies[*ship].pinned)
                refuse("ship", fmt::format("{} is pinned, so it cannot maneuver", label(*ship)));
        }
        const auto reference =
            given.relative_to ? look_up(*given.relative_to, path("relative_to")) : std::nullopt;
        if (reference && system_.bodies[*reference].mass == 0)
            refuse("relative_to",
                   fmt::format("{} has no mass; choose a body that has", label(*reference)));
        const auto* number = std::get_if<double>(&given.delta_v);
        if ((number != nullptr) != (given.kind == ManeuverKind::scalar) &&
            (number == nullptr || !std::isnan(*number)))
            refuse("delta_v", number != nullptr
                                  ? "this kind of maneuver takes three numbers, as [x, y, z]"
                                  : "a scalar maneuver takes one number; for three, give kind = "
                                    "\"vector\" or \"set\"");
        if (const auto* at = std::get_if<double>(&given.at)) {
            const auto [last, is_first] = last_nodes_.emplace(given.ship, system_.time);
            if (*at < last->second)
                refuse(
                    "at",
                    fmt::format("the time {} is past, since {} at {}; choose a later one{}", *at,
                                is_first ? "the clock starts" : "this ship's maneuver before it is",
                                last->second, is_first ? "" : ", or list them in order"));
            last->second = std::max(last->second, *at);
        }
        system_.maneuvers.push_back({given, index});
    }

    /// What the Wisdom-Holman map cannot do at all; run_advice.h has what it does badly.
    void check_center() {
        const auto center = std::ranges::max_element(system_.bodies, {}, &Body::gm);
        const bool other_pinned = std::ranges::any_of(
            system_.bodies, [&](const Body& body) { return body.pinned && &body != &*center; });
        if (center == system_.bodies.end() || !(center->gm == 0 || other_pinned)) return;
        conflicts_.push_back(
            {{"system", "integrator"},
             fmt::format(
                 "wisdom-holman does not suit this system: {}; choose leapfrog or adaptive",
                 other_pinned ? "only the heaviest body may be pinned" : "no body has gravity")});
    }

    const SystemSettings& settings_;
    std::vector<Conflict>& conflicts_;
    System system_;
    std::unordered_map<std::string, std::size_t> by_name_;
    std::map<std::string, double> last_nodes_;  ///< For each ship, of those that are times.
};

}  // namespace

System build_system(const SystemSettings& settings, std::vector<Conflict>& conflicts) {
    return SystemBuilder(settings, conflicts).build();
}

System build_system(const SystemSettings& settings) {
    std::vector<Conflict> conflicts;
    System system = build_system(settings, conflicts);
    if (!conflicts.empty()) throw InputError(conflicts.front().message);
    return system;
}

std::size_t find_body(const System& system, std::string_view name) {
    const auto found = std::ranges::find(system.bodies, name, &Body::name);
    if (found != system.bodies.end())
        return static_cast<std::size_t>(found - system.bodies.begin());
    throw InputError(no_such_body(name, system));
}

Vec3 pole_of(const System& system, std::optional<std::size_t> body) {
    return body ? system.bodies[*body].spin.axes(system.time)[2] : Vec3(0, 0, 1);
}

std::vector<State> states_of(const System& system) {
    std::vector<State> states;
    states.reserve(system.bodies.size());
    for (const Body& body : system.bodies) states.push_back(body.state);
    return states;
}

std::size_t grain_count(const System& system) {
    std::size_t count = 0;
    for (const Swarm& swarm : system.swarms) count += swarm.grains->size();
    return count;
}

glm::dmat3 Spin::axes(double time) const {
    const auto about_z = [](double degrees) {
        const auto [sin, cos] = portable::sin_cos_degrees(degrees);
        return glm::dmat3(cos, sin, 0, -sin, cos, 0, 0, 0, 1);
    };
    const auto [sin, cos] = portable::sin_cos_degrees(tilt);
    const glm::dmat3 lean_toward_x(cos, 0, -sin, 0, 1, 0, sin, 0, cos);
    // The swing of the pole must add nothing to the turning about it.
    const double swung = precession_period == 0 ? 0 : 360 * time / precession_period;
    return about_z(tilt_direction - swung) * lean_toward_x *
           about_z(turned(time) + angle - tilt_direction + swung * cos);
}

Vec3 Spin::angular_velocity(double time) const {
    const double turning = period == 0 ? 0 : 2 * pi / period;
    const double swinging = precession_period == 0 ? 0 : 2 * pi / precession_period;
    const Vec3 now = axes(time)[2];
    return now * (turning + swinging * now.z) - Vec3(0, 0, swinging);
}

State Body::to_own_frame(const State& relative, double time) const {
    const glm::dmat3 axes = spin.axes(time);
    return {relative.position * axes,
            (relative.velocity - cross(spin.angular_velocity(time), relative.position)) * axes};
}

State Body::from_own_frame(const State& own, double time) const {
    const glm::dmat3 axes = spin.axes(time);
    const Vec3 position = axes * own.position;
    return {position, axes * own.velocity + cross(spin.angular_velocity(time), position)};
}

}  // namespace nebula
