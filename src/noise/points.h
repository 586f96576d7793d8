#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "core/math/vec.h"

namespace nebula {

/// Noise works on batches small enough to stay in the first-level cache.
inline constexpr std::size_t batch_size = 256;

/// Kernels work on whole vectors, so they read and write past the count, up to the batch's end.
struct alignas(64) FloatBatch : std::array<float, batch_size> {};

struct PointBatch {
    FloatBatch x{};
    FloatBatch y{};
    FloatBatch z{};
    std::size_t count = 0;

    Vec3f operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }
    /// At most a batch of them.
    void assign(std::span<const Vec3f> points);

    void set(std::size_t i, const Vec3f& point) {
        x[i] = point.x;
        y[i] = point.y;
        z[i] = point.z;
    }
};

}  // namespace nebula
