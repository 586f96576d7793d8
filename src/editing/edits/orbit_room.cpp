#include "editing/edits/orbit_room.h"

#include <algorithm>

#include <fmt/core.h>

#include "editing/edits/written_units.h"
#include "simulation/model/family.h"

namespace nebula {
namespace {

/// Moons on circles stay out to about half of the Hill radius. Ours is at a quarter.
constexpr double usable_hill_share = 0.3;

/// Neighbors are kept this many of their mutual Hill radii apart; two alone need 3.5.
constexpr double hill_spacing = 8;

/// However light they are, this many times as far out. A real system has room to spare, and its
/// moons go around so often that closer ones would upset each other in the end.
constexpr double real_spacing = 1.7;
constexpr double game_spacing = 1.25;

/// Planets of twin stars need 2.4 times their separation, and up to 4 if that varies.
constexpr double pair_spacing = 4;

/// The share of its speed by which an orbit may be off, for an eccentricity of twice that.
constexpr double tolerated_kick = 0.04;

double mass_with_guests(const System& system, const Family& family, std::size_t body) {
    double mass = system.bodies[body].mass;
    for (const std::size_t guest : family.guests(body))
        mass += mass_with_guests(system, family, guest);
    return mass;
}

}  // namespace

OrbitRoom::OrbitRoom(const Revision& revision, const Names& around)
    : units_(revision.system().units) {
    const System& system = revision.system();
    const Family family(revision.settings(), system);
    const Center members = find_center(system, around);
    const std::size_t host = *std::ranges::min_element(
        members, [&](std::size_t a, std::size_t b) { return outweighs(system, a, b); });
    center_ = system.bodies[host];
    center_.mass = center_mass(system, members);
    center_.gm = center_gm(system, members);
    center_.state = center_state(system, members);
    reach_ = center_.radius;
    if (center_.kind == BodyKind::black_hole) {
        reach_ *= std::max(revision.settings().bodies[host].disk_radius, 3.0);
    } else if (const auto file = revision.planet_file(host)) {
        if (const auto& rings = revision.file(*file).planet().rings) reach_ *= rings->outer_radius;
    }
    if (system.integrator != Method::adaptive) shortest_period_ = 200 * system.step;

    const Osculations orbits =
        family.orbits(system, states_of(system), std::vector<bool>(family.size(), true));
    for (const std::size_t guest : family.guests(host)) {
        const Body& body = system.bodies[guest];
        const double apart = distance(body.state.position, system.bodies[host].state.position);
        Neighbor neighbor{body.name,   apart,
                          apart,       mass_with_guests(system, family, guest),
                          body.radius, includes(members, guest)};
        if (const auto& orbit = orbits[guest]) {
            // What only passes through is not made room for.
            if (!orbit->elements.is_bound() && !neighbor.is_member) continue;
            neighbor.nearest = orbit->elements.periapsis();
            if (orbit->elements.is_bound()) neighbor.farthest = orbit->elements.apoapsis();
        }
        neighbors_.push_back(neighbor);
    }
    // Among equals, one may go around another, and none keeps to its conic.
    for (const std::size_t member : members) {
        const Body& body = system.bodies[member];
        const double apart = distance(body.state.position, center_.state.position);
        if (members.size() > 2)
            neighbors_.push_back({body.name, 0, 1.5 * apart, 0, body.radius, true});
    }
    for (const Belt& belt : system.belts) {
        const BeltSettings& rocks = belt.settings;
        if (includes(belt.around, host))
            neighbors_.push_back({rocks.name, rocks.inner_radius, rocks.outer_radius});
    }

    const auto above = family.host(host);
    if (!above) return;
    above_ = system.bodies[*above].name;
    if (const auto& orbit = orbits[host]) {
        farthest_ =
            usable_hill_share * hill_radius(orbit->elements.periapsis(), center_.gm, orbit->mu);
        own_speed_ = std::sqrt(orbit->mu / length(orbit->state.position));
    } else {
        // A pinned body does not fall with its moons, so they feel all of the other's pull.
        farthest_ = distance(center_.state.position, system.bodies[*above].state.position) *
                    std::sqrt(1e-4 * center_.gm / system.bodies[*above].gm);
    }
}

std::size_t OrbitRoom::guests() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        neighbors_, [](const Neighbor& other) { return other.mass > 0 && !other.is_member; }));
}

