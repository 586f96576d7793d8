#include "bake/region/close_paint.h"

#include "bake/textures/felt_weather.h"
#include "core/math/places.h"
#include "planet/climate/seasonal_climate.h"
#include "planet/ground/fine_ground.h"
#include "planet/paint/painter.h"

namespace nebula {
namespace {

float& share_of(CloseLook& look, GroundLayer layer) {
    return look.layers.at(static_cast<std::size_t>(layer));
}

void lay_over(CloseLook& look, GroundLayer layer, float share) {
    for (float& other : look.layers) other *= 1 - share;
    share_of(look, layer) += share;
}

/// Only a fine ground says what it is covered with.
Cover cover_by_biome(Biome biome) {
    using enum Biome;
    const auto among = [&](std::initializer_list<Biome> biomes) {
        return std::ranges::count(biomes, biome) > 0 ? 1.0F : 0.0F;
    };
    return {.plants = among({tundra, taiga, forest, rainforest, grassland}),
            .sand = among({desert, beach}),
            .snow = among({ice}),
            .water = among({lake, river})};
}

/// `level` is the cosine of the slope.
void share_out(CloseLook& look, const Cover& cover, float level) {
    const float green = std::max(cover.trees, cover.plants);
    const float bare = std::max(1 - green - cover.sand - cover.snow, 0.0F);
    const float rock = bare * (1 - ramp(0.8F, 0.92F, level));
    look.layers = {green - cover.trees, cover.trees, bare - rock, rock, cover.sand, cover.snow};
    for (float& share : look.layers) share /= green + bare + cover.sand + cover.snow;
}

}  // namespace

ClosePaint::ClosePaint(const Planet& planet, const NoiseWaves& noise, double season)
    : planet_(planet), noise_(noise), season_(season) {}

Vec2f ClosePaint::weather_at(const Vec3& up) const {
    if (!planet_.shape().climate() || planet_.glows()) return {HUGE_VALF, 0};
    const ClimateYear year = planet_.shape().climate()->year_at(place_of_direction(up), 0);
    const double months = (season_ + 1) * month_count - 0.5;
    const auto month = static_cast<std::size_t>(months);
    Vec2f weather = glm::mix(felt_weather(year, month), felt_weather(year, month + 1),
                             static_cast<float>(months - std::floor(months)));
    weather.x += 0.8F * noise_(up * 9.0).w + 0.5F * noise_(octave_turn * up * 41.0).w +
                 0.3F * noise_(up * 173.0).w;
    return weather;
}

void ClosePaint::add_grain(CloseLook& look, const Vec3& meters, double footprint,
                           float trees) const {
    const float rock = share_of(look, GroundLayer::rock);
    const float soil = share_of(look, GroundLayer::soil);
    const float green = share_of(look, GroundLayer::grass) + share_of(look, GroundLayer::litter);
    Vec3f shade(1);
    Vec3 bend(0);
    // Each size bends the next, so that none is seen to repeat.
    for (const double size : {28 * footprint, 9 * footprint, 3 * footprint}) {
        const glm::vec4 n = noise_(meters / size + bend);
        bend = 0.75 * bend + 0.3 * Vec3(n.z, n.x, n.y);
        const auto under = [&](double limit) {
            return static_cast<float>(1 - ramp(limit / 4, limit, size));
        };
        const float crack = 1 - ramp(0.0F, 0.22F, std::abs(n.w));
        shade += rock * (0.04F * n.w - 0.12F * crack + 0.015F) * under(300) +
                 n.w * (0.045F * green + 0.03F * soil + 0.008F) * (0.65F + 0.35F * under(4)) +
                 n.w * 0.08F * trees * under(160) + Vec3f(1, 0, -1) * (0.015F * green * n.x);
    }
    look.color.rgb *= shade;
}

void ClosePaint::add_sea(CloseLook& look, float ground, float north) const {
    const Shape& shape = planet_.shape();
    const WaterSettings& water = planet_.settings().color.water;
    const float depth = shape.depth_share(ground);
    const Vec3f color = to_linear(planet_.painter().water_color(depth, north));
    const float clear = std::exp(-2 * depth / std::max(static_cast<float>(water.clarity), 1e-6F));
    // The floor takes on the water's hue before it fades.
    const Vec3f hue =
        glm::mix(color / std::max({color.r, color.g, color.b, 1e-3F}), Vec3f(1), clear * clear);
    const float foam = 0.7F * (1 - ramp(0.0F, static_cast<float>(5e-4 * water.foam), depth));
    look.color =
        from_linear(glm::mix(color * (1 - clear) + to_linear(look.color) * hue * (0.85F * clear),
                             0.8F * to_linear(water.foam_color), foam));
}

std::vector<CloseLook> ClosePaint::row(const SurfaceGrid& grid, std::size_t row, std::size_t width,
                                       float canopy) const {
    const Shape& shape = planet_.shape();
    const Palette& palette = planet_.settings().color;
    const double radius = planet_.settings().radius;
    const Color snow_color = palette.climate.value_or(ClimateSettings{}).ice;
    std::vector<CloseLook> looks(width);
    Vec2f weather(0);
    for (std::size_t column = 0; column < width; ++column) {
        const std::size_t at = grid.index(column, row);
        const Material& material = grid.material(at);
        const Vec3 up = grid.exact_direction(at);
        const float ground = grid.ground(at);
        const auto level = static_cast<float>(dot(Vec3(grid.ground_normal(at)), up));
        const Cover cover =
            shape.fine() != nullptr ? material.cover : cover_by_biome(material.biome);
        const bool at_sea = shape.is_sea(grid.surface(at));
        CloseLook& look = looks[column];
        look.color = {material.color.rgb * (0.75F + 0.25F * material.occlusion)};
        look.glow = material.glow;
        look.water = at_sea ? 1 : cover.water;
        share_out(look, cover, level);
        lay_over(look, GroundLayer::sand, look.water);
        const float gray = dot(look.color.rgb, Vec3f(0.2126F, 0.7152F, 0.0722F));
        mix_in(look.color, {gray * Vec3f(1.32F, 1.08F, 0.7F)},
               0.6F * share_of(look, GroundLayer::litter) * (1 - canopy));
        if (shape.fine() != nullptr)
            add_grain(look, up * (radius * (1.0 + ground)), grid.footprint() * radius,
                      cover.trees * canopy);
        if (palette.lava) continue;

        // Sand is dark where the last wave has been.
        if (shape.sea_level() && shape.fine() != nullptr && material.frozen < 0.5F)
            look.color.rgb *=
                0.78 + 0.22 * ramp(0.05, 0.22, (grid.surface(at) - *shape.sea_level()) * radius);
        if (column % 8 == 0) weather = weather_at(up);
        const float warmth =
            weather.x - std::max(shape.altitude(grid.surface(at)), 0.0F) * SeasonalClimate::lapse;
        look.ice = look.water * std::max(1 - ramp(-9.0F, -8.0F, warmth), material.frozen);
        if (at_sea && material.frozen < 0.5F) add_sea(look, ground, static_cast<float>(up.z));
        // Snow slides off cliffs, and woods show dark through it.
        const float lying = std::min(-2.2F - warmth, 3.0F) - 14 * (1 - level) - 6 * (1 - weather.y);
        const float snow = std::max(
            ramp(-0.5F, 0.5F, lying) * (1 - 0.7F * cover.trees * canopy) * (1 - look.water),
            look.ice);
        mix_in(look.color, snow_color, std::max(snow - material.frozen, 0.0F));
        lay_over(look, GroundLayer::snow, snow);
        look.water -= look.ice;
    }
    return looks;
}

}  // namespace nebula
