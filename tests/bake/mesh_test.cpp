#include "bake/mesh/mesh.h"

#include <map>

#include "bake/mesh/cube_sphere.h"
#include "bake/mesh/simplify.h"
#include "bake/mesh/triangle_finder.h"
#include "bake/textures/planet_textures.h"
#include "bake/textures/surface_grid.h"
#include "presets/presets.h"
#include "support/models.h"

namespace nebula::test {
namespace {

Planet gentle_hills() {
    return Planet({.layers = {{.strength = 0.1, .octaves = 2}}});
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

TEST(Textures, NormalMapRestoresTheGroundOnACoarseMesh) {
    const Planet planet = gentle_hills();
    const SurfaceMesh mesh = surface_mesh(build_mesh(planet, 9));
    const std::vector<Vec3f> tangents = mesh_tangents(mesh);
    const Image map = bake_textures(planet, mesh, tangents, 512).normal;
    for (std::size_t i = 0; i < tangents.size(); ++i) {
        // As a glTF viewer decodes it.
        const glm::uvec2 texel(mesh.coordinates[i] * Vec2f(map.width, map.height));
        const Vec3f stored = map.at(texel.x, texel.y) * 2.0F - 1.0F;
        const Vec3f normal = mesh.normals[i];
        const Vec3f shaded =
            tangents[i] * stored.x + cross(normal, tangents[i]) * stored.y + normal * stored.z;
        // Half a texel of curvature, and 8 bits.
        ASSERT_LT(degrees_between(shaded, true_normal(planet, mesh.positions[i])), 1.5) << i;
    }
}

TEST(Textures, ShowNoSeamInMipmapsOf64Pixels) {
    const PlanetPointer planet =
        planet_of("color.gradient = ['#000', '#fff']\n[[layer]]\noctaves = 1");
    const SurfaceMesh mesh = surface_mesh(build_mesh(*planet, 17));
    const Image map = bake_textures(*planet, mesh, mesh_tangents(mesh), 512).color;
    const auto mip = [&](const glm::uvec2& texel) {
        float sum = 0;
        for (unsigned i = 0; i < 64; ++i) sum += map.at(8 * texel.x + i % 8, 8 * texel.y + i / 8).r;
        return sum / 64;
    };
    const auto filtered = [&](std::size_t vertex) {
        const Vec2f place = mesh.coordinates[vertex] * Vec2f(3 * 64, 2 * 64) - 0.5F;
        const glm::uvec2 low(place);
        const Vec2f share = glm::fract(place);
        return std::lerp(std::lerp(mip(low), mip(low + glm::uvec2(1, 0)), share.x),
                         std::lerp(mip(low + glm::uvec2(0, 1)), mip(low + 1U), share.x), share.y);
    };
    std::map<std::uint32_t, std::size_t> first_at;
    const std::vector<std::uint32_t> points = weld(mesh.positions);
    for (std::size_t i = 0; i < points.size(); ++i)
        ASSERT_NEAR(filtered(i), filtered(first_at.emplace(points[i], i).first->second), 3.0 / 255)
            << i;
    EXPECT_EQ(first_at.size(), 6U * 16 * 16 + 2);
}

TEST(Textures, AndASimplifiedMeshAreTheSameBitsOnEveryTargetAndThreadCount) {
    const Planet planet(make_preset("earth", 2));
    expect_same_bits_everywhere([&] {
        const SurfaceMesh mesh = simplified(surface_mesh(build_mesh(planet, 70)), 5000).value();
        const PlanetTextures textures = bake_textures(planet, mesh, mesh_tangents(mesh), 64);
        return bytes_of(mesh.positions) + bytes_of(mesh.normals) + bytes_of(textures.color.bytes) +
               bytes_of(textures.normal.bytes);
    });
}

TEST(Textures, QuickSlopesGiveNearlyTheSamePaintWithTheSameBitsEverywhere) {
    const Planet planet(make_preset("earth", 2));
    const auto paint = [&](bool quick) {
        Image image(1024, 3 * 32);
        // Two of the strips have a pixel right on a pole.
        for (const std::size_t strip : {0U, 1U, 2U}) {
            const SurfaceGrid::Layout layout{
                .projection =
                    [strip](double column, double row) {
                        return exact_face_direction(3 + strip,
                                                    atlas::place_of(Vec2(column, row) + 0.5, 1024));
                    },
                .width = 1024,
                .height = 1024,
                .footprint = 1.6F / 1024,
                .quick_slopes = quick};
            SurfaceGrid::for_painted_rows(
                planet, layout, 496, 528, [&](const SurfaceGrid& grid, std::size_t row) {
                    for (std::size_t x = 0; x < 1024; ++x)
                        image.set(x, 32 * strip + row - 496,
                                  grid.material(grid.index(x, row)).color.rgb);
                });
        }
        return image.bytes;
    };
    const auto exact = paint(false);
    const auto quick = paint(true);
    std::size_t changed = 0;
    std::size_t far_off = 0;
    for (std::size_t i = 0; i < exact.size(); ++i) {
        changed += exact[i] != quick[i] ? 1U : 0U;
        far_off += std::abs(exact[i] - quick[i]) > 2 ? 1U : 0U;
    }
    EXPECT_GT(changed, 0U);
    EXPECT_LT(changed, exact.size() / 30);
    EXPECT_LT(far_off, exact.size() / 5000);
    expect_same_bits_everywhere([&] { return bytes_of(paint(true)); });
}

TEST(TriangleFinder, ARunHasWhatEachOfItsPlacesHasAlone) {
    const SurfaceMesh mesh =
        simplified(surface_mesh(build_mesh(Planet(make_preset("earth", 2)), 40)), 2000).value();
    const TriangleFinder finder(
        mesh, 0, [&](std::uint32_t vertex) { return atlas::place_at(mesh.coordinates[vertex]); });
    constexpr double step = 0.003;
    for (int row = -21; row <= 21; ++row) {
        for (int column = -350; column <= 350;) {
            const TriangleFinder::Run run = finder.find_run({column * step, row * 0.05}, step);
            for (std::size_t i = 0; i < run.count; ++i, ++column) {
                ASSERT_LT(distance(run.first.blend(mesh.normals) +
                                       run.change.blend(mesh.normals) * static_cast<float>(i),
                                   finder.find({column * step, row * 0.05}).blend(mesh.normals)),
                          1e-3)
                    << column << " " << row;
            }
        }
    }
}

TEST(Textures, CanBeCanceled) {
    const SurfaceMesh mesh = sphere_mesh(9);
    EXPECT_THROW(bake_textures(gentle_hills(), mesh, mesh_tangents(mesh), 64,
                               Progress([](double done) { return done < 0.5; })),
                 Canceled);
}

TEST(Simplify, KeepsALargeMeshWatertight) {
    for (const char* preset : {"earth", "lava"}) {
        const SurfaceMesh mesh =
            simplified(surface_mesh(build_mesh(Planet(make_preset(preset, 7)), 218, Sea::drained)),
                       141'944)
                .value();
        EXPECT_TRUE(
            (ReadMesh{.positions = mesh.positions, .triangles = mesh.triangles}.is_watertight()));
        EXPECT_EQ(std::ranges::max(weld(mesh.positions)) + 1,
                  mesh.triangle_count() / 2 + 2);  // Euler's formula.
    }
}

}  // namespace
}  // namespace nebula::test
