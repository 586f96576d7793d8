#include "planet/paint/clouds.h"

#include "core/math/hash.h"
#include "core/math/places.h"
#include "planet/shape/survey.h"

namespace nebula {
namespace {

std::uint64_t seed_for(const CloudSettings& clouds, std::uint64_t planet_seed, std::uint64_t part) {
    return hash(hash(planet_seed, static_cast<std::uint64_t>(clouds.seed)), 500 + part);
}

/// In the middle latitudes, turning opposite ways in the two hemispheres.
std::vector<Vortex> make_cyclones(const CloudSettings& clouds, std::uint64_t seed) {
    std::vector<Vortex> cyclones;
    for (std::uint64_t i = 0; i < 12; ++i) {
        Random random(seed, i);
        const double z = random.uniform(0.3, 0.85) * (i % 2 == 0 ? 1 : -1);
        const double longitude = (static_cast<double>(i) + random.uniform(-0.7, 0.7)) * pi / 6;
        cyclones.push_back(
            {Vec3f(Vec2(std::cos(longitude), std::sin(longitude)) * std::sqrt(1 - z * z), z),
             static_cast<float>(random.uniform(0.07, 0.14)), 1.15F,
             static_cast<float>(std::copysign(random.uniform(4, 8) * clouds.swirl, -z))});
    }
    return cyclones;
}

}  // namespace

Clouds::Clouds(const CloudSettings& settings, std::uint64_t planet_seed,
               std::shared_ptr<const SeasonalClimate> climate)
    : settings_(settings),
      climate_(std::move(climate)),
      flow_(seed_for(settings, planet_seed, 1), 0.9 / settings.frequency,
            0.24 * settings.swirl / settings.frequency, 4, 3,
            make_cyclones(settings, seed_for(settings, planet_seed, 2))),
      fronts_(seed_for(settings, planet_seed, 3), settings.frequency, 4, 0.55),
      wisps_(seed_for(settings, planet_seed, 4), settings.frequency * 7, 4, 0.65),
      puffs_(seed_for(settings, planet_seed, 5), settings.frequency * 12, 4, 0.7) {
    // Every fourth direction of the survey is plenty for a soft edge.
    std::vector<Vec3f> directions;
    for (std::size_t i = 0; i < survey_directions().size(); i += 4)
        directions.push_back(survey_directions()[i]);
    std::vector<float> values(directions.size());
    for_batches(directions, [&](std::size_t first, const PointBatch& points) {
        std::copy_n(thickness(points).begin(), points.count, &values[first]);
    });
    edge_ = settings.coverage > 0 ? quantile(values, 1 - settings.coverage) : 100;
}

FloatBatch Clouds::thickness(const PointBatch& points) const {
    PointBatch source = points;
    FloatBatch vigor;
    vigor.fill(1);
    flow_.unwind_vortices(source);
    flow_.trace_eddies(source, vigor);
    const auto squeeze = static_cast<float>(1 - 0.85 * settings_.streaks);
    for (std::size_t i = 0; i < batch_size; ++i) {
        source.x[i] *= squeeze;
        source.y[i] *= squeeze;
    }
    FloatBatch values = fronts_(source);
    const FloatBatch wisps = wisps_(source);
    const FloatBatch puffs = puffs_(points);
    for (std::size_t i = 0; i < points.count; ++i) {
        // Clearer skies lie over the deserts' latitudes.
        const float c = 1 - 2 * points.z[i] * points.z[i];
        float belts = 0.14F * c * (4 * c * c - 3);
        if (climate_) {
            // Cold air is cloudy on less rain.
            const auto year = climate_->summary_at(place_of_direction(points[i]), 0);
            belts = 0.95F * year.rain / (year.rain + std::max(400 + 20 * year.mean, 200.0F));
        }
        values[i] += 0.36F * wisps[i] + 0.27F * puffs[i] + belts;
    }
    return values;
}

void Clouds::opacity(std::span<const Vec3f> directions, std::span<float> found) const {
    for_batches(directions, [&](std::size_t first, const PointBatch& points) {
        const FloatBatch values = thickness(points);
        for (std::size_t i = 0; i < points.count; ++i) {
            // Light dies away through a cloud, so thin edges are veils and nothing is cut out.
            const float depth = std::max(values[i] - edge_ + 0.3F, 0.0F) / 0.3F;
            found[first + i] = static_cast<float>(settings_.opacity) *
                               (1 - std::exp2(-depth * depth * 2 / (1 + depth)));
        }
    });
}

}  // namespace nebula
