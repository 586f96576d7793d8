// Changing a system's bodies, and steering its ships.
#include <fmt/core.h>

#include "api/running_system.h"
#include "core/text.h"
#include "simulation/run/touchdown.h"

namespace nebula::api {
namespace {

ManeuverFrame frame_of(const char* name, nebula_frame frame) {
    return static_cast<ManeuverFrame>(
        whole_between(name, frame, NEBULA_FRAME_WORLD, NEBULA_FRAME_SURFACE));
}

ManeuverSettings settings_of(const nebula_maneuver& maneuver) {
    ManeuverSettings settings{
        .ship = given_text(maneuver.ship, "the maneuver's ship"),
        .at = maneuver.time,
        .orbits = maneuver.orbits,
        .kind = static_cast<ManeuverKind>(whole_between("the maneuver's kind", maneuver.kind,
                                                        NEBULA_BURN_SCALAR, NEBULA_BURN_SET)),
        .delta_v = maneuver.delta_v[0],
        .frame = frame_of("the maneuver's frame", maneuver.frame)};
    if (whole_between("the maneuver's at", maneuver.at, NEBULA_AT_TIME, NEBULA_AT_PERIAPSIS) !=
        NEBULA_AT_TIME)
        settings.at = maneuver.at == NEBULA_AT_APOAPSIS ? "apoapsis" : "periapsis";
    if (settings.kind != ManeuverKind::scalar)
        settings.delta_v = given_vector(maneuver.delta_v, "the maneuver's delta_v");
    if (maneuver.relative_to != nullptr) settings.relative_to = maneuver.relative_to;
    if (maneuver.acceleration != 0) settings.acceleration = maneuver.acceleration;
    return settings;
}

nebula_maneuver maneuver_of(const ManeuverSettings& settings, const nebula_system& system) {
    const auto* apsis = std::get_if<std::string>(&settings.at);
    nebula_maneuver maneuver{
        .ship = system.kept(settings.ship),
        .at = apsis == nullptr       ? NEBULA_AT_TIME
              : *apsis == "apoapsis" ? NEBULA_AT_APOAPSIS
                                     : NEBULA_AT_PERIAPSIS,
        .time = apsis == nullptr ? std::get<double>(settings.at) : 0,
        .orbits = static_cast<int>(settings.orbits),
        .kind = static_cast<nebula_maneuver_kind>(settings.kind),
        .frame = static_cast<nebula_frame>(settings.frame),
        .relative_to = settings.relative_to ? system.kept(*settings.relative_to) : nullptr,
        .acceleration = settings.acceleration.value_or(0)};
    const auto* scalar = std::get_if<double>(&settings.delta_v);
    store(scalar != nullptr ? Vec3(*scalar, 0, 0) : std::get<Vec3>(settings.delta_v),
          maneuver.delta_v);
    return maneuver;
}

/// `change(game)` is to the body `index`, if there is one.
template <class Change>
nebula_status changed(nebula_system* system, std::optional<std::size_t> index, nebula_call* call,
                      const Change& change) {
    return guarded(call, [&] {
        given(system, "the system");
        if (index) system->body(*index);
        change(system->game);
        system->note_change();
    });
}

}  // namespace
}  // namespace nebula::api

using namespace nebula;
using namespace nebula::api;

nebula_status nebula_system_add_body(nebula_system* system, const char* name,
                                     const char* const* settings, const nebula_planet* planet,
                                     size_t* index, nebula_call* call) {
    return changed(system, {}, call, [&](Game& game) {
        std::size_t& number = given(index, "index") = NEBULA_NO_BODY;
        number = game.add_body(given_text(name, "the name"), assignments_of(settings),
                               planet != nullptr ? &planet->planet->settings() : nullptr,
                               planet != nullptr ? planet->radius : 0);
    });
}

nebula_status nebula_system_set_body(nebula_system* system, size_t index,
                                     const char* const* settings, nebula_call* call) {
    return changed(system, index, call,
                   [&](Game& game) { game.set_body(index, assignments_of(settings)); });
}

