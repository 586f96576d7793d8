#include "export/model/parts/ground_parts.h"

#include <algorithm>

#include "bake/mesh/cube_sphere.h"
#include "bake/textures/planet_textures.h"
#include "core/work/long_loops.h"
#include "export/model/color_palette.h"
#include "planet/paint/painter.h"

namespace nebula {
namespace {

enum class Paint { from_above, floor, water };

float usual_roughness(const Planet& planet, Paint paint) {
    const Palette& palette = planet.settings().color;
    return static_cast<float>(paint == Paint::water && !palette.lava ? palette.sea_roughness
                                                                     : palette.roughness);
}

double sea_radius(const Planet& planet) {
    return 1.0 + *planet.shape().sea_level();
}

void add_textured(const Planet& planet, const GroundParts& parts, const PartSink& sink,
                  const Progress& progress) {
    const SurfaceMesh sea =
        parts.ocean_resolution ? sphere_mesh(*parts.ocean_resolution) : SurfaceMesh{};
    const SurfaceMesh& carrier = parts.terrain != nullptr ? *parts.terrain : sea;
    std::vector<Vec3f> tangents = mesh_tangents(carrier, progress.part(0, 0.05));
    PlanetTextures textures =
        bake_textures(planet, carrier, tangents, parts.tile_size, progress.part(0.05, 1));
    AssetMaterial material{.usual_roughness = usual_roughness(planet, Paint::from_above)};
    if (parts.terrain != nullptr)
        material.normal_texture =
            sink.add_texture("", TextureRole::normal, std::move(textures.normal));
    material.color_texture = sink.add_texture("", TextureRole::color, std::move(textures.color));
    material.surface_texture =
        sink.add_texture("", TextureRole::surface, std::move(textures.roughness));
    if (parts.shines || textures.glow) {
        material.glow = Vec3f(1);
        material.glow_texture =
            textures.glow ? sink.add_texture("", TextureRole::emission, std::move(*textures.glow))
                          : material.color_texture;
    }
    if (parts.terrain != nullptr) {
        AssetMesh mesh = sink.mesh(*parts.terrain);
        for (Vec3f& tangent : tangents) tangent = y_up(tangent);
        mesh.tangents = std::move(tangents);
        sink.add("terrain", std::move(mesh), material);
    }
    material.normal_texture.reset();
    material.usual_roughness = usual_roughness(planet, Paint::water);
    if (parts.ocean_resolution) sink.add("ocean", sink.mesh(sea, sea_radius(planet)), material);
}

/// Linear. With one color to a place, what glows takes the color of its light.
std::vector<Vec3f> colors_at(const Planet& planet, std::vector<Vec3f> places, Paint paint,
                             const Progress& progress) {
    const auto footprint =
        static_cast<float>(std::sqrt(4 * pi / static_cast<double>(places.size())));
    std::vector<Vec3f> colors(places.size());
    parallel_for(places.size(), 16384, progress, [&](std::size_t begin, std::size_t end) {
        const std::span part = std::span(places).subspan(begin, end - begin);
        for (Vec3f& place : part) place = normalize(place);
        auto [heights, ejecta, water, lies] = GroundSamples(planet.shape(), part, footprint);
        if (paint == Paint::water) {
            water.clear();
            for (float& height : heights) height = std::min(height, *planet.shape().sea_level());
        }
        std::vector<Material> materials(part.size());
        planet.painter().paint(
            {part, heights, ejecta, {}, footprint, paint == Paint::floor, true, water, {}, lies},
            materials);
        std::ranges::transform(materials, &colors[begin], [](const Material& material) {
            return glm::max(to_linear(material.color), to_linear(material.glow));
        });
    });
    return colors;
}

/// `centers` gets a place within each triangle.
AssetMesh faceted(const SurfaceMesh& surface, double size, const PartSink& sink,
                  std::vector<Vec3f>& centers, const Progress& progress) {
    AssetMesh mesh{.closed = true};
    mesh.triangles.reserve(surface.triangles.size());
    mesh.positions.reserve(surface.triangles.size());
    mesh.normals.reserve(surface.triangles.size());
    for (std::size_t first = 0; first < surface.triangles.size(); first += 3) {
        report_seldom(progress, first, surface.triangles.size());
        const auto corner = [&](std::size_t i) {
            return Vec3(surface.positions[surface.triangles[first + i]]) * size;
        };
        centers.emplace_back(corner(0) + corner(1) + corner(2));
        for (std::size_t i = 0; i < 3; ++i) {
            mesh.triangles.push_back(static_cast<std::uint32_t>(first + i));
            mesh.positions.push_back(sink.position(corner(i)));
            mesh.normals.emplace_back(
                y_up(normalize(cross(corner(1) - corner(0), corner(2) - corner(0)))));
        }
    }
    return mesh;
}

/// Gives each triangle its color as a UV, and returns the texture. Unity's and Unreal's stock
/// materials ignore vertex colors.
Image use_palette(AssetMesh& mesh, const std::vector<Vec3f>& colors, const Progress& progress) {
    ColorPalette palette;
    std::vector<std::size_t> numbers(colors.size());
    for (std::size_t i = 0; i < colors.size(); ++i) {
        report_seldom(progress, i, colors.size());
        numbers[i] = palette.number_of(from_linear(colors[i]));
    }
    mesh.coordinates.reserve(3 * numbers.size());
    for (const std::size_t number : numbers)
        mesh.coordinates.insert(mesh.coordinates.end(), 3, palette.coordinates(number));
    return palette.image();
}

/// The first UVs tell which of the six channels holds a vertex's face, and the second its place
/// there.
void use_packed_layout(AssetMesh& mesh) {
    // The channels are in a cube map's order, on the model's axes.
    constexpr std::array<std::size_t, face_count> channels{0, 1, 5, 4, 2, 3};
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const std::size_t channel = channels[atlas::face_at(mesh.coordinates[i])];
        const Vec3 out = cube_map_direction(channel, {0, 0}, 1);
        const Vec3 place = Vec3(mesh.positions[i]) / dot(Vec3(mesh.positions[i]), out) - out;
        const auto share = [&](const Vec2& middle_of_edge) {
            return 0.5 +
                   std::sqrt(0.5) * dot(place, cube_map_direction(channel, middle_of_edge, 1));
        };
        mesh.coordinates[i] = {(static_cast<double>(channel) + 0.5) / face_count, 0.5};
        mesh.second_coordinates.emplace_back(share({0.5, 0}), share({0, 0.5}));
    }
}

void add_colored(const Planet& planet, const GroundParts& parts, const PartSink& sink,
                 const Progress& progress) {
    const bool glows = parts.shines || planet.settings().color.star;
    const auto add = [&](const char* part, const SurfaceMesh& surface, double size, Paint paint,
                         const Progress& stage) {
        // Engines keep materials by name, so this must not pass for the textured one.
        AssetMaterial material{.name = "_colored", .roughness = usual_roughness(planet, paint)};
        if (parts.style == MeshStyle::packed) {
            AssetMesh mesh = sink.mesh(surface, size);
            mesh.colors = colors_at(planet, surface.positions, paint, stage);
            use_packed_layout(mesh);
            if (glows) material.glow = mesh.colors.front();
            sink.add(part, std::move(mesh), material);
            return;
        }
        std::vector<Vec3f> centers;
        AssetMesh mesh = faceted(surface, size, sink, centers, stage.part(0, 0.2));
        const auto colors = colors_at(planet, std::move(centers), paint, stage.part(0.2, 0.9));
        material.color_texture = sink.add_palette(part, TextureRole::color,
                                                  use_palette(mesh, colors, stage.part(0.9, 1)));
        if (glows) {
            material.glow = Vec3f(1);
            material.glow_texture = material.color_texture;
        }
        sink.add(part, std::move(mesh), material);
    };
    if (parts.terrain != nullptr)
        add("terrain", *parts.terrain, 1, parts.ocean_resolution ? Paint::floor : Paint::from_above,
            progress.part(0, 0.6));
    if (parts.ocean_resolution)
        add("ocean", sphere_mesh(*parts.ocean_resolution), sea_radius(planet), Paint::water,
            progress.part(0.6, 1));
}

}  // namespace

void add_ground(const Planet& planet, const GroundParts& parts, const PartSink& sink,
                const Progress& progress) {
    if (parts.terrain == nullptr && !parts.ocean_resolution) return;
    if (parts.bare && parts.terrain != nullptr) {
        sink.add("terrain", sink.mesh(*parts.terrain), std::nullopt);
    } else if (parts.style == MeshStyle::textured) {
        add_textured(planet, parts, sink, progress);
    } else {
        add_colored(planet, parts, sink, progress);
    }
}

}  // namespace nebula
