#include "editing/edits/body_proposal.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/names.h"
#include "core/text.h"
#include "editing/edits/look_edits.h"
#include "editing/edits/orbit_room.h"
#include "editing/edits/setting_edits.h"
#include "prediction/orbit_sizes.h"
#include "simulation/model/osculation.h"

namespace nebula {
namespace {

/// With the distance that it would have if nothing were in the way.
struct Wish {
    BodySize size;
    double distance = 0;
};

/// Denser with size, from an icy moon to the Earth.
BodySize rocky_body(double mass) {
    const double earths = mass / real_earth().mass;
    const double density = std::max(5500 * std::pow(earths, 0.11), 2000.0);
    return {std::cbrt(mass / (4 * pi / 3 * density)), mass};
}

/// `share` makes a planet or moon lighter than usual.
Wish real_wish(const NewBody& body, const Body& center, double share) {
    const double suns = center.mass / real_sun().mass;
    if (body.kind == BodyKind::black_hole) return {{0, 5 * real_sun().mass}, si::au};
    if (body.kind == BodyKind::star) {
        // On the main sequence, and as far out as the second star of Kepler-16.
        const double own = std::clamp(suns / 2, 0.1, 1.0);
        return {{real_sun().radius * std::pow(own, 0.85), own * real_sun().mass}, 0.2 * si::au};
    }
    if (center.kind == BodyKind::planet) {
        const double mass = std::min(center.mass / 81, 0.025 * real_earth().mass) * share;
        const double radius = center.radius > 0 ? center.radius : rocky_body(center.mass).radius;
        return {rocky_body(mass), radius * (body.kind == BodyKind::ship ? 1.5 : 60)};
    }
    // Where a star of that mass is about as bright as the Sun is here.
    const double distance = si::au * std::pow(std::min(suns, 4.0), 1.75);
    const double most = share * center.mass / 100;
    if (body.look == "gas-giant" && most > 0.1 * real_jupiter().mass)
        return {{real_jupiter().radius, std::min(real_jupiter().mass, most)}, 5 * distance};
    const double earths = body.look == "asteroid" ? 1e-5 : body.look == "moon" ? 0.012 : 1;
    return {rocky_body(std::min(earths * share * real_earth().mass, most)), distance};
}

/// A game has no true sizes, so all is in proportion to the center. Planets are dense and far out,
/// which gives them room for moons.
Wish game_wish(const NewBody& body, const Body& center, double system_size, double share) {
    const double radius = center.radius > 1e-6 * system_size ? center.radius : system_size / 50;
    if (body.kind == BodyKind::black_hole) return {{radius / 7, center.mass / 2}, 10 * radius};
    if (body.kind == BodyKind::star) return {{0.7 * radius, center.mass / 2}, 8 * radius};
    const double scale = radius * std::cbrt(share);
    if (center.kind == BodyKind::planet)
        return {{scale / 6, share * center.mass / 250},
                radius * (body.kind == BodyKind::ship ? 1.5 : 12)};
    return {{scale / (body.look == "gas-giant" ? 6 : 12.5), share * center.mass / 1000},
            50 * radius};
}

std::string unit_for_mass(double mass) {
    return mass > 0.05 * real_sun().mass       ? "sun"
           : mass > 0.09 * real_jupiter().mass ? "jupiter"
           : mass > 0.001 * real_earth().mass  ? "earth"
                                               : "kg";
}

void take_size(NewBody& body, const BodySize& size, const System& system) {
    const bool real = system.units == Units::si;
    const std::string mass_unit = real ? unit_for_mass(size.mass) : "";
    const std::string length_unit = !real                                    ? ""
                                    : size.radius == 0 || size.radius > 1000 ? "km"
                                                                             : "m";
    body.mass = round_in_unit(size.mass, Dimension::mass, mass_unit, 2);
    const double light = system.speed_of_light;
    body.radius = round_in_unit(
        size.radius > 0 ? size.radius
                        : 2 * system.gravitational_constant * body.mass / (light * light),
        Dimension::length, length_unit, real ? 3 : 2);
    body.units = {{"mass", {mass_unit}}, {"radius", {length_unit}}};
}

BodySize size_for_orbit(const NewBody& body) {
    return body.kind == BodyKind::ship ? BodySize{} : BodySize{body.radius, body.mass};
}

/// Twin stars come before either of them, unless one has planets of its own.
std::vector<Center> middles(const System& system) {
    const Osculations orbits = osculating_orbits(system);
    const auto rank = [&](const Center& center) {
        const bool shines = std::ranges::any_of(
            center, [&](std::size_t body) { return system.bodies[body].kind == BodyKind::star; });
        const auto planets = std::ranges::count_if(orbits, [&](const auto& orbit) {
            return orbit && std::ranges::is_permutation(orbit->center, center) &&
                   system.bodies[orbit->travelers.front()].kind == BodyKind::planet;
        });
        return std::tuple(shines, planets > 0, center_mass(system, center));
    };
    std::vector<Center> centers = centers_of_mass(system);
    for (std::size_t i = 0; i < system.bodies.size(); ++i) {
        if (system.bodies[i].gm > 0 && (!orbits[i] || system.bodies[i].kind == BodyKind::star))
            centers.push_back({i});
    }
    if (const Center tangle = find_tangle(system); !tangle.empty()) centers = {tangle};
    std::erase_if(centers, [&](const Center& center) { return center_gm(system, center) == 0; });
    std::ranges::stable_sort(centers, std::greater(), rank);
    return centers;
}

}  // namespace

NewBody suggest_body(const Revision& revision, std::int64_t seed) {
    Random random(static_cast<std::uint64_t>(seed), 0);
    NewBody body{.name = free_name(revision, make_name(random)), .seed = seed};
    body.around = suggest_center(revision, body);
    body.look = suggest_look(revision, body);
    propose(body, revision);
    return body;
}

Names suggest_center(const Revision& revision, const NewBody& body) {
    std::vector<Names> choices;
    if (!body.around.empty()) choices.push_back(body.around);
    std::vector<Center> centers = middles(revision.system());
    // In a cluster of stars, one of the first few will do as well as any.
    centers.resize(std::min<std::size_t>(centers.size(), 8));
    for (const Center& center : centers) choices.push_back(names_of(revision.system(), center));
    NewBody trial = body;
    for (const Names& choice : choices) {
        trial.around = choice;
        propose(trial, revision);
        if (trial.distance) return choice;
    }
    return choices.empty() ? Names{} : choices.front();
}

std::string suggest_look(const Revision& revision, const NewBody& body) {
    if (body.kind == BodyKind::star) return "star";
    const bool is_moon =
        !body.around.empty() && OrbitRoom(revision, body.around).center().kind == BodyKind::planet;
    return is_moon ? "moon" : look_names().front();
}

void propose(NewBody& body, const Revision& revision) {
    const System& system = revision.system();
    const auto wish = [&](const Body& center, double share) {
        return system.units == Units::si ? real_wish(body, center, share)
                                         : game_wish(body, center, size_of(system), share);
    };
    body.distance.reset();
    if (body.around.empty()) {
        const Body& heaviest = *std::ranges::max_element(system.bodies, {}, &Body::mass);
        take_size(body, wish(heaviest, 1).size, system);
        body.state = {system.bodies.front().state.position +
                      Vec3(2 * size_of(system) + 2 * body.radius, 0, 0)};
        return;
    }
    const OrbitRoom room(revision, body.around);
    // Each further moon is half as wide, which leaves room for the next. So is each further try.
    const int first = room.center().kind == BodyKind::planet
                          ? static_cast<int>(std::min<std::size_t>(room.guests(), 4))
                          : 0;
    for (const int halvings : {0, 1, 2, 3, 0}) {
        const auto [size, distance] = wish(room.center(), std::pow(8.0, -first - halvings));
        take_size(body, size, system);
        body.distance = room.find(size_for_orbit(body), distance);
        if (body.distance) break;
    }
    if (!body.distance) return;
    body.units["distance"] = {
        unit_in(format_quantity(*body.distance, Dimension::length, system.units))};
    const Center center = find_center(system, body.around);
    const double gm = size_for_orbit(body).mass * system.gravitational_constant;
    body.state = center_state(system, center) +
                 State{{*body.distance, 0, 0},
                       {0, std::sqrt(orbit_mu(system, center, gm) / *body.distance), 0}};
}

std::string orbit_caution(const NewBody& body, const Revision& revision) {
    if (body.around.empty() || !body.distance) return "";
    std::string objection =
        OrbitRoom(revision, body.around).objection(size_for_orbit(body), *body.distance);
    const std::optional<std::size_t> freed = body_to_unpin(revision, body);
    if (!objection.empty() || !freed) return objection;
    return fmt::format("{} will no longer be pinned, so that the two can circle each other",
                       revision.system().bodies[*freed].name);
}

}  // namespace nebula
