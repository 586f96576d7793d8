#include "bake/sky/sky_clouds.h"

#include "bake/region/height_grid.h"
#include "core/math/curve.h"
#include "planet/paint/clouds.h"

namespace nebula {
namespace {

/// The density rises from 0 to 1 while the field rises by this much.
constexpr float cloud_edge = 0.55F;

/// Along a step over which the field changes evenly.
float mean_cloud_density(float from, float to) {
    const Vec2f ends = Vec2f(from, std::abs(to - from) < 1e-3F ? to + 2e-3F : to) / cloud_edge;
    const Vec2f within = glm::clamp(ends, 0.0F, 1.0F);
    const Vec2f sums = within * within * within / 3.0F + glm::max(ends - 1.0F, 0.0F);
    return (sums.y - sums.x) / (ends.y - ends.x);
}

}  // namespace

SkyClouds::SkyClouds(const Planet& planet, const glm::dmat3& axes, const SkyAir& air,
                     const NoiseWaves& noise)
    : settings_(*planet.settings().clouds),
      is_deep_(settings_.thickness > 0 && planet.shape().fine() != nullptr),
      floor_(1 + settings_.height),
      axes_(axes),
      air_(air),
      noise_(noise),
      reach_(std::min(2.5 * std::sqrt(2 * (settings_.height + settings_.thickness) + 1e-4), 0.99)),
      // The renderer's map has about these steps, and the field adds all that is finer.
      size_(is_deep_ ? 8 + static_cast<std::size_t>(reach_ / 0.001) : 768),
      map_(size_ * size_) {
    std::vector<Vec3f> directions(map_.size());
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const Vec2 out = reach_ * (2.0 * HeightGrid{size_}.share_of(i) - 1.0);
        directions[i] = normalize(axes * Vec3(out, std::sqrt(std::max(1 - dot(out, out), 0.0))));
    }
    Clouds(settings_, static_cast<std::uint64_t>(planet.settings().seed), planet.shape().climate())
        .opacity(directions, map_);
}

float SkyClouds::cover(const Vec3& place) const {
    const Vec2 out(normalize(place) * axes_);
    return between_neighbors(size_, (out / reach_ + 1.0) * (static_cast<double>(size_ - 1) / 2),
                             [&](std::size_t i) { return map_[i]; });
}

glm::vec4 SkyClouds::field(const Vec3& place, double footprint, int octaves) const {
    const double radius = length(place);
    const auto height = static_cast<float>((radius - floor_) / settings_.thickness);
    const glm::vec4 weather = noise_(place / (23 * settings_.thickness));
    const float covered = cover(place) / static_cast<float>(std::max(settings_.opacity, 0.01));
    const auto fair =
        static_cast<float>(settings_.coverage > 0 ? 2 * std::min(settings_.coverage, 0.3) : -9);
    const float deck = 1.3F * ramp(0.8F, 1.0F, covered);
    const Vec3 at = place / settings_.thickness + 0.8 * Vec3(weather);
    glm::vec4 sum(0);
    glm::dmat3 turn(1);
    double size = 3.1;
    double strength = 0.7;
    for (int octave = 0; octave < octaves; ++octave) {
        glm::dvec4 n = noise_(turn * at / size);
        if (octave >= 2)
            n = {Vec3(n) * (0.55 * std::clamp(3 * n.w, -1.0, 1.0)), std::abs(n.w) - 0.8};
        sum += strength * ramp(2.5, 9.0, size * settings_.thickness / footprint) *
               glm::dvec4(Vec3(n) * turn * (3.6 / size), n.w);
        turn = octave_turn * turn;
        size /= 3;
        strength *= octave == 1 ? 0.7 : 0.42;
    }
    const float top = glm::mix(1.9F, 3.0F, covered) + deck;
    const float low = std::clamp(1 - 6 * height, 0.0F, 1.0F);
    return {Vec3f(sum) - Vec3f(place / radius) * (2 * top * height + 0.3F),
            sum.w - glm::mix(1.6F - 0.3F * weather.w - fair, -1.25F, covered) + deck -
                top * height * height - 0.7F * low * low};
}

