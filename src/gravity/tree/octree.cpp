#include "gravity/tree/octree.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace nebula {
namespace {

// A key is a place along the Z-shaped curve through a cube's cells, and under that a row.
constexpr unsigned key_levels = 13;
constexpr unsigned row_bits = 64 - 3 * key_levels;
constexpr std::uint64_t row_mask = (std::uint64_t{1} << row_bits) - 1;
constexpr std::size_t key_grain = 8192;

/// With two zeros after each bit.
std::uint64_t spread_bits(std::uint64_t bits) {
    bits = (bits | bits << 16U) & 0x1f0000ff0000ffU;
    bits = (bits | bits << 8U) & 0x100f00f00f00f00fU;
    bits = (bits | bits << 4U) & 0x10c30c30c30c30c3U;
    return (bits | bits << 2U) & 0x1249249249249249U;
}

/// The rows are in order already.
void sort_keys(std::span<std::uint64_t> keys) {
    if (keys.size() < 512) return void(std::ranges::sort(keys));
    constexpr unsigned digit_bits = 10;
    constexpr unsigned passes = 4;
    const auto digit = [](std::uint64_t key, unsigned pass) {
        return static_cast<std::size_t>(key >> (row_bits + pass * digit_bits)) % (1U << digit_bits);
    };
    std::array<std::array<std::uint32_t, 1U << digit_bits>, passes> starts{};
    for (const std::uint64_t key : keys) {
        for (unsigned pass = 0; pass < passes; ++pass) ++starts[pass][digit(key, pass)];
    }
    std::vector<std::uint64_t> spare(keys.size());
    std::span<std::uint64_t> other = spare;
    for (unsigned pass = 0; pass < passes; ++pass) {
        std::exclusive_scan(starts[pass].begin(), starts[pass].end(), starts[pass].begin(), 0U);
        for (const std::uint64_t key : keys) other[starts[pass][digit(key, pass)]++] = key;
        std::swap(keys, other);
    }
}

/// Gives the keys' rows their places in a cube around them all, and sorts them.
void place_on_curve(const Vec3Rows& positions, std::span<std::uint64_t> keys) {
    const auto position = [&](std::size_t i) {
        return positions[static_cast<std::size_t>(keys[i] & row_mask)];
    };
    std::vector<PointBounds> parts(keys.size() / key_grain + 1);
    parallel_for(keys.size(), key_grain, [&](std::size_t begin, std::size_t end) {
        PointBounds part;
        for (std::size_t i = begin; i < end; ++i) part.include(position(i));
        parts[begin / key_grain] = part;
    });
    PointBounds all;
    for (const PointBounds& part : parts) all.include(part);
    constexpr double last = (1U << key_levels) - 1;
    const double scale = (last + 1) / all.widest();
    const auto bits = [&](double offset) {
        const double steps = offset * scale;  // Not a number, where all are at one place.
        return spread_bits(static_cast<std::uint32_t>(steps > 0 ? std::min(steps, last) : 0));
    };
    parallel_for(keys.size(), key_grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const Vec3 offset = position(i) - all.low;
            const std::uint64_t place =
                bits(offset.x) | bits(offset.y) << 1U | bits(offset.z) << 2U;
            keys[i] = place << row_bits | (keys[i] & row_mask);
        }
    });
    sort_keys(keys);
}

}  // namespace

Octree::Octree(const Vec3Rows& positions, std::size_t count)
    : rows_(count), positions_(count + leaf_size) {
    if (count == 0) return;
    std::vector<std::uint64_t> keys(count);
    std::iota(keys.begin(), keys.end(), 0);
    cells_.reserve(count / 2 + 1);
    cells_.push_back({{0, static_cast<std::uint32_t>(count)}, {}});
    if (count <= group_size) add_to_groups(cells_.front().points, false);
    if (count > leaf_size) split(positions, keys, 0);

    parallel_for(count, key_grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t point = begin; point < end; ++point) {
            rows_[point] = static_cast<std::uint32_t>(keys[point] & row_mask);
            positions_.set(point, positions[rows_[point]]);
        }
    });
    bounds_.resize(cells_.size());
    climb(
        [&](std::size_t cell) {
            const Run points = cells_[cell].points;
            PointBounds own;
            for (std::size_t i = points.first; i < points.end(); ++i) own.include(positions_[i]);
            bounds_[cell] = own;
        },
        [&](std::size_t cell) {
            const Run children = cells_[cell].children;
            PointBounds own;
            for (std::size_t i = children.first; i < children.end(); ++i) own.include(bounds_[i]);
            bounds_[cell] = own;
        });
}

void Octree::split(const Vec3Rows& given, std::span<std::uint64_t> keys, std::uint32_t cell) {
    const Run points = cells_[cell].points;
    const std::span own = keys.subspan(points.first, points.count);
    const auto differences = [&] { return (own.front() ^ own.back()) >> row_bits; };
    // Past the keys' last digit, the points get a cube of their own.
    if (differences() == 0) place_on_curve(given, own);

    Run children{static_cast<std::uint32_t>(cells_.size()), 0};
    const unsigned shift = row_bits + (63 - std::countl_zero(differences() | 1U)) / 3 * 3;
    for (std::uint32_t done = 0; done < points.count; ++children.count) {
        const std::span rest = own.subspan(done);
        const auto in_octant = [&](std::uint64_t key) { return (key ^ rest[0]) >> shift == 0; };
        // Points at one place are dealt out evenly.
        const auto count = static_cast<std::uint32_t>(
            differences() == 0 ? std::min<std::ptrdiff_t>(std::ssize(rest), (points.count + 7) / 8)
            : rest.size() > 32 ? std::ranges::partition_point(rest, in_octant) - rest.begin()
                               : std::ranges::count_if(rest, in_octant));
        cells_.push_back({{points.first + done, count}, {}});
        done += count;
    }
    cells_[cell].children = children;
    bool may_join = false;
    for (std::uint32_t child = children.first; child < children.end(); ++child) {
        const Run inside = cells_[child].points;
        const bool is_group = points.count > group_size && inside.count <= group_size;
        if (is_group) add_to_groups(inside, may_join);
        may_join = is_group;
        if (inside.count > leaf_size) split(given, keys, child);
    }
    parents_.push_back(cell);
}

void Octree::add_to_groups(const Run& points, bool may_join) {
    if (may_join && groups_.back().count + points.count <= group_size / 2) {
        groups_.back().count += points.count;
    } else {
        groups_.push_back(points);
    }
}

}  // namespace nebula
