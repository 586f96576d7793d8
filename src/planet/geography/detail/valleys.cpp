#include "planet/geography/detail/valleys.h"

#include <bit>
#include <utility>

#include "core/math/curve.h"
#include "core/math/hash.h"
#include "core/math/vectorized.h"

namespace nebula {
namespace {

/// A triangle's corners have no more streams than this.
constexpr std::size_t most_streams = 24;

/// In meters. Flatter ground has no valleys.
constexpr float least_relief = 0.01F;

}  // namespace

/// A place, the weights of its triangle's corners, and the height that those give it.
struct Valleys::Site {
    float x, y, z;
    float first_weight, second_weight, third_weight;
    float base;
    float leveling;  ///< From meters to a pattern's heights.
};

struct Valleys::SiteLanes {
    Lanes x, y, z, first_weight, second_weight, third_weight, base, leveling;

    Site at(std::size_t i) const {
        return {x[i],    y[i],       z[i], first_weight[i], second_weight[i], third_weight[i],
                base[i], leveling[i]};
    }
};

/// Those that touch one triangle, laid out for vectors. Lengths are the patterns'.
struct Valleys::Streams {
    using Row = std::array<float, most_streams>;
    std::size_t count = 0;
    std::array<Row, 3> start{}, along{}, aside{};
    std::array<Row, 3> touches{};  ///< 1 for each of the triangle's corners that it ends at.
    Row length{}, to_share{};
    Row side{};     ///< -1 mirrors the pattern.
    Row stretch{};  ///< What it takes to give it the pattern's own length.
    Row start_height{}, fall{};
    Row start_lean{}, end_lean{}, swing{}, turns{}, phase{};
    std::array<const ValleyPattern*, most_streams> valleys{};
    std::array<const GullyPattern*, most_streams> gullies{};
    float scale = 0;  ///< From radians.

