#include "planet/geography/detail/river_courses.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/math/curve.h"
#include "core/math/hash.h"
#include "core/math/vectorized.h"
#include "planet/geography/detail/lanes.h"

namespace nebula {
namespace {

/// Smooth noise from -1 to 1.
float wander(std::uint32_t seed, float x) {
    const float whole = std::floor(x);
    const auto value = [&](float at) {
        return static_cast<float>(
                   mix(std::uint64_t{seed} << 32U | static_cast<std::uint32_t>(at + 1024)) >> 48U) /
                   32768 -
               1;
    };
    return std::lerp(value(whole), value(whole + 1), ramp(0.0F, 1.0F, x - whole));
}

/// A river's bends around one place along its reach.
class Meander {
public:
    Meander(const Reach& reach, float along) {
        const float share = std::clamp(along / reach.length, 0.0F, 1.0F);
        const float bend = share * reach.bends;
        // They die away at the nodes, where rivers join.
        const float from_node = std::min(bend, reach.bends - bend) * reach.length / reach.bends;
        const float presence =
            ramp(0.0F, 1.0F, from_node / std::max(reach.length / reach.bends, 2.6F * reach.swing));
        phase_ = bend + 0.6F * wander(reach.from, bend / 2.3F) + static_cast<float>(reach.from % 2);
        swing_ =
            reach.swing * presence * (0.42F + 0.24F * wander(reach.from + 1, bend / 1.4F + 0.5F));
        drift_ = reach.swing * presence * 0.4F * wander(reach.from + 2, bend / 3.1F);
        roundness_ = 0.3F * ramp(0.2F, 0.9F, swing_ * reach.bends / reach.length);
    }

    /// 0 on the middle of the river, and positive to its left.
    float offset(float aside) const { return offset(aside, phase_, swing_, drift_, roundness_); }

    /// Where each of some has the middle of the river, at most `most` to either side.
    static Lanes middles(std::span<const Meander> meanders, float most) {
        std::array<Lanes, 4> parts{};
        for (std::size_t i = 0; i < meanders.size(); ++i) {
            parts[0][i] = meanders[i].phase_;
            parts[1][i] = meanders[i].swing_;
            parts[2][i] = meanders[i].drift_;
            parts[3][i] = meanders[i].roundness_;
        }
        return vectorized([parts, most] {
            Lanes rights;
            Lanes lefts;
            rights.fill(-most);
            lefts.fill(most);
            for (int round = 0; round < 20; ++round) {
#pragma omp simd
                for (std::size_t i = 0; i < lane_count; ++i) {
                    const float half = (lefts[i] + rights[i]) / 2;
                    const float off =
                        offset(half, parts[0][i], parts[1][i], parts[2][i], parts[3][i]);
                    lefts[i] = off > 0 ? half : lefts[i];
                    rights[i] = off > 0 ? rights[i] : half;
                }
            }
            return lefts;
        });
    }

private:
    static float offset(float aside, float phase, float swing, float drift, float roundness) {
        const float out = aside - drift;
        // Leaning each bend's two sides apart makes it round, where a sine would be pointed.
        const float lean = roundness * not_above(not_below(out / not_below(swing, 1e-12F), -1), 1) *
                           half_turns(phase + 0.5F);
        return out - swing * half_turns(phase + lean);
    }

