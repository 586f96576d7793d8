#include "planet/shape/cap_index.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <ranges>

#include "core/math/vectorized.h"
#include "core/work/parallel.h"

namespace nebula {
namespace {

/// A direction as a face sees it: across, up, and out of the face.
Vec3 seen_from(std::size_t face, const Vec3& v) {
    const auto axis = static_cast<int>(face / 2);
    return {v[(axis + 1) % 3], v[(axis + 2) % 3], face % 2 == 0 ? v[axis] : -v[axis]};
}

/// The part of a face's width, from -1 to 1, that a cap with this sine of its angle can reach.
/// Empty if x > y.
Vec2 reach_across(double across, double out, double sine) {
    const double clear = across * across + out * out - sine * sine;
    if (!(clear > 1e-9)) return {-1, 1};
    // The two planes through the other axis that touch the cap, each as (across, out).
    const Vec2 middle = Vec2(across, out) * std::sqrt(clear);
    const Vec2 aside = Vec2(out, -across) * sine;
    const auto holds = [&](const Vec2& edge) {
        return dot(edge, Vec2(across, out)) >= std::sqrt(2 * clear);
    };
    const auto place = [](const Vec2& plane, double otherwise) {
        return std::abs(plane.x) <= plane.y ? plane.x / plane.y : otherwise;
    };
    return {holds({-1, 1}) ? -1 : place(middle - aside, 1),
            holds({1, 1}) ? 1 : place(middle + aside, -1)};
}

/// From a place between -1 and 1.
template <class Real>
inline std::int32_t cell_along(Real place, Real cells) {
    return static_cast<std::int32_t>(
        std::max(Real{0}, std::min((place + 1) * (cells / 2), cells - 1)));
}

/// The same faces and axes as seen_from(), but with no branch.
inline CapIndex::Cell cell_at(float x, float y, float z, std::int32_t size) {
    const bool on_x = std::abs(x) >= std::max(std::abs(y), std::abs(z));
    const bool on_y = std::abs(y) >= std::abs(z);
    const auto pick = [&](auto if_x, auto if_y, auto if_z) {
        return on_x ? if_x : on_y ? if_y : if_z;
    };
    const float out = pick(x, y, z);
    const auto cells = static_cast<float>(size);
    const std::int32_t face = pick(0, 2, 4) + (out < 0 ? 1 : 0);
    return (face * size + cell_along(pick(z, x, y) / std::abs(out), cells)) * size +
           cell_along(pick(y, z, x) / std::abs(out), cells);
}

/// A cell of a face, and a cap that may reach it.
using Entry = std::pair<std::uint32_t, std::uint32_t>;

std::vector<Entry> entries_of(std::span<const Cap> caps, std::size_t face, std::int32_t size) {
    const auto cells = static_cast<double>(size);
    const double cell_size = 2 / cells;
    std::vector<Entry> entries;
    for (std::uint32_t i = 0; i < caps.size(); ++i) {
        // Generous, so that rounding here or in cell_at() can never decide a height.
        const double reach = caps[i].reach * 1.001 + 1e-5;
        const Vec3 center = seen_from(face, caps[i].center);
        if (center.z + reach < 0.57) continue;
        const double sine =
            reach < std::numbers::sqrt2 ? reach * std::sqrt(1 - reach * reach / 4) : 1;
        const Vec2 across = reach_across(center.x, center.z, sine);
        const Vec2 up = reach_across(center.y, center.z, sine);
        const double farthest = reach + 0.71 * cell_size;
        const double least_cosine = 1 - farthest * farthest / 2 - 1e-6;
        for (std::int32_t row = cell_along(up.x, cells); row <= cell_along(up.y, cells); ++row) {
            for (std::int32_t column = cell_along(across.x, cells);
                 column <= cell_along(across.y, cells); ++column) {
                const Vec3 middle((Vec2(column, row) + 0.5) * cell_size - 1.0, 1);
                if (dot(middle, center) >= least_cosine * length(middle))
                    entries.emplace_back(row * size + column, i);
            }
        }
    }
    return entries;
}

}  // namespace

std::size_t CapIndex::size_for(std::span<const Cap> caps) {
    double squares = 0;
    for (const Cap& cap : caps) squares += cap.reach * cap.reach;
    const auto count = static_cast<double>(caps.size());
    return static_cast<std::size_t>(
        std::max(std::min({2 * std::sqrt(count / squares), 3 * std::sqrt(count), 256.0}), 16.0));
}

CapIndex::CapIndex(std::span<const Cap> caps)
    : CapIndex(caps, std::clamp<std::size_t>(static_cast<std::size_t>(std::sqrt(caps.size()) * 1.5),
                                             16, 512)) {}

CapIndex::CapIndex(std::span<const Cap> caps, std::size_t size)
    : size_(size), starts_(6 * size_ * size_ + 1) {
    std::array<std::vector<Entry>, 6> entries;
    parallel_for(entries.size(), 1, [&](std::size_t face, std::size_t /*end*/) {
        entries[face] = entries_of(caps, face, static_cast<std::int32_t>(size_));
        for (const auto& [cell, cap] : entries[face]) ++starts_[face * size_ * size_ + cell];
    });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    members_.resize(starts_.back());
    parallel_for(entries.size(), 1, [&](std::size_t face, std::size_t /*end*/) {
        for (const auto& [cell, cap] : std::views::reverse(entries[face]))
            members_[--starts_[face * size_ * size_ + cell]] = cap;
    });
}

CapIndex::Cell CapIndex::cell_of(const Vec3f& direction) const {
    return cell_at(direction.x, direction.y, direction.z, static_cast<std::int32_t>(size_));
}

std::array<CapIndex::Cell, batch_size> CapIndex::cells_of(const PointBatch& directions) const {
    std::array<Cell, batch_size> cells{};
    vectorized([&] {
        const auto size = static_cast<std::int32_t>(size_);
        for (std::size_t i = 0; i < directions.count; ++i)
            cells[i] = cell_at(directions.x[i], directions.y[i], directions.z[i], size);
    });
    return cells;
}

}  // namespace nebula