    /// Finds where a site is on stream i's pattern, and what is added to the pattern there.
    [[gnu::always_inline]] void put_on_pattern(std::size_t i, const Site& site, float& x, float& y,
                                               float& lift) const {
        const auto times = [&](const std::array<Row, 3>& rows, float a, float b, float c) {
            return rows[0][i] * a + rows[1][i] * b + rows[2][i] * c;
        };
        const float dx = site.x - start[0][i];
        const float dy = site.y - start[1][i];
        const float dz = site.z - start[2][i];
        const float onward = times(along, dx, dy, dz);
        const float share = not_above(not_below(onward * to_share[i], 0), 1);
        const float left =
            times(aside, dx, dy, dz) -
            scale * StreamBend::at(share, start_lean[i], end_lean[i], swing[i], turns[i], phase[i]);
        // A stream is not known past the triangles that it touches, so it has to give way before
        // their rim.
        const float inside = not_above(
            times(touches, site.first_weight, site.second_weight, site.third_weight) * (1 / 0.3F),
            1);
        const float outside = 1 - inside;
        // Near it, heights count from its own bed, wherever that has wound to.
        const float past = onward - share * length[i];
        const float near = not_below(1 - 5 * (left * left + past * past), 0);
        lift =
            ValleyPattern::highest * outside * outside * outside +
            inside * near * near * site.leveling * (start_height[i] - share * fall[i] - site.base);
        x = onward + share * stretch[i];
        y = left * side[i];
    }
};

/// A stream that may be the lowest at one place.
struct Valleys::Candidate {
    float lift;   ///< Added to its pattern.
    Vec2f place;  ///< On that.
    const ValleyPattern* valleys;
    const ValleyPattern::Nearby* nearby;
    const GullyPattern* gullies;
};

Valleys::Valleys(const WorldGrid& grid, const World& world, float exaggeration)
    : grid_(grid), fine_(exaggeration < 4), corners_(grid.size()) {
    // With this much relief, a hillside is about as steep as rock can stand.
    const float most = 1000 * earth_km * grid.spacing() / exaggeration * (fine_ ? 0.14F : 0.36F);
    const std::vector<std::uint32_t>& lakes = world.waters.lake_numbers;
    const std::vector<Node> receivers = stream_receivers(grid, world);
    grid.for_nodes([&](Node node) {
        const float wanted = 2.25F * world.reliefs[node];
        Corner corner{world.heights[node], wanted / std::sqrt(1 + wanted * wanted / (most * most))};
        corner.by_lake = lakes[node] != no_lake;
        corner.bend = bend_from(node, grid, world, receivers);
        std::uint8_t bit = 1;
        for (const Node next : grid.neighbors(node)) {
            if (receivers[node] == next) corner.leaves = bit;
            if (receivers[node] == next || receivers[next] == node) corner.joined |= bit;
            corner.by_lake = corner.by_lake || lakes[next] != no_lake;
            bit <<= 1U;
        }
        corners_[node] = corner;
    });
}

float Valleys::freedom(const WorldGrid::Spot& spot) const {
    float sum = 0;
    for (std::size_t i = 0; i < 3; ++i)
        sum += corners_[spot.corners[i]].by_lake ? 0 : spot.weights[i];
    return sum;
}

void Valleys::list_streams(const WorldGrid::Spot& spot, Streams& streams) const {
    const float scale = streams.scale = 1 / grid_.spacing();
    std::size_t i = 0;
    for (const Node corner : spot.corners) {
        for (unsigned left = corners_[corner].joined; left != 0; left &= left - 1) {
            const auto slot = static_cast<unsigned>(std::countr_zero(left));
            const Node other = grid_.neighbors(corner)[slot];
            const bool leaves = corners_[corner].leaves == 1U << slot;
            float touched = 0;
            for (std::size_t k = 0; k < 3; ++k)
                touched += streams.touches[k][i] =
                    spot.corners[k] == corner || spot.corners[k] == other ? 1 : 0;
            // An edge of the triangle itself is listed from its upper end.
            if (!leaves && touched == 2) continue;
            const auto [from, to] = leaves ? std::pair(corner, other) : std::pair(other, corner);
            const Vec3f& start = grid_.place(from);
            const Vec3f whole = grid_.place(to) - start;
            const float apart = streams.length[i] = length(whole) * scale;
            streams.to_share[i] = 1 / apart;
            const Vec3f along = whole * (scale * scale * streams.to_share[i]);
            const Vec3f aside = cross(start, along);
            for (std::size_t k = 0; k < 3; ++k) {
                streams.start[k][i] = start[static_cast<int>(k)];
                streams.along[k][i] = along[static_cast<int>(k)];
                streams.aside[k][i] = aside[static_cast<int>(k)];
            }
            streams.start_height[i] = corners_[from].height;
            streams.fall[i] = corners_[from].height - corners_[to].height;
            const StreamBend& bend = corners_[from].bend;
            streams.start_lean[i] = bend.start_lean;
            streams.end_lean[i] = bend.end_lean;
            streams.swing[i] = bend.swing;
            streams.turns[i] = bend.turns;
            streams.phase[i] = bend.phase;
            const auto bits = static_cast<std::uint32_t>(mix(from));
            streams.side[i] = (bits & 2U) != 0 ? 1 : -1;
            if (fine_)
                streams.valleys[i] = &ValleyPattern::like(apart, bits);
            else
                streams.gullies[i] = &GullyPattern::like(apart, true, bits);
            streams.stretch[i] =
                (fine_ ? streams.valleys[i]->length() : streams.gullies[i]->length()) - apart;
            ++i;
        }
    }
    streams.count = i;
}

void Valleys::fetch_early(const WorldGrid::Spot& spot) const {
    for (const Node corner : spot.corners) {
        for (unsigned left = corners_[corner].joined; left != 0; left &= left - 1) {
            const Node other =
                grid_.neighbors(corner)[static_cast<unsigned>(std::countr_zero(left))];
            __builtin_prefetch(&corners_[other]);
            __builtin_prefetch(&grid_.place(other));
        }
    }
}

std::size_t Valleys::add_candidates(const Vec3f& place, const WorldGrid::Spot& spot, float base,
                                    float relief, const Streams& s, Candidate* candidates) const {
    const Site site{place.x,         place.y,         place.z, spot.weights[0],
                    spot.weights[1], spot.weights[2], base,    freedom(spot) / relief};
    Streams::Row lifts;
    Streams::Row xs;
    Streams::Row ys;
    for (std::size_t first = 0; first < s.count; first += 8) {
#pragma omp simd simdlen(8)
        for (std::size_t lane = 0; lane < 8; ++lane)
            s.put_on_pattern(first + lane, site, xs[first + lane], ys[first + lane],
                             lifts[first + lane]);
    }
    for (std::size_t i = 0; i < s.count; ++i) {
        const Vec2f beside(xs[i], ys[i]);
        candidates[i] = {lifts[i], beside, s.valleys[i],
                         fine_ ? &s.valleys[i]->near(beside) : nullptr, s.gullies[i]};
        __builtin_prefetch(candidates[i].nearby);
    }
    return s.count;
}

float Valleys::least_rise(std::span<const Candidate> candidates) const {
    float least = ValleyPattern::highest;
    if (!fine_ || candidates.empty()) {
        for (const Candidate& one : candidates)
            least =
                std::min(least, one.lift + one.gullies->height(GullyPattern::texel_of(one.place)));
        return least;
    }
    // The likeliest to be lowest goes first, and rules out most of the others.
    Streams::Row bounds;
    std::size_t best = 0;
    float lowest = HUGE_VALF;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        bounds[i] = candidates[i].lift + candidates[i].nearby->lowest();
        best = bounds[i] < lowest ? i : best;
        lowest = std::min(lowest, bounds[i]);
    }
    const auto try_one = [&](const Candidate& one) {
        least = std::min(least, one.lift + one.valleys->height(one.place, *one.nearby));
    };
    try_one(candidates[best]);
    bounds[best] = HUGE_VALF;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (bounds[i] < least) try_one(candidates[i]);
    }
    return least;
}