    float phase_;
    float swing_;
    float drift_;
    float roundness_;
};

/// From a place to the middle of the river. `to_axis` is from the straight line.
float distance_to_middle(const Reach& reach, float along, float aside, float to_axis) {
    const float outside = 1.3F * reach.swing + 3 * reach.end_half_width;
    if (reach.swing == 0 || to_axis >= 2 * outside || along <= 0 || along >= reach.length)
        return to_axis;
    const float step = 0.04F * reach.length / reach.bends;
    const Meander here(reach, along);
    const float offset = here.offset(aside);
    const Vec2f slope =
        Vec2f(Meander(reach, along + step).offset(aside), here.offset(aside + step)) - offset;
    const float near = std::abs(offset) / std::max(length(slope) / step, 0.7F);
    return std::lerp(near, to_axis, ramp(outside, 2 * outside, to_axis));
}

Reach make_reach(const WorldGrid& grid, const World& world, const StreamBend& bend, Node from,
                 Node to, Vec2f discharges, float widening) {
    Reach reach{.from = from,
                .to = to,
                .start = grid.place(from),
                .length = distance(grid.place(from), grid.place(to)),
                .start_level = world.heights[from],
                .end_level = world.heights[to],
                .bend = bend};
    reach.along = (grid.place(to) - reach.start) / reach.length;
    reach.aside = normalize(cross(reach.start, reach.along));

    // Moody and Troutman (2002): a width of 7.2 times the root of the discharge.
    const float cell = grid.spacing();
    const auto half_width = [&](float discharge) {
        const float wanted = widening * 3.6F * std::sqrt(discharge) / (1000 * earth_km);
        return wanted / std::sqrt(1 + wanted * wanted / (0.02F * cell * cell));
    };
    reach.start_half_width = half_width(discharges.x);
    reach.end_half_width = half_width(discharges.y);
    reach.depth = 0.75F * std::sqrt(std::sqrt(discharges.y));

    // Leopold and Wolman (1960): on a gentle slope, a bend to each side in about 12 widths.
    const float relief = (world.reliefs[from] + world.reliefs[to]) / 2;
    const float slope = (reach.start_level - std::max(reach.end_level, world.sea_level)) /
                        (1000 * earth_km * reach.length);
    const float lowland =
        (1 - ramp(0.001F, 0.008F, slope)) * (1 - 0.75F * ramp(60.0F, 400.0F, relief));
    reach.bends = std::max(std::round(reach.length / (13 * reach.end_half_width)), 2.0F);
    reach.swing = std::min((0.46F + 0.84F * lowland) * reach.length / reach.bends,
                           0.14F * std::min(room_beside(grid, from, to), cell));
    // Where it leaves a lake it has only a gap in the shore.
    const auto is_lake = [&](Node node) { return world.waters.lake_numbers[node] != no_lake; };
    if (std::ranges::any_of(grid.neighbors(from), is_lake) && !is_lake(to)) reach.swing *= 0.4F;
    reach.plain = std::min(1.1F * reach.swing + 2 * reach.end_half_width, 0.28F * cell);
    reach.fill = relief * (0.06F + 0.4F * ramp(0.0F, 90.0F, std::sqrt(discharges.y))) *
                 (1 - ramp(0.01F, 0.05F, slope));
    reach.influence = std::max(2.2F * reach.plain,
                               cell * (0.25F + 0.3F * ramp(5.0F, 40.0F, std::sqrt(discharges.y))));
    if (is_lake(from)) {
        reach.in_lake = true;
        reach.start_level = reach.end_level;
        reach.swing = reach.plain = reach.fill = 0;
    }
    return reach;
}

}  // namespace

Vec3f Reach::middle_at(float share) const {
    std::vector<Vec3f> places;
    add_middles({&share, 1}, places);
    return places.front();
}

void Reach::add_middles(std::span<const float> shares, std::vector<Vec3f>& places) const {
    std::vector<Meander> meanders;
    meanders.reserve(lane_count);
    for (std::size_t first = 0; first < shares.size(); first += lane_count) {
        const std::span part = shares.subspan(first, std::min(lane_count, shares.size() - first));
        meanders.clear();
        for (const float share : part) meanders.emplace_back(*this, share * length);
        const Lanes lefts = Meander::middles(meanders, 1.2F * swing);
        for (std::size_t i = 0; i < part.size(); ++i) {
            const Vec3f on = along * (part[i] * length) + aside * (lefts[i] + bend.at(part[i]));
            places.push_back(part[i] == 0 ? start : Vec3f(normalize(Vec3(start) + Vec3(on))));
        }
    }
}

RiverCourses::RiverCourses(const WorldGrid& grid, const World& world, const Valleys& valleys,
                           float least_discharge, float widening, ByteCache* cache,
                           std::uint64_t key)
    : sea_level_(world.sea_level) {
    make_reaches(grid, world, valleys, least_discharge, widening);
    find_or_make(cache, key, [&] { index_reaches(grid); }, firsts_, nearby_);
}

void RiverCourses::make_reaches(const WorldGrid& grid, const World& world, const Valleys& valleys,
                                float least_discharge, float widening) {
    const Waters& waters = world.waters;
    // A reach begins as wide as the largest that ends there.
    std::vector<float> inflows(grid.size());
    std::vector<Node> wet;
    for (Node node = 0; node < grid.size(); ++node) {
        const Node receiver = waters.receivers[node];
        if (receiver == no_node || !(waters.discharges[node] >= least_discharge)) continue;
        inflows[receiver] = std::max(inflows[receiver], waters.discharges[node]);
        if (waters.lake_numbers[node] == no_lake || waters.lake_numbers[receiver] == no_lake)
            wet.push_back(node);
    }
    reaches_.resize(wet.size());
    parallel_for(wet.size(), 1024, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const Node node = wet[i];
            const float discharge = waters.discharges[node];
            reaches_[i] = make_reach(
                grid, world, valleys.bend(node), node, waters.receivers[node],
                {inflows[node] > 0 ? std::max(inflows[node], 0.8F * discharge) : 0.1F * discharge,
                 discharge},
                widening);
        }
    });
    for (const DeltaArm& arm : waters.arms) {
        if (arm.discharge >= least_discharge)
            reaches_.push_back(make_reach(
                grid, world,
                waters.receivers[arm.from] == arm.to ? valleys.bend(arm.from) : StreamBend{},
                arm.from, arm.to, Vec2f(arm.discharge), widening));
    }
}

