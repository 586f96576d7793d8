#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/vec.h"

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
    explicit CapIndex(std::span<const Cap> caps);

    /// In the caps' own order. None that holds the direction is missing.
    std::span<const std::uint32_t> near(const Vec3f& direction) const;

private:
    std::size_t cell_along(double place) const;

    std::size_t size_ = 1;
    std::vector<std::size_t> starts_;
    std::vector<std::uint32_t> members_;
};

}  // namespace nebula