Lanes Valleys::least_rises(const SiteLanes& sites, const Streams& streams) {
    std::array<ValleyPattern::Patch, most_streams> patches;
    std::size_t best = 0;
    float lowest = HUGE_VALF;
    for (std::size_t k = 0; k < streams.count; ++k) {
        ValleyPattern::Patch& patch = patches[k];
        // A Site that was made in the loop itself would keep it from using vectors.
        const auto put = [&](std::size_t i) {
            streams.put_on_pattern(k, sites.at(i), patch.xs[i], patch.ys[i], patch.lifts[i]);
        };
#pragma omp simd
        for (std::size_t i = 0; i < lane_count; ++i) put(i);
        const float bound =
            patch.lifts[0] + streams.valleys[k]->near({patch.xs[0], patch.ys[0]}).lowest();
        best = bound < lowest ? k : best;
        lowest = std::min(lowest, bound);
    }
    Lanes least;
    least.fill(ValleyPattern::highest);
    for (std::size_t k = 0; k < streams.count; ++k) {
        const std::size_t next = k == 0 ? best : k == best ? 0 : k;
        streams.valleys[next]->lower(patches[next], least);
    }
    return least;
}

void Valleys::find_heights(const PointBatch& places, std::span<const WorldGrid::Spot> spots,
                           const FloatBatch& roughness, FloatBatch& heights) const {
    FloatBatch reliefs;
    FloatBatch freedoms;
    for (std::size_t i = 0; i < places.count; ++i) {
        heights[i] = reliefs[i] = 0;
        freedoms[i] = freedom(spots[i]);
        for (std::size_t k = 0; k < 3; ++k) {
            heights[i] += spots[i].weights[k] * corners_[spots[i].corners[k]].height;
            reliefs[i] += spots[i].weights[k] * corners_[spots[i].corners[k]].relief;
        }
    }
    Streams streams;
    std::array<Node, 3> listed{};
    FloatBatch rises{};

    // Places that follow each other closely in one triangle are found together.
    std::array<std::uint16_t, batch_size> rough;
    std::size_t count = 0;
    const float close = 0.12F * grid_.spacing();
    vectorized([&] {
        for (std::size_t first = 0, end = 0; first < places.count; first = end) {
            const std::size_t last = std::min(first + lane_count, places.count);
            for (end = first + 1; end < last && spots[end].corners == spots[first].corners &&
                                  (reliefs[end] < least_relief) == (reliefs[first] < least_relief);)
                ++end;
            if (reliefs[first] < least_relief) continue;
            if (!fine_ || end - first < 4 ||
                length_squared(places[first] - places[end - 1]) > close * close) {
                for (std::size_t i = first; i < end; ++i)
                    rough[count++] = static_cast<std::uint16_t>(i);
                continue;
            }
            if (std::exchange(listed, spots[first].corners) != spots[first].corners)
                list_streams(spots[first], streams);
            SiteLanes sites;
            for (std::size_t lane = 0; lane < lane_count; ++lane) {
                const std::size_t i = std::min(first + lane, end - 1);
                sites.x[lane] = places.x[i];
                sites.y[lane] = places.y[i];
                sites.z[lane] = places.z[i];
                sites.first_weight[lane] = spots[i].weights[0];
                sites.second_weight[lane] = spots[i].weights[1];
                sites.third_weight[lane] = spots[i].weights[2];
                sites.base[lane] = heights[i];
                sites.leveling[lane] = freedoms[i] / reliefs[i];
            }
            std::copy_n(least_rises(sites, streams).begin(), end - first, &rises[first]);
        }
    });

    // The rest go a few at a time and in stages, since most of their time is a wait for memory.
    constexpr std::size_t few = 16;
    std::array<Candidate, few * most_streams> candidates;
    vectorized([&] {
        for (std::size_t first = 0; first < count; first += few) {
            const std::size_t size = std::min(few, count - first);
            std::array<std::size_t, few + 1> ends{};
            std::size_t triangles = 0;
            for (std::size_t k = 0; k < size; ++k) {
                const std::size_t i = rough[first + k];
                if (std::exchange(listed, spots[i].corners) != spots[i].corners) {
                    if (first + k + 3 < count) fetch_early(spots[rough[first + k + 3]]);
                    list_streams(spots[i], streams);
                    ++triangles;
                }
                ends[k + 1] = ends[k] + add_candidates(places[i], spots[i], heights[i], reliefs[i],
                                                       streams, candidates.data() + ends[k]);
            }
            for (std::size_t k = 0; k < size && fine_ && triangles > few / 2; ++k) {
                if (ends[k] == ends[k + 1]) continue;
                const Candidate& likeliest = *std::ranges::min_element(
                    candidates.data() + ends[k], candidates.data() + ends[k + 1], {},
                    [](const Candidate& one) { return one.lift + one.nearby->lowest(); });
                likeliest.valleys->fetch_early(likeliest.place, *likeliest.nearby);
            }
            for (std::size_t k = 0; k < size; ++k)
                rises[rough[first + k]] =
                    least_rise({candidates.data() + ends[k], candidates.data() + ends[k + 1]});
        }
        for (std::size_t i = 0; i < places.count; ++i) {
            // Hills on the deep sea's floor, and hummocks that make a flat shore ragged.
            const float hummocks =
                not_above(0.1F * reliefs[i], 3 + 0.01F * reliefs[i]) * freedoms[i];
            // Where three divides meet far from any stream, the patterns would leave a spire.
            const float rise = rises[i] - 0.75F * not_below(rises[i] - 0.95F, 0);
            heights[i] += (hummocks + sea_hills(heights[i])) * roughness[i] + reliefs[i] * rise;
        }
    });
}

}  // namespace nebula