void RiverCourses::index_reaches(const WorldGrid& grid) {
    // No place is farther than this from its triangle's nearest corner.
    const float cover = 1.15F * grid.spacing();
    constexpr std::size_t grain = 1024;
    std::vector<std::vector<std::pair<Node, std::uint32_t>>> found(reaches_.size() / grain + 1);
    parallel_for(reaches_.size(), grain, [&](std::size_t begin, std::size_t end) {
        std::vector<Node> near;
        for (std::size_t i = begin; i < end; ++i) {
            const Reach& reach = reaches_[i];
            const float most = reach.influence + cover + std::abs(reach.bend.at(0.5F));
            near = {reach.from};
            // Most of the nodes that have been tried, by their hashes.
            std::array<Node, 64> tried;
            tried.fill(no_node);
            for (std::size_t k = 0; k < near.size(); ++k) {
                found[begin / grain].emplace_back(near[k], static_cast<std::uint32_t>(i));
                for (const Node next : grid.neighbors(near[k])) {
                    if (std::exchange(tried[next * 0x9e3779b1U >> 26U], next) == next) continue;
                    const Vec3f offset = grid.place(next) - reach.start;
                    const Vec3f apart = offset - reach.along * std::clamp(dot(offset, reach.along),
                                                                          0.0F, reach.length);
                    if (dot(apart, apart) < most * most &&
                        std::ranges::find(near, next) == near.end())
                        near.push_back(next);
                }
            }
        }
    });
    firsts_.resize(grid.size() + 2);
    for (const auto& pairs : found) {
        for (const auto& [node, reach] : pairs) ++firsts_[node + 2];
    }
    std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
    nearby_.resize(firsts_.back());
    for (const auto& pairs : found) {
        for (const auto& [node, reach] : pairs) nearby_[firsts_[node + 1]++] = reach;
    }
}

