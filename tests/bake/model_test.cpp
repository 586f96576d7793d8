#include "bake/model.h"

#include <map>

#include "bake/cube_sphere.h"
#include "presets/presets.h"
#include "support/support.h"

namespace nebula::test {
namespace {

Planet gentle_hills() {
    return Planet({.layers = {{.strength = 0.1, .octaves = 2}}});
}

/// From the height function alone, with no mesh.
Vec3 true_normal(const Planet& planet, const Vec3& direction) {
    const Vec3 east = normalize(cross(Vec3(0.3, 0.4, 0.9), direction));
    const Vec3 north = cross(direction, east);
    const auto point = [&](const Vec3& step) {
        const Vec3f unit(normalize(direction + step * 2e-3));
        float height = 0;
        planet.shape().ground({&unit, 1}, {&height, 1});
        return Vec3(unit) * (1.0 + height);
    };
    return normalize(cross(point(east) - point(-east), point(north) - point(-north)));
}

double degrees_between(const Vec3& a, const Vec3& b) {
    return std::atan2(length(cross(a, b)), dot(a, b)) / degree;
}

TEST(CubeSphere, UsesTheEvenMapping) {
    const Vec3f point = cube_to_sphere({1, 0.5, -0.25});
    EXPECT_NEAR(point.x, std::sqrt(1 - 0.125 - 0.03125 + 0.015625 / 3), 1e-7);
    EXPECT_NEAR(length(point), 1, 2e-7);
}

TEST(Mesh, IsClosedWithIdenticalEdges) {
    for (const std::size_t n : {2U, 3U, 16U, 49U}) {
        const PlanetMesh mesh = build_mesh(Planet(make_preset("earth", 1)), n);
        std::map<std::string, std::size_t> welded;
        std::vector<std::size_t> ids;
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            ids.push_back(
                welded.emplace(bytes_of(std::vector{mesh.positions[i]}), i).first->second);
            ASSERT_EQ(mesh.normals[i], mesh.normals[ids.back()]);
        }
        EXPECT_EQ(welded.size(), 6 * (n - 1) * (n - 1) + 2);  // Euler's formula for a sphere.
        std::map<std::pair<std::size_t, std::size_t>, int> edges;
        const auto triangles = mesh_triangles(mesh);
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            ++edges[{ids[triangles[i]], ids[triangles[i % 3 == 2 ? i - 2 : i + 1]]}];
        }
        for (const auto& [edge, count] : edges) {
            ASSERT_EQ(count, 1);
            ASSERT_TRUE(edges.contains({edge.second, edge.first}));
        }
    }
}

TEST(Mesh, OfASphereEnclosesItsVolumeRightSideOut) {
    const PlanetMesh mesh = build_mesh(Planet({}), 65);
    const auto triangles = mesh_triangles(mesh);
    double volume = 0;
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        volume += dot(mesh.positions[triangles[i]],
                      cross(mesh.positions[triangles[i + 1]], mesh.positions[triangles[i + 2]])) /
                  6;
    }
    EXPECT_NEAR(volume, 4 * pi / 3, 0.003);  // Flat triangles of size 0.025 lose about 4 * 0.025^2.
}

TEST(Mesh, NormalsAreThoseOfTheGround) {
    const Planet planet = gentle_hills();
    const PlanetMesh mesh = build_mesh(planet, 257);
    double steepest = 0;
    for (std::size_t i = 0; i < mesh.positions.size(); i += 97) {
        const Vec3 direction = normalize(Vec3(mesh.positions[i]));
        ASSERT_LT(degrees_between(mesh.normals[i], true_normal(planet, direction)), 0.5) << i;
        steepest = std::max(steepest, degrees_between(mesh.normals[i], direction));
    }
    EXPECT_GT(steepest, 10);
}

TEST(Mesh, TakesEveryResolutionUpTo2049) {
    EXPECT_EQ(build_mesh(Planet({}), 2049).positions.size(), 6U * 2049 * 2049);
    EXPECT_THAT(error_of([] { build_mesh(Planet({}), 2050); }), HasSubstr("from 2 to 2049"));
    EXPECT_THAT(error_of([] { build_mesh(Planet({}), 1); }), HasSubstr("from 2 to 2049"));
}

TEST(Model, NormalMapRestoresTheGroundOnACoarseMesh) {
    const Planet planet = gentle_hills();
    const PlanetModel model = bake_model(planet, 9, 512);
    const Image& map = model.textures.normal;
    for (std::size_t i = 0; i < model.tangents.size(); ++i) {
        // As a glTF viewer decodes it.
        const Vec2f texel = model.texture_coordinates[i] * Vec2f(map.width, map.height);
        const Vec3f stored =
            map.at(static_cast<std::size_t>(texel.x), static_cast<std::size_t>(texel.y)) * 2.0F -
            1.0F;
        const Vec3f normal = model.mesh.normals[i];
        const Vec3f shaded = model.tangents[i] * stored.x +
                             cross(normal, model.tangents[i]) * stored.y + normal * stored.z;
        // Half a texel of curvature, and 8 bits.
        ASSERT_LT(
            degrees_between(shaded, true_normal(planet, normalize(Vec3(model.mesh.positions[i])))),
            1.5)
            << i;
    }
}

TEST(Model, IsTheSameBitsOnEveryTargetAndThreadCount) {
    const Planet planet(make_preset("earth", 2));
    expect_same_bits_everywhere([&] {
        const PlanetModel model = bake_model(planet, 70, 64);
        return bytes_of(model.mesh.positions) + bytes_of(model.mesh.normals) +
               bytes_of(model.textures.color.bytes);
    });
}

TEST(Model, CanBeCanceled) {
    EXPECT_THROW(
        bake_model(gentle_hills(), 9, 64, Progress([](double done) { return done < 0.5; })),
        Canceled);
}

}  // namespace
}  // namespace nebula::test