nebula_status nebula_system_move_body(nebula_system* system, size_t index, const double position[3],
                                      const double velocity[3], nebula_call* call) {
    return changed(system, index, call, [&](Game& game) {
        game.move_body(index, {given_vector(position, "the position"),
                               given_vector(velocity, "the velocity")});
    });
}

nebula_status nebula_system_remove_body(nebula_system* system, size_t index, nebula_call* call) {
    return changed(system, index, call, [&](Game& game) { game.remove_body(index); });
}

nebula_status nebula_system_add_maneuver(nebula_system* system, const nebula_maneuver* maneuver,
                                         nebula_call* call) {
    return changed(system, {}, call, [&](Game& game) {
        game.add_maneuver(settings_of(given(maneuver, "the maneuver")));
    });
}

nebula_status nebula_system_maneuver(const nebula_system* system, size_t ship, size_t place,
                                     nebula_planned* planned, nebula_call* call) {
    return guarded(call, [&] {
        const Body& body = given(system, "the system").body(ship);
        const std::span<const Maneuver> plan = system->simulation().plan_of(ship);
        if (place >= plan.size())
            throw InputError(fmt::format("there is no maneuver {}; {} has {}, numbered from 0",
                                         place, quote(body.name), plan.size()));
        given(planned, "planned") = {plan[place].number + 1,
                                     maneuver_of(plan[place].settings, *system)};
    });
}

nebula_status nebula_system_cancel_maneuver(nebula_system* system, uint64_t id, nebula_call* call) {
    return changed(system, {}, call, [&](Game& game) {
        if (!game.simulation().cancel_maneuver(static_cast<std::size_t>(id - 1)))
            throw InputError(fmt::format(
                "no plan has a maneuver with the id {}; it may have been made already", id));
    });
}

nebula_status nebula_system_set_throttle(nebula_system* system, size_t ship,
                                         const double acceleration[3], nebula_frame frame,
                                         nebula_call* call) {
    return changed(system, ship, call, [&](Game& game) {
        game.set_throttle(ship, given_vector(acceleration, "the acceleration"),
                          frame_of("the frame", frame));
    });
}

nebula_status nebula_system_turn_ship(nebula_system* system, size_t ship, const double rotation[4],
                                      nebula_call* call) {
    return changed(system, ship, call, [&](Game& game) {
        const Vec3 axis = given_vector(rotation, "the rotation");
        const glm::dquat turn(rotation[3], axis);
        if (!(std::abs(length(turn) - 1) < 0.01))
            throw InputError(fmt::format(
                "the rotation's length is {}; choose a quaternion of length 1", length(turn)));
        game.simulation().turn_ship(ship, orientation_of(glm::mat3_cast(normalize(turn))));
    });
}

nebula_status nebula_system_ship(const nebula_system* system, size_t index, nebula_ship* ship,
                                 nebula_call* call) {
    return guarded(call, [&] {
        const Body& own = given(system, "the system").body(index);
        const Simulation& run = system->simulation();
        if (!run.is_alive(index)) throw InputError(quote(own.name) + " is gone");
        if (own.kind != BodyKind::ship) throw InputError(quote(own.name) + " is no ship");
        const auto host = run.landed_on(index);
        const auto primary = host ? host : run.reference_for(index, {});
        given(ship, "ship") = {.primary = primary.value_or(NEBULA_NO_BODY),
                               .landed = host ? 1 : 0,
                               .throttle_frame = static_cast<nebula_frame>(own.throttle_frame),
                               .delta_v_left = run.budget_left(index).value_or(HUGE_VAL),
                               .maneuver_count = run.plan_of(index).size()};
        store(own.throttle, ship->throttle);
        store_rotation(glm::quat_cast(frame_axes(ManeuverFrame::ship, {}, own.orientation)),
                       ship->rotation);
        if (!primary) return;
        const Body& planet = run.system().bodies[*primary];
        const auto [position, velocity] =
            planet.to_own_frame(run.state(index) - run.state(*primary), run.time());
        store(position, ship->local_position);
        if (host) return;
        store(velocity, ship->local_velocity);
        ship->altitude = (own.landing_speed && is_near_ground(planet, position)
                              ? height_over_surface(planet, position)
                              : length(position) - planet.radius) -
                         own.radius;
    });
}
