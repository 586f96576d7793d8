#include "simulation/analysis/crossing_search.h"

#include "orbit/crossing.h"

namespace nebula {
namespace {

/// Of one host's guests, only so many of the heaviest are tried as the leaders of Trojans.
constexpr std::size_t most_leaders = 32;

struct Lane {
    Ellipse ellipse;
    double reach = 0;  ///< Its radius, and its Hill radius with an equal.
    std::size_t body = 0;
};

/// Trojans share a planet's orbit, and keep apart on it.
class SharedOrbits {
public:
    SharedOrbits(const System& system, const Osculations& orbits, std::size_t host,
                 std::vector<std::size_t> guests)
        : orbits_(orbits) {
        std::erase_if(guests, [&](std::size_t guest) {
            return !orbits[guest] || system.bodies[guest].mass == 0;
        });
        std::ranges::sort(guests,
                          [&](std::size_t a, std::size_t b) { return outweighs(system, a, b); });
        for (const std::size_t leader :
             std::span(guests).first(std::min(guests.size(), most_leaders))) {
            const double axis = axis_of(leader);
            leaders_.emplace_back(axis, hill_radius(std::abs(axis), system.bodies[leader].mass,
                                                    system.bodies[host].mass));
        }
    }

    bool holds(std::size_t first, std::size_t second, double hill) const {
        const double a = axis_of(first);
        const double b = axis_of(second);
        const auto leads_both = [&](const std::pair<double, double>& leader) {
            return std::max(std::abs(a - leader.first), std::abs(b - leader.first)) <
                   std::max(hill, leader.second);
        };
        return (std::abs(a - b) < hill || std::ranges::any_of(leaders_, leads_both)) &&
               dot(pole_of(first), pole_of(second)) > 0;
    }

private:
    double axis_of(std::size_t body) const { return orbits_[body]->elements.semi_major_axis(); }
    Vec3 pole_of(std::size_t body) const {
        return cross(orbits_[body]->state.position, orbits_[body]->state.velocity);
    }

    const Osculations& orbits_;
    std::vector<std::pair<double, double>>
        leaders_;  ///< Each one's semi-major axis and Hill radius.
};

}  // namespace

bool is_light(const System& system, const Family& family, std::size_t body) {
    return system.bodies[body].mass < 0.1 * system.bodies[*family.host(body)].mass;
}

std::vector<Crossing> CrossingSearch::run(const System& system, const Osculations& orbits,
                                          const Progress& progress) {
    std::vector<Crossing> found;
    for (std::size_t host = 0; host < family_.size(); ++host) {
        if (family_.guests(host).size() < 2) continue;
        const double host_mass = system.bodies[host].mass;
        std::vector<Lane> lanes;
        for (const std::size_t guest : family_.guests(host)) {
            const Body& body = system.bodies[guest];
            if (!orbits[guest] || !orbits[guest]->elements.is_bound() ||
                !is_light(system, family_, guest) || body.kind == BodyKind::ship || body.rogue)
                continue;
            const Elements& conic = orbits[guest]->elements;
            lanes.push_back(
                {Ellipse(conic),
                 body.radius + hill_radius(conic.semi_major_axis(), 2 * body.mass, host_mass),
                 guest});
        }
        std::ranges::sort(
            lanes, [&](const Lane& a, const Lane& b) { return outweighs(system, a.body, b.body); });
        const auto massive = static_cast<std::size_t>(std::ranges::count_if(
            lanes, [&](const Lane& lane) { return system.bodies[lane.body].mass > 0; }));
        const SharedOrbits shared(system, orbits, host, family_.guests(host));

        for (std::size_t rank = 1; rank < lanes.size(); ++rank) {
            const Lane& lane = lanes[rank];
            const Body& body = system.bodies[lane.body];
            if (rank % 256 == 0) progress.report(0);
            for (const Lane& heavier :
                 std::span(lanes).first(crossed_[lane.body] ? 0 : std::min(rank, massive))) {
                work_ += 10;
                if (!lane.ellipse.may_cross(heavier.ellipse, heavier.reach + body.radius)) continue;
                work_ += 100;
                const Body& other = system.bodies[heavier.body];
                const double hill = hill_radius(orbits[heavier.body]->elements.semi_major_axis(),
                                                body.mass + other.mass, host_mass);
                if (shared.holds(lane.body, heavier.body, hill)) continue;
                work_ += 5000;
                if (!lane.ellipse.crosses(heavier.ellipse, hill + body.radius + other.radius))
                    continue;
                found.push_back({lane.body, heavier.body});
                crossed_[lane.body] = true;
                break;
            }
        }
    }
    return found;
}

}  // namespace nebula
