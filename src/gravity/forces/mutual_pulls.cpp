#include "gravity/forces/mutual_pulls.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "core/work/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gravity/forces/mutual_pulls.cpp"
#include <hwy/foreach_target.h>

#include "gravity/forces/pulls-inl.h"

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {
namespace {

/// What rows do to a source is summed in this many strands, however many lanes there are.
constexpr std::size_t strands = 2 * row_block;

using Recoils = std::array<std::array<double, 3 * strands>, stage>;

/// Between some rows and a stage of other sources.
HWY_INLINE void pull_both_ways(const Pulls& pulls, const double* gm, const Rows& rows,
                               std::size_t first, const Output& sums, Recoils& recoils) {
    const Broad tag;
    for (std::size_t row = rows.begin; row < rows.end; row += lanes<Broad>) {
        Pulls::Begun<Broad> begun;
        pulls.begin(row, first, stage, begun);
        std::array<hn::Vec<Broad>, stage> over_cubes;
#pragma GCC unroll 1
        for (std::size_t i = 0; i < stage; ++i)
            over_cubes[i] = pull_of<Broad>(splat<Broad>(1), begun.squares[i], begun.guesses[i]);
        const auto own_gm = hn::LoadU(tag, gm + row);
        Vectors sum = sums.load(tag, row);
#pragma GCC unroll 1
        for (std::size_t i = 0; i < stage; ++i) {
            const auto& offset = begun.offsets[i];  // g++ copies in halves, which stalls the loads.
            sum = sum + offset * (splat<Broad>(gm[first + i]) * over_cubes[i]);
            const Output recoil(recoils[i], {.stride = strands});
            recoil.store(row % strands,
                         recoil.load(tag, row % strands) - offset * (own_gm * over_cubes[i]));
        }
        sums.store(row, sum);
    }
}

}  // namespace

/// Adds what the rows from `begin` and the sources from `first` do to each other.
void tiles_kernel(const Gravity& gravity, const Vec3Rows& positions, std::size_t begin,
                  std::size_t end, std::size_t first, std::size_t last, std::span<double> team) {
    const Rows rows{begin, end, positions.stride()};
    const Pulls pulls(gravity, Input(positions, rows));
    const Output sums(team, {.stride = team.size() / 3});
    if (first == begin) {
        for (std::size_t row = begin; row < end; row += lanes<Broad>)
            sums.store(row, pulls.add_sources(row, first, last, sums.load(Broad(), row)));
        return;
    }
    for (; first < last; first += stage) {
        alignas(64) Recoils recoils{};
        pull_both_ways(pulls, gravity.gm.data(), rows, first, sums, recoils);
        for (std::size_t i = 0; i < stage; ++i) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const double* const parts = &recoils[i][axis * strands];
                sums.x[axis * sums.stride + first + i] +=
                    std::accumulate(parts + 1, parts + strands, parts[0]);
            }
        }
    }
}

/// Adds up the teams' sums, and the pulls of the sources that are in no tile.
void totals_kernel(const Gravity& gravity, const Vec3Rows& positions, std::span<const double> teams,
                   std::size_t begin, std::size_t end, Vec3Rows& accelerations) {
    const Rows rows{begin, end, positions.stride()};
    Pulls pulls(gravity, Input(positions, rows));
    const Output acceleration(accelerations, rows);
    const Input sums(teams, {.stride = mutual_rows(gravity)});
    for (std::size_t row = begin; row < end; row += lanes<Broad>) {
        Vectors sum = pulls.add_sources(row, sums.stride, gravity.sources(), splat<Broad>(Vec3(0)));
        for (std::size_t at = row; at < teams.size(); at += 3 * sums.stride)
            sum = sum + sums.load(Broad(), at);
        acceleration.store(row, pulls.finish(row, sum));
    }
    pulls.check_places({.end = padded(gravity.sources())});
    if (!pulls.in_range()) mend_rows(gravity, positions, begin, end, accelerations);
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(tiles_kernel);
HWY_EXPORT(totals_kernel);

std::size_t mutual_rows(const Gravity& gravity) {
    // Fewer would make too few tiles to share among threads.
    if (gravity.sources() < 1024) return 0;
    return gravity.sources() - gravity.sources() % HWY_NAMESPACE::stage;
}

/// Each tile of rows meets itself and the half of the others that follow it around a ring. A team
/// of tiles has sums of its own, so that no order depends on the threads.
void find_mutual_pulls(const Gravity& gravity, const Vec3Rows& position, Vec3Rows& acceleration) {
    constexpr std::size_t tile_rows = 128;
    constexpr std::size_t most_teams = 64;
    const std::size_t rows = mutual_rows(gravity);
    const std::size_t tiles = (rows + tile_rows - 1) / tile_rows;
    const auto start = [&](std::size_t tile) { return std::min(tile * tile_rows, rows); };
    const std::size_t teams = std::min(tiles, most_teams);
    Column sums(teams * 3 * rows);
    parallel_for(teams, 1, [&](std::size_t team, std::size_t /*end*/) {
        const std::span own = std::span(sums).subspan(team * 3 * rows, 3 * rows);
        for (std::size_t tile = team; tile < tiles; tile += teams) {
            for (std::size_t ahead = 0; 2 * ahead <= tiles; ++ahead) {
                const std::size_t other = (tile + ahead) % tiles;
                if (2 * ahead == tiles && other < tile) continue;  // Opposite tiles meet once.
                HWY_DYNAMIC_DISPATCH(tiles_kernel)(gravity, position, start(tile), start(tile + 1),
                                                   start(other), start(other + 1), own);
            }
        }
    });
    parallel_for(rows, 4 * tile_rows, [&](std::size_t begin, std::size_t end) {
        HWY_DYNAMIC_DISPATCH(totals_kernel)(gravity, position, sums, begin, end, acceleration);
    });
}

}  // namespace nebula
#endif
