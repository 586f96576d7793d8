#include "gravity/forces/forces.h"

#include "core/math/hash.h"
#include "gravity/plain_gravity.h"
#include "support/support.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

TEST(Forces, TheKernelsTakeThePlainLeapfrogStep) {
    System system = system_of({}, Method::leapfrog, 1.0 / 256);
    std::vector<double> gm;
    for (std::size_t i = 0; i < 23; ++i) {
        Random random(5, i);
        const Vec3 position{random.uniform(), random.uniform(), static_cast<double>(i)};
        if (i < 17) gm.push_back(random.uniform());
        system.bodies.push_back(
            body(std::to_string(i), i < 17 ? gm.back() : 0, position, {random.uniform(), 0, 0}));
    }
    std::vector<State> expected = states_of(system);
    for (int step = 0; step < 64; ++step) plain::leapfrog_step(expected, gm, system.step);
    const System found = run(system, 0.25);
    for (std::size_t i = 0; i < expected.size(); ++i) {
        EXPECT_LT(miss(found.bodies[i], expected[i].position), 1e-13) << i;
        EXPECT_LT(distance(found.bodies[i].state.velocity, expected[i].velocity), 1e-13) << i;
    }
}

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