const Reach* RiverCourses::reach_from(Node node) const {
    for (std::uint32_t i = firsts_[node]; i < firsts_[node + 1]; ++i) {
        if (reaches_[nearby_[i]].from == node) return &reaches_[nearby_[i]];
    }
    return nullptr;
}

RiverCourses::Shaped RiverCourses::shape(const Vec3f& place, Node node, float height, float freedom,
                                         float roughness) const {
    Shaped shaped{height};
    InlandWater& water = shaped.water;
    float floors = 0;
    float weights = 0;
    float prominence = 0;
    float bed = HUGE_VALF;
    float levels = 0;
    float channels = 0;
    float banks = 0;
    float bank_levels = 0;
    float nearest_bank = 0;
    float nearnesses = 0;
    for (std::uint32_t i = firsts_[node]; i < firsts_[node + 1]; ++i) {
        const Reach& reach = reaches_[nearby_[i]];
        const Vec3f offset = place - reach.start;
        const float along = dot(offset, reach.along);
        const float within = std::clamp(along, 0.0F, reach.length);
        if (std::abs(along - within) >= reach.influence) continue;
        const float share = within / reach.length;
        const float aside = dot(offset, reach.aside) - reach.bend.at(share);
        const float squared = aside * aside + (along - within) * (along - within);
        if (squared >= reach.influence * reach.influence) continue;
        const float to_axis = std::sqrt(squared);
        const float surface = reach.start_level + (reach.end_level - reach.start_level) * share;
        const float half_width =
            reach.start_half_width + (reach.end_half_width - reach.start_half_width) * share;

        // Sinking the hills, rather than cutting a trough, lets the plain reach up the side
        // valleys.
        const float floor = surface + (0.15F + 0.25F * roughness) * reach.depth;
        const float sunk =
            height - freedom * reach.fill * (1 - ramp(0.0F, reach.influence, to_axis));
        shaped.height = std::min(shaped.height, std::max(sunk, floor));
        const float flat = 1 - ramp(reach.plain, 2.2F * reach.plain, to_axis);
        const float weight = flat * flat / (1.001F - flat);
        floors += weight * floor;
        weights += weight;
        shaped.untouched = std::min(shaped.untouched, 1 - flat);

        const float to_middle = distance_to_middle(reach, along, aside, to_axis);
        water.to_bank = std::min(water.to_bank, to_middle - half_width);
        if (const float seeming = half_width / (half_width + to_middle); seeming > prominence) {
            prominence = seeming;
            water.to_middle = to_middle;
            water.half_width = half_width;
        }
        const float out = to_middle / half_width;
        const float nearness = 1 / (out * out * out * out + 1e-3F);
        nearnesses += nearness;
        water.river_level += (surface - water.river_level) * (nearness / nearnesses);
        if (out < 1) {
            // A bed below the sea's level would count as sea.
            const float depth = std::min(reach.depth, 0.9F * std::abs(surface - sea_level_));
            bed = std::min(
                {bed, surface - depth * (1 - out * out), reach.in_lake ? height : HUGE_VALF});
            // Where two channels overlap, each keeps its own level along its middle.
            const float own = (1 - out) / (out * out * out * out + 1e-9F);
            levels += own * surface;
            channels += own;
        } else if (out < 1.6F && !reach.in_lake) {
            const float bank = 1 - ramp(1.0F, 1.6F, out);
            banks += bank;
            bank_levels += bank * surface;
            nearest_bank = std::max(nearest_bank, bank);
        }
    }
    if (weights > 0) shaped.height = std::lerp(floors / weights, shaped.height, shaped.untouched);
    if (banks > 0) shaped.height = std::lerp(shaped.height, bank_levels / banks, nearest_bank);
    if (channels > 0) {
        shaped.height = bed;
        water.level = levels / channels;
    }
    return shaped;
}

}  // namespace nebula
