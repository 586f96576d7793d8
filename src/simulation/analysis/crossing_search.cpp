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
    double nearest = 0;
    double farthest = 0;
};

/// Finds, among very many lanes in order of mass, those whose distances may overlap one's own.
/// They are kept in blocks that double in size, so that a search which ends early costs little.
class LaneBlocks {
public:
    explicit LaneBlocks(std::span<const Lane> lanes) : lanes_(lanes) {
        for (std::size_t begin = unsorted; begin < lanes.size(); begin *= 2) {
            Block& block = blocks_.emplace_back(Block{begin});
            for (std::size_t rank = begin; rank < std::min(2 * begin, lanes.size()); ++rank) {
                block.by_nearest.emplace_back(lanes[rank].nearest, rank);
                block.widest = std::max(block.widest, lanes[rank].farthest - lanes[rank].nearest);
            }
            std::ranges::sort(block.by_nearest);
        }
    }

    /// The heaviest of those before `end` that passes the test, or null.
    template <class Test>
    const Lane* find(const Lane& lane, std::size_t end, const Test& test) const {
        for (const Lane& other : lanes_.first(std::min({end, unsorted, lanes_.size()}))) {
            if (test(other)) return &other;
        }
        std::vector<std::size_t> ranks;
        for (const Block& block : blocks_) {
            if (block.begin >= end) break;
            ranks.clear();
            auto entry = std::ranges::lower_bound(block.by_nearest,
                                                  Entry(lane.nearest - 1.001 * block.widest, 0));
            for (; entry != block.by_nearest.end() && entry->first <= lane.farthest; ++entry) {
                if (entry->second < end) ranks.push_back(entry->second);
            }
            std::ranges::sort(ranks);
            for (const std::size_t rank : ranks) {
                if (test(lanes_[rank])) return &lanes_[rank];
            }
        }
        return nullptr;
    }

private:
    static constexpr std::size_t unsorted = 1024;
    using Entry = std::pair<double, std::size_t>;
    struct Block {
        std::size_t begin = 0;
        double widest = 0;
        std::vector<Entry> by_nearest;
    };

    std::span<const Lane> lanes_;
    std::vector<Block> blocks_;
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
                 guest, conic.periapsis(), conic.apoapsis()});
        }
        std::ranges::sort(
            lanes, [&](const Lane& a, const Lane& b) { return outweighs(system, a.body, b.body); });
        const auto massive = static_cast<std::size_t>(std::ranges::count_if(
            lanes, [&](const Lane& lane) { return system.bodies[lane.body].mass > 0; }));
        const SharedOrbits shared(system, orbits, host, family_.guests(host));
        const LaneBlocks blocks({lanes.data(), massive});

        for (std::size_t rank = 1; rank < lanes.size(); ++rank) {
            const Lane& lane = lanes[rank];
            const Body& body = system.bodies[lane.body];
            if (rank % 256 == 0) progress.report(0);
            const Lane* const crossed =
                blocks.find(lane, crossed_[lane.body] ? 0 : rank, [&](const Lane& heavier) {
                    work_ += 10;
                    if (!lane.ellipse.may_cross(heavier.ellipse, heavier.reach + body.radius))
                        return false;
                    work_ += 100;
                    const Body& other = system.bodies[heavier.body];
                    const double hill =
                        hill_radius(orbits[heavier.body]->elements.semi_major_axis(),
                                    body.mass + other.mass, host_mass);
                    if (shared.holds(lane.body, heavier.body, hill)) return false;
                    work_ += 5000;
                    return lane.ellipse.crosses(heavier.ellipse, hill + body.radius + other.radius);
                });
            if (crossed == nullptr) continue;
            found.push_back({lane.body, crossed->body});
            crossed_[lane.body] = true;
        }
    }
    return found;
}

}  // namespace nebula
