#include "gravity/forces.h"

#include "core/hash.h"
#include "support/support.h"

namespace nebula::test {
namespace {

TEST(Forces, AreNewtonsForEveryPair) {
    constexpr std::size_t rows = 403;
    Gravity gravity{.mobility = std::vector<double>(padded(rows), 1)};
    gravity.mobility[5] = 0;
    Vec3Rows positions(rows);
    for (std::size_t i = 0; i < rows; ++i) {
        Random random(2, i);
        positions.set(i, {random.uniform(), random.uniform(), random.uniform()});
        if (i < 301) gravity.gm.push_back(random.uniform());
    }
    Vec3Rows found(rows);
    find_accelerations(gravity, positions, {}, found);
    for (std::size_t i = 0; i < rows; ++i) {
        Vec3 expected(0);
        for (std::size_t j = 0; j < gravity.sources() && i != 5; ++j) {
            const Vec3 apart = positions[j] - positions[i];
            if (j != i) expected += normalize(apart) * gravity.gm[j] / length_squared(apart);
        }
        ASSERT_LE(length(found[i] - expected), 1e-13 * length(expected)) << i;
    }
}

}  // namespace
}  // namespace nebula::test
