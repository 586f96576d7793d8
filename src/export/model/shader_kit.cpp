#include "export/model/shader_kit.h"

#include <map>

#include <nlohmann/json.hpp>

#include "bake/maps/map_layouts.h"
#include "bake/textures/air_tables.h"
#include "core/work/parallel.h"
#include "export/model/formats/gltf_writer.h"
#include "export/png_file.h"
#include "planet/paint/painter.h"

namespace nebula {
namespace {

using Json = nlohmann::ordered_json;

Json linear_color(const Color& color) {
    const Vec3f light = to_linear(color);
    return {light.r, light.g, light.b};
}

/// As ocean.frag describes it.
Image sea_map(const Planet& planet) {
    const Shape& shape = planet.shape();
    const SurfaceGrid::Layout layout = equirectangular_layout(2048);
    const float deepest = std::max(*shape.sea_level() - shape.base_lowest(), 1e-9F);
    Image image(layout.width, layout.height);
    parallel_for(layout.height, 32, [&](std::size_t begin, std::size_t end) {
        const SurfaceGrid grid(planet, layout, begin, end);
        for (std::size_t y = begin; y < end; ++y) {
            for (std::size_t x = 0; x < layout.width; ++x) {
                const std::size_t at = grid.index(x, y);
                const float depth = (*shape.sea_level() - grid.ground(at)) / deepest;
                image.set(x, y,
                          {0.2F + 0.8F * std::copysign(std::sqrt(std::abs(depth)), depth),
                           grid.material(at).frozen, 0});
            }
        }
    });
    return image;
}

/// `color(place)` gets the place of each pixel's center, from 0 to 1 across and down.
template <class Colorer>
Image color_table(std::size_t width, std::size_t height, const Colorer& color) {
    Image image(width, height);
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x)
            image.set(x, y, color((Vec2f(x, y) + 0.5F) / Vec2f(width, height)).rgb);
    }
    return image;
}

}  // namespace

void write_shader_kit(const Planet& planet, const Asset& model, Compression compression,
                      double radius, const std::filesystem::path& folder, OutputSet& files,
                      const Progress& progress) {
    static const std::map<std::string_view, std::string_view> texts{
#include "kit.inc"
    };
    for (const auto& [name, text] : texts) files.write(folder / name, text);
    files.write(folder / "planet.glb", gltf_bytes(model, true, compression, progress));
    const auto texture = [&](const char* name, const Image& image) {
        files.write(folder / name, encode_png(image));
        return name;
    };

    const PlanetSettings& settings = planet.settings();
    const Palette& palette = settings.color;
    Json json{{"name", settings.name}, {"radius", radius}};
    json["reach"] = settings.rings ? settings.rings->outer_radius : 1.0 + planet.shape().highest();
    if (planet.shape().sea_coverage() > 0 && !palette.lava) {
        const Image colors = color_table(512, 64, [&](const Vec2f& place) {
            return planet.painter().water_color(place.x * place.x, 1 - 2 * place.y);
        });
        const WaterSettings& water = palette.water;
        json["ocean"] = {
            {"shell_radius", 1.0 + *planet.shape().sea_level()},
            {"sea_map", texture("sea_map.png", sea_map(planet))},
            {"water_colors", texture("water_colors.png", colors)},
            {"floor_color",
             linear_color(palette.climate ? palette.climate->beach
                                          : color_at(palette.gradient, palette.blend, 0))},
            {"sea_roughness", palette.sea_roughness},
            {"clarity", water.clarity},
            {"foam", water.foam},
            {"foam_color", linear_color(water.foam_color)},
            {"waves", water.waves},
            {"wave_size", water.wave_size},
            {"wave_speed", water.wave_speed}};
    }
    if (const auto& air = settings.atmosphere) {
        const AirTable glow = bake_air(*air).glow;
        const Image colors = color_table(256, 64, [&](const Vec2f& place) {
            const double root = 2 * place.x - 1;
            return from_linear(glm::min(glow.at(root * std::abs(root), place.y) / 2.0, 1.0));
        });
        const AirProfile profile(*air);
        json["atmosphere"] = {{"shell_radius", air_floor(planet.shape()) * (1 + air->height)},
                              {"air_floor", air_floor(planet.shape())},
                              {"air_colors", texture("air_colors.png", colors)},
                              {"sharpness", profile.sharpness},
                              {"thickness", profile.thickness},
                              {"ground_veil", profile.ground_veil}};
    }
    files.write(folder / "parameters.json", json.dump(2) + '\n');
}

}  // namespace nebula
