#pragma once

#include <vector>

#include "gravity/motion.h"

namespace nebula {

/// Who pulls and who moves. The first gm.size() rows of a Motion pull on every other row.
struct Gravity {
    std::vector<double> gm;
    std::vector<double> mobility;  ///< For each row and its padding: 1 if it moves, 0 if pinned.

    std::size_t sources() const { return gm.size(); }

    /// About 16,000 pairs: enough work to be worth handing to a thread.
    std::size_t rows_per_task() const { return padded(16384 / (sources() + 1) + 1); }
};

/// Each row's pulls are summed in the order of the sources, in one SIMD lane, so its bits depend
/// neither on lanes nor on threads nor on which massless rows there are.
void find_accelerations(const Gravity& gravity, const Vec3Rows& position, Vec3Rows& acceleration);

/// sum = base + rate * factor. `sum` may be `base`.
void add_scaled(const Vec3Rows& base, const Vec3Rows& rate, double factor, Vec3Rows& sum);

}  // namespace nebula
