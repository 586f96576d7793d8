#include "planet/cap_index.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace nebula {
namespace {

/// A direction as a face sees it: across, up, and out of the face.
Vec3 seen_from(std::size_t face, const Vec3& v) {
    const auto axis = static_cast<int>(face / 2);
    return {v[(axis + 1) % 3], v[(axis + 2) % 3], face % 2 == 0 ? v[axis] : -v[axis]};
}

/// The part of a face's width, from -1 to 1, that a cap can reach. Empty if x > y.
Vec2 reach_across(double across, double out, double angle) {
    const double spread = std::sin(std::min(angle, pi / 2)) / std::hypot(across, out);
    if (!(spread < 1)) return {-1, 1};
    const double from = std::atan2(across, out) - std::asin(spread);
    const double to = std::atan2(across, out) + std::asin(spread);
    if (from > pi / 4 || to < -pi / 4) return {1, -1};
    return {std::tan(std::max(from, -pi / 4)), std::tan(std::min(to, pi / 4))};
}

}  // namespace

std::size_t CapIndex::cell_along(double place) const {
    const auto cells = static_cast<double>(size_);
    return static_cast<std::size_t>(std::max(0.0, std::min((place + 1) * 0.5 * cells, cells - 1)));
}

CapIndex::CapIndex(std::span<const Cap> caps)
    : size_(
          std::clamp<std::size_t>(static_cast<std::size_t>(std::sqrt(caps.size()) * 1.5), 16, 512)),
      starts_(6 * size_ * size_ + 1) {
    const double cell_size = 2 / static_cast<double>(size_);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> entries;
    for (std::uint32_t i = 0; i < caps.size(); ++i) {
        // Generous, so that the library's rounding here can never decide a height.
        const double reach = caps[i].reach * 1.001 + 1e-5;
        const double angle = 2 * std::asin(std::min(reach / 2, 1.0));
        for (std::size_t face = 0; face < 6; ++face) {
            const Vec3 center = seen_from(face, caps[i].center);
            if (center.z + reach < 0.57) continue;
            const Vec2 across = reach_across(center.x, center.z, angle);
            const Vec2 up = reach_across(center.y, center.z, angle);
            for (std::size_t row = cell_along(up.x); row <= cell_along(up.y); ++row) {
                for (std::size_t column = cell_along(across.x); column <= cell_along(across.y);
                     ++column) {
                    const Vec3 middle =
                        normalize(Vec3((Vec2(column, row) + 0.5) * cell_size - 1.0, 1));
                    if (length(middle - center) > reach + 0.71 * cell_size) continue;
                    entries.emplace_back((face * size_ + row) * size_ + column, i);
                    ++starts_[entries.back().first];
                }
            }
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    members_.resize(entries.size());
    for (const auto& [cell, cap] : std::views::reverse(entries)) members_[--starts_[cell]] = cap;
}

std::span<const std::uint32_t> CapIndex::near(const Vec3f& direction) const {
    const Vec3f size = glm::abs(direction);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const auto face = static_cast<std::size_t>(2 * axis) + (direction[axis] < 0 ? 1 : 0);
    const Vec3 seen = seen_from(face, direction);
    const std::size_t cell =
        (face * size_ + cell_along(seen.y / seen.z)) * size_ + cell_along(seen.x / seen.z);
    return std::span(members_).subspan(starts_[cell], starts_[cell + 1] - starts_[cell]);
}

}  // namespace nebula
