#include "bake/mesh/simplify.h"
#include "core/math/hash.h"
#include "document/settings_writer.h"
#include "support/models.h"
#include "support/systems.h"

namespace nebula::test {
namespace {

TEST(Property, AnyLayerReadsBackAndMeshesWatertight) {
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, 0);
        const auto whole = [&](std::uint64_t count) {
            return static_cast<std::int64_t>(random.bits() % count);
        };
        PlanetSettings settings{.radius = std::exp(random.uniform(-20, 20)),
                                .seed = whole(INT64_MAX)};
        for (std::int64_t left = whole(3); left >= 0; --left) {
            settings.layers.push_back({.kind = static_cast<LayerKind>(whole(3)),
                                       .seed = whole(99),
                                       .strength = random.uniform(-0.1, 0.2),
                                       .octaves = whole(5),
                                       .frequency = random.uniform(-6, 6),
                                       .offset = {random.uniform(), 1e-300, -3}});
        }
        const std::string text = write_settings(planet_file_table(), &settings);
        const PlanetPointer read = planet_of(text);
        EXPECT_EQ(write_settings(planet_file_table(), &read->settings()), text);
        const auto resolution = static_cast<std::size_t>(12 + whole(30));
        const SurfaceMesh mesh = surface_mesh(build_mesh(*read, resolution));
        EXPECT_EQ(mesh.positions, build_mesh(Planet(settings), resolution).positions);
        const SurfaceMesh less =
            simplified(mesh, static_cast<std::size_t>(200 + whole(1000))).value();
        EXPECT_TRUE(
            (ReadMesh{.positions = less.positions, .triangles = less.triangles}.is_watertight()));
    }
}

TEST(Property, AnyClusterKeepsItsMassAndMomentumThroughMergers) {
    std::size_t mergers = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random(seed, 1);
        const auto point = [&] {
            return Vec3{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
        };
        std::vector<Body> bodies(2 + seed / 2);
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            const Vec3 position = point();
            const Vec3 velocity = point();
            bodies[i] = body(std::to_string(i), random.uniform(0.1, 1), position, velocity, 0.05);
        }
        const auto totals = [](const System& system) {
            glm::dvec4 sum(0);
            for (const Body& each : system.bodies)
                sum += glm::dvec4(each.state.velocity, 1) * each.mass;
            return sum;
        };
        const System start = system_of(bodies, all_methods[seed % all_methods.size()], 1e-3);
        const System end = run(start, 1);
        EXPECT_LT(length(totals(end) - totals(start)), 1e-11) << seed;
        mergers += start.bodies.size() - end.bodies.size();
    }
    EXPECT_GT(mergers, 40U);
}

}  // namespace
}  // namespace nebula::test
