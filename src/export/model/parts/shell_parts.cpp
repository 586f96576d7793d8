#include "export/model/parts/shell_parts.h"

#include "bake/textures/air_tables.h"
#include "bake/textures/planet_textures.h"
#include "planet/paint/rings.h"

namespace nebula {
namespace {

/// Its flat triangles lie outside the radius, so a coarse shell does not cut into the ground.
AssetMesh shell_around(double radius, std::size_t resolution, const PartSink& sink) {
    const SurfaceMesh sphere = sphere_mesh(resolution);
    double nearest = 1;
    for (std::size_t first = 0; first < sphere.triangles.size(); first += 3) {
        const auto corner = [&](std::size_t i) {
            return Vec3(sphere.positions[sphere.triangles[first + i]]);
        };
        nearest = std::min(
            nearest,
            dot(corner(0), normalize(cross(corner(1) - corner(0), corner(2) - corner(0)))));
    }
    return sink.mesh(sphere, radius / nearest);
}

Image ring_strip(const RingSettings& rings, std::uint64_t planet_seed) {
    Image image(2048, 4);
    const double step =
        (rings.outer_radius - rings.inner_radius) / static_cast<double>(image.width);
    for (std::size_t i = 0; i < image.width * image.height; ++i) {
        const double radius =
            rings.inner_radius + (static_cast<double>(i % image.width) + 0.5) * step;
        const auto [color, opacity] = ring_at(rings, planet_seed, radius, step);
        image.set(i % image.width, i / image.width, color.rgb);
        image.alpha.push_back(to_byte(opacity));
    }
    return image;
}

/// `side` is 1 for the sheet that faces north and -1 for the other.
void add_sheet(const RingSettings& rings, std::size_t segments, double side, double lift,
               const PartSink& sink, AssetMesh& mesh) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (std::uint32_t i = 0; i < segments; ++i) {
        const double angle = side * 2 * pi * i / static_cast<double>(segments);
        for (const double across : {0.0, 1.0}) {
            const double radius = std::lerp(rings.inner_radius, rings.outer_radius, across);
            mesh.positions.push_back(
                sink.position({radius * std::cos(angle), radius * std::sin(angle), side * lift}));
            mesh.normals.emplace_back(0, side, 0);
            mesh.coordinates.emplace_back(across, i % 2 == 0 ? 0.45 : 0.55);
        }
        const std::uint32_t here = first + 2 * i;
        const std::uint32_t next = i + 1 < segments ? here + 2 : first;
        mesh.triangles.insert(mesh.triangles.end(),
                              {here, here + 1, next + 1, here, next + 1, next});
    }
}

}  // namespace

void add_clouds(const Planet& planet, std::size_t resolution, std::size_t tile_size,
                const PartSink& sink, const Progress& progress) {
    sink.add(
        "clouds", shell_around(1 + planet.settings().clouds->height, resolution, sink),
        AssetMaterial{.blended = true,
                      .color_texture = sink.add_texture("clouds", TextureRole::color,
                                                        bake_clouds(planet, tile_size, progress))});
}

void add_atmosphere(const Planet& planet, std::size_t resolution, const PartSink& sink) {
    const PlanetSettings& settings = planet.settings();
    const AtmosphereSettings& air = *settings.atmosphere;
    // An even shell has a hard edge, so it ends about where the true air has faded by half.
    double radius = air_floor(planet.shape()) * (1 + 0.5 * air.height);
    if (settings.clouds) radius = std::max(radius, 1.004 + settings.clouds->height);
    const Color color =
        air.style == AirStyle::stylized ? color_at(air.day, Blend::smooth, 0.3F) : air.color;
    sink.add("atmosphere", shell_around(radius, resolution, sink),
             AssetMaterial{.color = to_linear(color),
                           .opacity = static_cast<float>(0.6 * (1 - std::exp(-0.18 * air.density))),
                           .blended = true});
}

void add_rings(const Planet& planet, std::size_t segments, bool two_sheets, const PartSink& sink) {
    const RingSettings& rings = *planet.settings().rings;
    AssetMesh mesh;
    add_sheet(rings, segments, 1, two_sheets ? 1e-4 : 0, sink, mesh);
    if (two_sheets) add_sheet(rings, segments, -1, 1e-4, sink, mesh);
    const std::size_t strip =
        sink.add_texture("rings", TextureRole::color,
                         ring_strip(rings, static_cast<std::uint64_t>(planet.settings().seed)));
    // Rings are lumps that catch a low sun and pass light on, which a flat sheet does not.
    sink.add("rings", std::move(mesh),
             AssetMaterial{.glow = Vec3f(0.25F),
                           .blended = true,
                           .two_sided = !two_sheets,
                           .color_texture = strip,
                           .glow_texture = strip});
}

}  // namespace nebula
