#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "noise/points.h"

namespace nebula {

/// A round patch of the unit sphere: all within a straight distance of its center.
struct Cap {
    Vec3f center{0};
    float reach = 0;
};

/// Finds the caps that may hold a direction, through a grid on each face of a cube.
class CapIndex {
public:
    CapIndex() = default;
    /// For caps that are smaller the more there are.
    explicit CapIndex(std::span<const Cap> caps);
    /// With so many cells along a face's edge.
    CapIndex(std::span<const Cap> caps, std::size_t size);

    /// A size at which caps of any kind reach about a dozen cells each.
    static std::size_t size_for(std::span<const Cap> caps);

    using Cell = std::int32_t;
    Cell cell_of(const Vec3f& direction) const;
    std::array<Cell, batch_size> cells_of(const PointBatch& directions) const;

    /// In the caps' own order. None that holds a direction of the cell is missing.
    std::span<const std::uint32_t> near(Cell cell) const {
        const auto at = static_cast<std::size_t>(cell);
        return {members_.data() + starts_[at], members_.data() + starts_[at + 1]};
    }

private:
    std::size_t size_ = 1;
    std::vector<std::size_t> starts_;
    std::vector<std::uint32_t> members_;
};

}  // namespace nebula
