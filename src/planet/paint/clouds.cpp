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

/// Four or more of a row's columns, and the cubic curves through them.
struct RowKnots {
    RowKnots(std::size_t width, std::size_t stride) : firsts(width), weights(width) {
        const std::size_t gaps = (width - 2) / stride + 1;
        for (std::size_t knot = 0; knot <= gaps; ++knot)
            columns.push_back(knot * (width - 1) / gaps);
        for (std::size_t column = 0, gap = 0; column < width; ++column) {
            gap += column > columns[gap + 1] ? 1U : 0U;
            firsts[column] = std::clamp<std::size_t>(gap, 1, gaps - 2) - 1;
            const auto at = [&](std::size_t k) {
                return static_cast<float>(columns[firsts[column] + k]);
            };
            // Lagrange's.
            for (std::size_t k = 0; k < 4; ++k) {
                Vec2f fraction(1);
                for (const std::size_t other : {(k + 1) % 4, (k + 2) % 4, (k + 3) % 4})
                    fraction *= Vec2f(static_cast<float>(column), at(k)) - at(other);
                weights[column][k] = fraction.x / fraction.y;
            }
        }
    }

    /// From a value for each knot.
    Vec3f blend(const Vec3f* values, std::size_t column) const {
        Vec3f sum(0);
        for (std::size_t k = 0; k < 4; ++k) sum += values[firsts[column] + k] * weights[column][k];
        return sum;
    }

    std::vector<std::size_t> columns;
    std::vector<std::size_t> firsts;  ///< For each column, of the four knots around it.
    std::vector<std::array<float, 4>> weights;
};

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
        std::copy_n(thickness(points, sources_of(points)).begin(), points.count, &values[first]);
    });
    edge_ = settings.coverage > 0 ? quantile(values, 1 - settings.coverage) : 100;
}

PointBatch Clouds::sources_of(const PointBatch& places) const {
    PointBatch points = places;
    FloatBatch vigor;
    vigor.fill(1);
    flow_.unwind_vortices(points);
    flow_.trace_eddies(points, vigor);
    const auto squeeze = static_cast<float>(1 - 0.85 * settings_.streaks);
    for (std::size_t i = 0; i < batch_size; ++i) {
        points.x[i] *= squeeze;
        points.y[i] *= squeeze;
    }
    return points;
}

FloatBatch Clouds::thickness(const PointBatch& points, const PointBatch& sources) const {
    FloatBatch values = fronts_(sources);
    const FloatBatch wisps = wisps_(sources);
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

void Clouds::shade(const PointBatch& points, const PointBatch& sources,
                   std::span<float> found) const {
    const FloatBatch values = thickness(points, sources);
    for (std::size_t i = 0; i < points.count; ++i) {
        // Light dies away through a cloud, so thin edges are veils and nothing is cut out.
        const float depth = std::max(values[i] - edge_ + 0.3F, 0.0F) / 0.3F;
        found[i] = depth == 0 ? 0
                              : static_cast<float>(settings_.opacity) *
                                    (1 - std::exp2(-depth * depth * 2 / (1 + depth)));
    }
}

void Clouds::opacity(std::span<const Vec3f> directions, std::span<float> found) const {
    for_batches(directions, [&](std::size_t first, const PointBatch& points) {
        shade(points, sources_of(points), found.subspan(first));
    });
}

// The winds take most of the time and are smooth, so they are traced only from every few pixels.
void Clouds::opacity_in_rows(std::span<const Vec3f> directions, std::size_t columns,
                             double footprint, std::span<float> found) const {
    const double twisting = 1 + settings_.swirl * settings_.swirl;
    const double smooth_over = 0.033 / (std::max(settings_.frequency, 2.5) * twisting * twisting);
    const std::size_t stride =
        std::min(static_cast<std::size_t>(smooth_over / footprint), columns / 4);
    if (stride < 2) return opacity(directions, found);
    const RowKnots knots(columns, stride);
    std::vector<Vec3f> traced;
    for (std::size_t start = 0; start < directions.size(); start += columns) {
        for (const std::size_t column : knots.columns) traced.push_back(directions[start + column]);
    }
    for_batches(traced, [&](std::size_t first, const PointBatch& points) {
        const PointBatch sources = sources_of(points);
        for (std::size_t i = 0; i < points.count; ++i) traced[first + i] = sources[i];
    });
    for_batches(directions, [&](std::size_t first, const PointBatch& points) {
        PointBatch sources{.count = points.count};
        const Vec3f* row = &traced[first / columns * knots.columns.size()];
        for (std::size_t i = 0, column = first % columns; i < points.count; ++i, ++column) {
            if (column == columns) {
                column = 0;
                row += knots.columns.size();
            }
            sources.set(i, knots.blend(row, column));
        }
        shade(points, sources, found.subspan(first));
    });
}

}  // namespace nebula