Vec3f SkyClouds::deep_light(const SightLine& line, double way, double pixel, float opacity) const {
    const Vec3 place = line.at(way);
    const Vec3& sun = air_.to_sun();
    const auto toward_sun = [&](double share, int octaves) {
        return field(place + sun * (share * settings_.thickness), way * pixel, octaves).w;
    };
    const double buried = 0.7 * std::max(toward_sun(0.1, 3) + 0.1, 0.0) +
                          0.8 * std::max(toward_sun(0.35, 2) + 0.2, 0.0);
    const double facing = -dot(normalize(Vec3(field(place, way * pixel, 5))), sun);
    const double lit =
        (0.37 + 0.27 * facing) * std::exp(-1.7 * buried) +
        (0.06 + 0.19 * std::max(dot(normalize(place), sun), 0.0)) / (1 + 0.7 * buried);
    const double rim = std::pow(std::max(dot(line.direction, sun), 0.0), 8) * (1 - 0.8 * opacity);
    const double height = std::clamp((length(place) - floor_) / settings_.thickness, 0.0, 1.0);
    return Vec3(air_.sunlight(place)) * (lit + 1.5 * rim) +
           Vec3(air_.skylight(place)) * (1.7 + 0.8 * height);
}

SkyClouds::Seen SkyClouds::deep(const SightLine& line, double pixel) const {
    const double thickness = settings_.thickness;
    const auto top = line.crossings(floor_ + thickness);
    if (!top) return {};
    const Vec2 under = line.crossings(floor_).value_or(Vec2(0));
    double way = std::max(top->x, 0.0);
    double stride = 0;
    double mean = 0;
    double opacity = 0;
    float last = -1;
    // Steps are long where the field says that cloud is far.
    for (int step = 0; step < 48 && opacity < 0.97; ++step, way += stride) {
        if (way >= under.x && way < under.y) way = under.y;
        if (way - stride >= top->y) break;
        const float value = field(line.at(way), way * pixel + 1e-12, 4).w;
        const double added =
            (1 - opacity) *
            (1 - std::exp(-40 * mean_cloud_density(last, value) * stride / thickness));
        const float entered =
            value / (value - last) - 0.5F * cloud_edge / std::max(value - last, 0.5F);
        mean += added * (way - stride * (value > last ? std::clamp(entered, 0.0F, 1.0F) : 0.5F));
        opacity += added;
        last = value;
        stride = std::max(thickness * (0.03 + 0.003 * step) + 2 * way * pixel,
                          std::min(0.03 - value * 0.17, 1.0) * thickness * (1 + 0.05 * step));
    }
    if (opacity < 1e-3) return {};
    mean /= opacity;
    const Vec3f light =
        to_linear(settings_.color) * deep_light(line, mean, pixel, static_cast<float>(opacity));
    return {air_.along(line, mean, 3).over(light),
            static_cast<float>(std::min(opacity / 0.97, 1.0) *
                               std::min(settings_.opacity / 0.95, 1.0))};
}

SkyClouds::Seen SkyClouds::thin(const SightLine& line) const {
    const auto shell = line.crossings(floor_);
    if (!shell || shell->y <= 0) return {};
    const double way = shell->x > 0 ? shell->x : shell->y;
    const Vec3 place = line.at(way);
    const float covered = cover(place);
    const float billow = noise_(place / 0.009).w + 0.64F * noise_(octave_turn * place / 0.004).w;
    const double thickness =
        std::clamp(covered + 0.42F * billow * covered * (1.05F - covered), 0.0F, 1.0F);
    // From below, thick cloud is dark and thin cloud is lit through, most of all near the sun.
    const double lit =
        (0.45 + 0.55 * std::max(dot(normalize(place), air_.to_sun()), 0.0)) *
        std::lerp(1 + 2.5 * std::pow(std::max(dot(line.direction, air_.to_sun()), 0.0), 8), 0.5,
                  thickness * thickness);
    const Vec3f light =
        air_.sunlight(place) * static_cast<float>(lit) + 0.8F * air_.skylight(place);
    return {air_.along(line, way, 3).over(to_linear(settings_.color) * light),
            static_cast<float>(thickness * thickness)};
}

SkyClouds::Seen SkyClouds::along(const SightLine& line, double pixel) const {
    return is_deep_ ? deep(line, pixel) : thin(line);
}

float SkyClouds::clearness(const Vec3& place, double footprint) const {
    const SightLine line{place, air_.to_sun()};
    const auto shell = line.crossings(floor_ + 0.2 * settings_.thickness);
    if (!shell || shell->x > 0 || shell->y < 0) return 1;
    const Vec3 crossing = line.at(shell->y);
    if (!is_deep_) return 1 - 0.7F * cover(crossing) * cover(crossing);
    return 1 - static_cast<float>(0.86 * settings_.opacity) *
                   ramp(-0.1F, 0.4F, field(crossing, footprint, 2).w);
}

}  // namespace nebula
