#include "render/cache/lookup_textures.h"

#include "bake/textures/air_tables.h"
#include "bake/textures/felt_weather.h"
#include "core/math/curve.h"
#include "planet/climate/seasonal_climate.h"
#include "planet/paint/painter.h"
#include "planet/paint/rings.h"

namespace nebula {
namespace {

double luminance(const Vec3& light) {
    return dot(light, Vec3(0.2126, 0.7152, 0.0722));
}

gl::Texture water_texture(const Planet& planet) {
    constexpr std::size_t width = 1024;
    const std::size_t height = planet.settings().color.biomes.empty() ? 1 : 64;
    std::vector<Vec3f> texels;
    texels.reserve(width * height);
    for (std::size_t i = 0; i < width * height; ++i) {
        const Vec2f place = (Vec2f(glm::uvec2(i % width, i / width)) + 0.5F) / Vec2f(width, height);
        texels.push_back(planet.painter().water_color(place.x * place.x, 2 * place.y - 1).rgb);
    }
    return {GL_RGBA8, width, height, gl::texels_of(texels)};
}

gl::Texture season_texture(const SeasonalClimate& climate) {
    const GlobeGrid& grid = climate.grid();
    std::vector<Vec3f> texels(grid.size() * month_count);
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        const ClimateYear year = climate.year_at(
            {grid.longitude(cell % grid.columns), grid.latitude(cell / grid.columns)}, 0);
        for (std::size_t month = 0; month < month_count; ++month)
            texels[month * grid.size() + cell] = {felt_weather(year, month), 0};
    }
    gl::Texture texture(GL_TEXTURE_3D, GL_RG16F, glm::ivec3(grid.columns, grid.rows, month_count),
                        gl::texels_of(texels));
    texture.set(GL_TEXTURE_WRAP_S, GL_REPEAT);
    texture.set(GL_TEXTURE_WRAP_R, GL_REPEAT);
    return texture;
}

/// Resampled to a size at which it can be read with or without filtering. The alpha is the
/// skylight's luminance, which saves the march through the air a lookup at each step.
gl::Texture table_texture(const AirTable& table, const AirTable& skylight) {
    constexpr std::size_t height = 96;
    const AirTable wide{.width = 512, .height = height};
    std::vector<glm::vec4> texels;
    texels.reserve(wide.width * height);
    for (std::size_t i = 0; i < wide.width * height; ++i) {
        const Vec2 place = wide.place_of(i);
        texels.emplace_back(table.at(place.x, place.y), luminance(skylight.at(place.x, place.y)));
    }
    return {GL_RGBA32F, wide.width, height, gl::texels_of(texels)};
}

gl::Texture ring_texture(const RingSettings& rings, std::uint64_t planet_seed) {
    constexpr std::size_t size = 4096;
    const double step = (rings.outer_radius - rings.inner_radius) / size;
    std::vector<glm::vec4> texels;
    texels.reserve(size);
    for (std::size_t i = 0; i < size; ++i) {
        const double radius = rings.inner_radius + (static_cast<double>(i) + 0.5) * step;
        const auto [color, opacity] = ring_at(rings, planet_seed, radius, step);
        texels.emplace_back(to_linear(color) * opacity, opacity);
    }
    gl::Texture texture(GL_RGBA16F, size, 1, gl::texels_of(texels));
    texture.make_mipmaps();
    return texture;
}

}  // namespace

LookupTextures::LookupTextures(const Planet& planet, std::shared_ptr<const Air> same_air)
    : air(std::move(same_air)) {
    const PlanetSettings& settings = planet.settings();
    if (planet.shape().sea_level() && !settings.color.lava) water = water_texture(planet);
    if (planet.shape().climate() && !settings.color.gas && !planet.glows())
        seasons = season_texture(*planet.shape().climate());
    if (settings.atmosphere && !air) {
        const AirTables tables = bake_air(*settings.atmosphere);
        const Vec3 sky = tables.skylight.at(0.5, 0) + 1e-9;
        air = std::make_shared<Air>(table_texture(tables.sunlight, tables.skylight),
                                    table_texture(tables.skylight, tables.skylight),
                                    table_texture(tables.glow, tables.skylight),
                                    sky / luminance(sky));
    }
    if (settings.rings)
        rings = ring_texture(*settings.rings, static_cast<std::uint64_t>(settings.seed));
}

const gl::Texture& LookupTextures::detail(const Planet& planet) {
    if (detail_) return *detail_;
    constexpr std::size_t size = 256;
    const std::vector<SurfaceMaterial>& materials = planet.painter().materials();
    std::vector<glm::vec4> texels;
    texels.reserve(materials.size() * size * size);
    for (const SurfaceMaterial& material : materials) {
        const Texel& mean = material.texture().mean();
        for (std::size_t i = 0; i < size * size; ++i) {
            const Vec2f place = (Vec2f(glm::uvec2(i % size, i / size)) + 0.5F) / float{size};
            const Texel texel = material.texture().sample(place, 1.0F / size);
            const Vec3f shade = (texel.color + 0.01F) / (mean.color + 0.01F);
            texels.emplace_back(0.5F * shade.g, 0.5F + 0.5F * (texel.tilt - mean.tilt),
                                0.5F + 0.5F * (shade.r - shade.b));
        }
    }
    detail_.emplace(GL_TEXTURE_2D_ARRAY, GL_RGBA8, glm::ivec3(size, size, materials.size()),
                    gl::texels_of(texels));
    detail_->repeat();
    detail_->make_mipmaps(GL_LINEAR_MIPMAP_NEAREST);
    return *detail_;
}

}  // namespace nebula
