#include "bake/sky/panorama.h"

#include "bake/sky/far_land.h"
#include "core/math/curve.h"
#include "core/math/hash.h"
#include "core/work/long_loops.h"
#include "planet/paint/rings.h"

namespace nebula {
namespace {

/// The air is worked out, and clouds are looked for, at every so many pixels.
constexpr std::size_t sky_block = 4;

/// The sun's disc, the stars and the rings.
Vec3f beyond_the_air(const Planet& planet, const PanoramaOptions& options, const SightLine& line,
                     double pixel, float starlight) {
    const double from_sun = distance(line.direction, options.to_sun);
    Vec3f light(Vec3(12 * (1 - ramp(0.011 - pixel, 0.011 + pixel, from_sun))));
    if (starlight > 1e-3F) {
        // Each cell of a grid around the eye may hold a star.
        const Vec3 place = line.direction * 60.0;
        const glm::uvec3 cell(place + 64.0);
        Random random(static_cast<std::uint64_t>(planet.settings().seed),
                      (cell.x * 128 + cell.y) * 128 + cell.z);
        const Vec3 within{random.uniform(0.2, 0.8), random.uniform(0.2, 0.8),
                          random.uniform(0.2, 0.8)};
        const double apart =
            distance(line.direction, normalize(Vec3(cell) - 64.0 + within)) / pixel;
        light += starlight * 0.5 * std::pow(random.uniform(), 24) * std::max(1 - apart, 0.0);
    }
    const auto& rings = planet.settings().rings;
    const double way = -line.eye.z / line.direction.z;
    if (!rings || !options.rings || !(way > 0 && way < 1e3)) return light;
    const Vec3 place = line.at(way);
    const auto [color, opacity] = ring_at(
        *rings, static_cast<std::uint64_t>(planet.settings().seed), length(place), way * pixel);
    const bool shaded = dot(place, options.to_sun) < 0 && length(cross(place, options.to_sun)) < 1;
    const bool within = length(place) > rings->inner_radius && length(place) < rings->outer_radius;
    return glm::mix(light, to_linear(color) * (shaded ? 0.01F : 0.45F), within ? opacity : 0);
}

/// Down to `rows`, under which there is only land.
void paint_sky(Panorama& panorama, const Planet& planet, const PanoramaOptions& options,
               const Lookout& lookout, std::size_t rows, const Progress& progress) {
    const std::size_t width = panorama.width;
    const double pixel = 2 * pi / static_cast<double>(width);
    const auto line = [&](std::size_t x, std::size_t y) {
        return SightLine{lookout.eye,
                         lookout.frame.axes *
                             panorama.direction(static_cast<double>(x), static_cast<double>(y))};
    };
    parallel_for(rows, 4 * sky_block, progress, [&](std::size_t begin, std::size_t end) {
        const std::size_t across = width / sky_block + 2;
        std::vector<Veil> veils;
        std::vector<bool> cloudy;
        for (std::size_t y = begin; y < end + sky_block; y += sky_block) {
            for (std::size_t i = 0; i < across; ++i) {
                const SightLine sight = line(i * sky_block, y);
                veils.push_back(lookout.air.along(sight, HUGE_VAL, 12));
                cloudy.push_back(lookout.clouds != nullptr &&
                                 lookout.clouds->along(sight, pixel).opacity > 0);
            }
        }
        for (std::size_t i = begin * width; i < end * width; ++i) {
            const std::size_t x = i % width;
            const std::size_t y = i / width;
            const std::size_t first = (y - begin) / sky_block * across + x / sky_block;
            const Vec2f within = Vec2f(x % sky_block, y % sky_block) / float{sky_block};
            const auto blend = [&](Vec3f Veil::* part) {
                return glm::mix(glm::mix(veils[first].*part, veils[first + 1].*part, within.x),
                                glm::mix(veils[first + across].*part,
                                         veils[first + across + 1].*part, within.x),
                                within.y);
            };
            const Veil air{blend(&Veil::light), blend(&Veil::through)};
            const SightLine sight = line(x, y);
            // Stars are far brighter than they should be, so a lit sky has to put them out.
            const float dark = 1 / (1 + 400 * air.light.b);
            Vec3f& light = panorama.light[i] =
                air.over(beyond_the_air(planet, options, sight, pixel, dark * dark));
            if (lookout.clouds != nullptr &&
                (cloudy[first] || cloudy[first + 1] || cloudy[first + across] ||
                 cloudy[first + across + 1])) {
                const SkyClouds::Seen cloud = lookout.clouds->along(sight, pixel);
                light = glm::mix(light, cloud.light, cloud.opacity);
            }
        }
    });
}

/// One light has to do for the whole region, so it has the mean of the clouds' shade.
float mean_clearness(const SkyClouds& clouds, const RegionFrame& frame) {
    float sum = 0;
    for (int i = 0; i < 64; ++i) {
        const Vec2 place = frame.place_at((Vec2(glm::ivec2(i % 8, i / 8)) + 0.5) / 8.0);
        sum += clouds.clearness(frame.direction({place, 0}) * (frame.origin / frame.radius), 1e-9);
    }
    return sum / 64;
}

/// Its green, which is most of the brightness.
double light_on_level_ground(const Panorama& panorama) {
    Vec2 sum(0);
    for (std::size_t row = 0; row < panorama.height / 2; ++row) {
        const Vec3 direction = panorama.direction(0, static_cast<double>(row));
        const double weight = direction.z * length(Vec2(direction));
        for (std::size_t column = 0; column < panorama.width; ++column)
            sum += Vec2(panorama.light[row * panorama.width + column].g, 1) * weight;
    }
    return sum.x / sum.y;
}

}  // namespace

Vec3 Panorama::direction(double column, double row) const {
    const double around = pi * (1 - 2 * (column + 0.5) / static_cast<double>(width));
    const double down = pi * (row + 0.5) / static_cast<double>(height);
    return {std::cos(around) * std::sin(down), std::sin(around) * std::sin(down), std::cos(down)};
}

Panorama bake_panorama(const Planet& planet, const RegionFrame& frame, const ClosePaint& paint,
                       const NoiseWaves& noise, const PanoramaOptions& options,
                       const Progress& progress) {
    Panorama panorama{options.width, options.width / 2,
                      std::vector<Vec3f>(options.width * options.width / 2)};
    const SkyAir air(planet, options.to_sun, options.atmosphere);
    std::optional<SkyClouds> clouds;
    if (options.clouds && planet.settings().clouds) clouds.emplace(planet, frame.axes, air, noise);
    const double eyes = std::min(1.7, 0.05 * frame.radius);
    const Lookout lookout{frame, frame.axes[2] * ((frame.origin + eyes) / frame.radius), air,
                          clouds ? &*clouds : nullptr};

    const double lowest = 1.0 + planet.shape().surface(planet.shape().lowest());
    const double dip = std::acos(std::min(lowest / length(lookout.eye), 1.0));
    const auto rows =
        static_cast<std::size_t>((0.5 + dip / pi) * static_cast<double>(panorama.height)) + 8;
    paint_sky(panorama, planet, options, lookout, std::min(rows, panorama.height),
              progress.part(0, 0.6));
    paint_far_land(panorama, planet, paint, lookout, options.ground, progress.part(0.6, 1));

    // Clouds in the picture add light from all around, which the sun has to give up.
    const Vec3f sun = air.sunlight(lookout.eye) * (clouds ? mean_clearness(*clouds, frame) : 1);
    const double direct = sun.g * std::max(dot(options.to_sun, frame.axes[2]), 0.0) + 1e-9;
    const double clear_sky = 2 * air.skylight(lookout.eye).g;
    const double sky = light_on_level_ground(panorama) + 1e-9;
    const double sun_share = std::clamp(1 - (sky - clear_sky) / direct, 0.6, 1.0);
    panorama.shade_lift = static_cast<float>(std::clamp(1.6 * clear_sky / sky, 1.0, 2.0));

    // The renderer's sunlight, and its exposure for an eye among woods and fields.
    const bool is_green =
        air.exists() && planet.shape().fine() != nullptr && planet.settings().color.climate;
    const float exposure = 1.7F * (is_green ? 1.5F : 1);
    for (Vec3f& light : panorama.light) light *= exposure;
    panorama.sunlight = sun * static_cast<float>(exposure * sun_share);
    return panorama;
}

}  // namespace nebula