void OrbitRoom::add_zones(const Neighbor& neighbor, const BodySize& size, double least_spacing,
                          std::vector<Zone>& zones) const {
    const auto spacing = [&](double mass) {
        return 1 + hill_spacing * hill_radius(1, mass, center_.mass);
    };
    const double gap = 3 * (neighbor.radius + size.radius);
    if (neighbor.is_member)
        return zones.push_back(
            {0, neighbor.farthest * std::max(pair_spacing, spacing(size.mass)) + gap,
             "so near to the bodies that it circles, it is likely to be thrown out"});
    const double ratio = std::max(least_spacing, spacing(size.mass + neighbor.mass));
    zones.push_back({std::min(neighbor.nearest / ratio, neighbor.nearest - gap),
                     std::max(neighbor.farthest * ratio, neighbor.farthest + gap),
                     fmt::format("so near to the orbit of {}, it may not last", neighbor.name)});
    // Of two that go around one center, the inner swings it about at a speed that may matter to
    // the outer. That speed is the inner one's own, times its share of the mass.
    const auto too_wide = [&](double inner_mass) {
        return std::pow(tolerated_kick * (center_.mass + inner_mass) / inner_mass, 2);
    };
    if (neighbor.mass > 0 && !center_.pinned)
        zones.push_back(
            {neighbor.nearest * std::max(too_wide(neighbor.mass), 1.0), HUGE_VAL,
             fmt::format("out there it would circle both {} and {}", center_.name, neighbor.name)});
    if (size.mass > 0)
        zones.push_back(
            {0, std::min(neighbor.farthest / too_wide(size.mass), neighbor.nearest),
             fmt::format("it is heavy enough to upset the orbit of {}", neighbor.name)});
}

std::vector<OrbitRoom::Zone> OrbitRoom::zones(const BodySize& size, double least_spacing) const {
    const std::string& name = center_.name;
    std::vector<Zone> found{
        {farthest_, HUGE_VAL,
         fmt::format("beyond {}, {} is likely to pull it away",
                     format_quantity(farthest_, Dimension::length, units_), above_)},
        {0, std::max(1.3 * (center_.radius + size.radius), 1.1 * reach_),
         fmt::format("it would graze {}", name)}};
    if (size.mass > 0) {
        const double share = size.mass / (center_.mass + size.mass);
        const double gm = center_.gm / (1 - share);
        found.push_back({0,
                         std::max(roche_limit(size.radius, size.mass, center_.mass),
                                  roche_limit(center_.radius, 1, share)),
                         fmt::format("so near to {}, tides would tear a real body apart", name)});
        found.push_back({0, gm * std::pow(share / (tolerated_kick * own_speed_), 2),
                         fmt::format("it is heavy enough to upset the orbit of {}", name)});
        found.push_back({0, semi_major_axis_for_period(shortest_period_, gm),
                         "the system's step is too coarse for so quick an orbit"});
    }
    for (const Neighbor& neighbor : neighbors_) add_zones(neighbor, size, least_spacing, found);
    return found;
}

std::optional<double> OrbitRoom::find(const BodySize& size, double wanted) const {
    const std::vector<Zone> taken = zones(size, units_ == Units::si ? real_spacing : game_spacing);
    // Rounding to three digits moves a number by half a percent at most.
    std::vector<double> candidates{wanted};
    for (const Zone& zone : taken)
        candidates.insert(candidates.end(), {zone.low / 1.006, zone.high * 1.006});
    std::erase_if(candidates, [](double distance) { return !(distance > 0 && distance < 1e50); });
    std::ranges::sort(candidates, {}, [&](double distance) {
        return std::pair(distance < wanted, std::abs(distance - wanted));
    });
    for (const double candidate : candidates) {
        const double distance =
            round_in_unit(candidate, Dimension::length,
                          unit_in(format_quantity(candidate, Dimension::length, units_)), 3);
        if (std::ranges::none_of(taken, [&](const Zone& zone) {
                return distance >= zone.low && distance <= zone.high;
            }))
            return distance;
    }
    return std::nullopt;
}

std::string OrbitRoom::objection(const BodySize& size, double distance) const {
    // Real planets often are closer than we would put them.
    for (const Zone& zone : zones(size, 1)) {
        if (distance >= zone.low && distance <= zone.high) return zone.reason;
    }
    return "";
}

}  // namespace nebula
