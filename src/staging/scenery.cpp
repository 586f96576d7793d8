#include "staging/scenery.h"

#include <algorithm>
#include <set>

#include "core/errors.h"
#include "core/math/hash.h"
#include "core/math/places.h"
#include "core/work/parallel.h"
#include "planet/climate/seasonal_climate.h"
#include "planet/ground/fine_ground.h"
#include "planet/paint/clouds.h"
#include "planet/shape/survey.h"
#include "population/scatter/scatter.h"

namespace nebula {
namespace {

constexpr std::size_t bearings = 24;

struct Rated {
    Viewpoint viewpoint;
    double score = -HUGE_VAL;
};

void keep_best(std::vector<Rated>& rated, std::size_t count) {
    std::erase_if(rated, [](const Rated& one) { return one.score == -HUGE_VAL; });
    std::ranges::stable_sort(rated, std::greater(), &Rated::score);
    rated.resize(std::min(rated.size(), count));
}

/// In degrees above the level, along a level direction.
double skyline_toward(const Planet& planet, const Vec3& place, const Vec3& level) {
    std::array<Vec3, 40> line{place};
    for (std::size_t k = 1; k < line.size(); ++k)
        line[k] = normalize(place + level * (0.3 * std::pow(0.72, k)));
    std::array<float, line.size()> heights{};
    planet.shape().heights(line, Sea::filled, heights);
    double highest = -90;
    for (std::size_t k = 1; k < line.size(); ++k) {
        const Vec3 way = line[k] * (1.0 + heights[k]) - place * (1.0 + heights[0]);
        if (length(way) * planet.settings().radius > 5)
            highest = std::max(highest, std::asin(dot(normalize(way), place)) / degree);
    }
    return highest;
}

/// How much trees in the way, and a hill before the sun, take from a view.
double spoiling(const Planet& planet, const Viewpoint& view, const std::optional<Vec3>& to_light) {
    const Vec3& place = view.direction;
    const double radius = planet.shape().fine()->radius();
    const Vec3 ahead = local_axes(place) * direction_at(90 - view.heading, 0);
    double blocked = 0;
    std::vector<ScatterKind> tall = scatter_kinds(planet);
    std::erase_if(tall,
                  [](const ScatterKind& kind) { return kind.size < 4 || kind.density > 0.2; });
    for (const auto& props :
         scatter_near(planet, tall, normalize(place + ahead * (50 / radius)), 58)) {
        for (const Scattered& prop : props) {
            const Vec3 way = (prop.direction - place) * radius;
            if (dot(way, ahead) > 0.95 * length(way) - 0.2 * prop.size)
                blocked += prop.size / (length(way) + 1);
        }
    }
    const double sun = to_light ? std::asin(dot(normalize(*to_light), place)) / degree : 90;
    const bool shaded =
        sun < 60 && sun < 6 + skyline_toward(planet, place,
                                             normalize(*to_light - place * dot(*to_light, place)));
    return 7 * std::min(blocked, 2.0) + (shaded ? 25 : 0);
}

class Scout {
public:
    explicit Scout(const Planet& planet)
        : planet_(planet),
          shape_(planet.shape()),
          radius_(shape_.fine()->radius()),
          sight_(std::min(24000.0, radius_ / 3)) {
        const PlanetSettings& settings = planet.settings();
        if (settings.clouds)
            clouds_.emplace(*settings.clouds, static_cast<std::uint64_t>(settings.seed),
                            shape_.climate());
    }

    /// Districts that promise much, from a glance at the whole planet.
    std::vector<Rated> districts(const std::optional<Vec3>& to_light, double season,
                                 std::size_t count) const {
        std::vector<Vec3f> places;
        for (std::size_t i = 0; i < survey_directions().size(); i += 11)
            places.push_back(survey_directions()[i]);
        std::vector<float> overcast(places.size());
        if (clouds_) clouds_->opacity(places, overcast);
        const GroundSamples ground(shape_, places, survey_footprint);
        std::vector<Rated> rated(places.size());
        parallel_for(places.size(), 256, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                const Vec3 place = normalize(Vec3(places[i]));
                const double sun = to_light ? dot(place, normalize(*to_light)) : 0.45;
                if (shape_.is_sea(ground.heights[i]) || sun < 0.1) continue;
                rated[i] = {{place},
                            relief_and_water(place) + mildness(place, ground.heights[i], season) -
                                2.5 * overcast[i] - 4 * std::abs(sun - 0.45)};
            }
        });
        keep_best(rated, count);
        return rated;
    }

    /// Open, level and dry places in a district.
    std::vector<Rated> stands(const Vec3& middle) const {
        Random random(7, 0);
        std::vector<Vec3> places(260);
        for (Vec3& place : places) {
            const double bearing = random.uniform(0, 360);
            place = step(middle, bearing, 0.5 * sight_ * std::sqrt(random.uniform()));
        }
        const GroundSamples ground(shape_, places);
        std::vector<Vec3f> normals(places.size());
        shape_.local_normals(places, normals);
        const std::vector<Material> materials =
            planet_.materials(places, ground, Sea::filled, 0, normals);
        std::vector<Rated> rated(places.size());
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Cover& cover = materials[i].cover;
            const Lie& lie = ground.lies[i];
            if (shape_.surface(ground.heights[i], ground.water_at(i)) > ground.heights[i]) continue;
            rated[i] = {{places[i]},
                        cover.plants - 3 * cover.trees - 0.6 * lie.hollow + 0.5 * lie.rugged +
                            2 * lie.dunes -
                            ramp(10.0F, 26.0F, slope_of(normals[i], places[i])) * 3 +
                            (1 - ramp(0.0, 0.1 * sight_,
                                      static_cast<double>(std::min(lie.to_bank, lie.to_shore))))};
        }
        keep_best(rated, 16);
        return rated;
    }

    /// The best way to look from a place, and how good that is.
    Rated look_around(const Vec3& place) const {
        std::array<double, bearings> scores{};
        std::array<double, bearings> wooded{};
        float own = 0;
        shape_.heights(std::span(&place, 1), Sea::filled, {&own, 1});
        for (std::size_t i = 0; i < bearings; ++i)
            std::tie(scores[i], wooded[i]) =
                look_along(place, own, 360.0 * static_cast<double>(i) / bearings);
        Rated best{{place}};
        for (std::size_t i = 0; i < bearings; ++i) {
            const auto beside = [&](const auto& values, std::size_t by) {
                return std::array{values[(i + by) % bearings],
                                  values[(i + bearings - by) % bearings]};
            };
            // Trees at the picture's side frame it.
            const double score = scores[i] + 0.8 * (beside(scores, 1)[0] + beside(scores, 1)[1]) +
                                 0.3 * (beside(scores, 2)[0] + beside(scores, 2)[1]) +
                                 4 * std::ranges::max(beside(wooded, 2));
            if (score > best.score)
                best = {{place, 360.0 * static_cast<double>(i) / bearings}, score};
        }
        return best;
    }

    /// From so many meters up one looks for coasts and ranges under a clear sky.
    Rated look_down(const Vec3& place, double altitude) const {
        std::array<Vec3f, 60> around{};
        for (std::size_t i = 0; i < around.size(); ++i)
            around[i] = step(place, 137.5 * static_cast<double>(i),
                             2 * altitude * std::sqrt(static_cast<double>(i) / around.size()));
        std::array<float, around.size()> overcast{};
        if (clouds_) clouds_->opacity(around, overcast);
        const std::vector<Material> materials =
            planet_.materials(around, Sea::filled, survey_footprint);
        const GroundSamples ground(shape_, around, survey_footprint);
        double sea = 0;
        double score = 3 * shape_.height_share(std::ranges::max(ground.heights));
        std::set<Biome> biomes;
        for (std::size_t i = 0; i < around.size(); ++i) {
            sea += shape_.is_sea(ground.heights[i]) ? 1.0 / around.size() : 0;
            score -= 9.0 * overcast[i] / around.size();
            biomes.insert(materials[i].biome);
        }
        return {{place, 20},
                score - 6 * std::abs(sea - 0.3) + 0.35 * static_cast<double>(biomes.size())};
    }

    Vec3 step(const Vec3& from, double bearing, double meters) const {
        return normalize(from +
                         local_axes(from) * direction_at(90 - bearing, 0) * (meters / radius_));
    }

private:
    double relief_and_water(const Vec3& place) const {
        std::array<Vec3, 10> around{};
        for (std::size_t i = 0; i < around.size(); ++i)
            around[i] = step(place, 137.5 * static_cast<double>(i),
                             0.06 * sight_ * static_cast<double>(i + 1));
        const GroundSamples ground(shape_, around, survey_footprint);
        double low = HUGE_VAL;
        double high = -HUGE_VAL;
        double water = 0;
        for (std::size_t i = 0; i < around.size(); ++i) {
            const InlandWater inland = ground.water_at(i);
            const double surface = shape_.surface(ground.heights[i], inland);
            low = std::min(low, surface);
            high = std::max(high, surface);
            water = std::max(water, surface > ground.heights[i]               ? 1.0
                                    : inland.to_bank * radius_ < 0.1 * sight_ ? 1.2
                                                                              : 0.0);
        }
        const double relief = (high - low) * radius_ / sight_;
        return 3 * std::min(relief / 0.08, 1.0) - 4 * ramp(0.2, 0.5, relief) + water;
    }

    double mildness(const Vec3& place, float height, double season) const {
        if (!shape_.climate()) return -2 * ramp(0.6, 0.9, std::abs(place.z));
        const ClimateYear year =
            shape_.climate()->year_at(place_of_direction(place), shape_.altitude(height));
        const auto summary =
            shape_.climate()->summary_at(place_of_direction(place), shape_.altitude(height));
        const float now =
            year.temperatures[static_cast<std::size_t>(glm::fract(season) * month_count) %
                              month_count];
        return 2 * ramp(0.0F, 8.0F, now) + 2 * ramp(0.7F, 1.3F, summary.wetness()) +
               ramp(10.0F, 14.0F, summary.warmest) - ramp(17.0F, 26.0F, summary.warmest) -
               ramp(1200.0F, 2800.0F, shape_.altitude(height));
    }

    /// How much there is to see along one line, and whether it has trees that are near but not too
    /// near.
    std::pair<double, double> look_along(const Vec3& place, float own, double bearing) const {
        std::array<Vec3, 30> line{};
        std::array<double, line.size()> ways{};
        for (std::size_t k = 0; k < line.size(); ++k) {
            ways[k] = sight_ * std::pow(1.3, static_cast<double>(k + 1) - line.size());
            line[k] = step(place, bearing, ways[k]);
        }
        const GroundSamples ground(shape_, line, 14 / radius_);
        const std::vector<Material> materials = planet_.materials(
            line, ground, Sea::filled, 0, std::vector<Vec3f>(line.begin(), line.end()));
        double skyline = -0.35;
        double far = 0;
        double water = 0;
        double hemmed_in = 0;
        double drop = 0;  ///< Of the ground underfoot out of the picture.
        double wooded = 0;
        for (std::size_t k = 0; k < line.size(); ++k) {
            const float surface = shape_.surface(ground.heights[k], ground.water_at(k));
            const double trees = planet_.settings().scatters.empty() || surface > ground.heights[k]
                                     ? 0
                                     : materials[k].cover.trees;
            const double rise = ((surface - own) * radius_ - eye_height + 18 * trees) / ways[k] -
                                ways[k] / (2 * radius_);
            const double seen = std::max(std::min(rise, 0.3) - skyline, 0.0);
            far += seen * ramp(0.01, 0.15, ways[k] / sight_);
            // A river is thinner than the steps between these places.
            water +=
                surface > ground.heights[k] || ground.lies[k].to_bank < 0.1 * ways[k] ? seen : 0;
            if (ways[k] < 0.005 * sight_)
                hemmed_in = std::max(hemmed_in, rise - 18 * trees / ways[k]);
            if (k == 0) drop = std::max(-0.24 - rise + 18 * trees / ways[k], 0.0);
            if (ways[k] > 20 && ways[k] < 75) wooded = std::max(wooded, trees);
            skyline = std::max(skyline, rise);
        }
        return {10 * std::sqrt(far) + 8 * std::sqrt(std::min(water, 0.05)) -
                    25 * std::max(skyline - 0.24, 0.0) - 25 * hemmed_in - 20 * drop,
                wooded * (skyline < 1 ? 1 : 0)};
    }

    std::optional<Clouds> clouds_;
    const Planet& planet_;
    const Shape& shape_;
    double radius_;
    double sight_;  ///< In meters.
};

}  // namespace

Viewpoint find_scenery(const Planet& planet, const std::optional<Vec3>& near,
                       const std::optional<Vec3>& to_light, double season, double altitude) {
    if (planet.shape().fine() == nullptr)
        throw InputError(
            "this planet has no ground to stand on; add a [ground] table to the file that gives "
            "its shape, or make it "
            "with a true radius, as in `nebula new earth --radius 6371km`");
    const Scout scout(planet);
    const double meters = std::min(altitude, 0.25) * planet.shape().fine()->radius();
    const bool from_orbit = meters > 50000;
    const std::vector<Rated> districts =
        near ? std::vector<Rated>{{{normalize(*near)}, 0}}
             : scout.districts(to_light, season, from_orbit ? 600 : 14);
    std::vector<Rated> best(districts.size());
    parallel_for(districts.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
        if (from_orbit) {
            best[i] = scout.look_down(districts[i].viewpoint.direction, meters);
            return;
        }
        for (const Rated& stand : scout.stands(districts[i].viewpoint.direction)) {
            Rated view = scout.look_around(stand.viewpoint.direction);
            view.score += 2 * (stand.score + districts[i].score);
            if (view.score > best[i].score)
                view.score -= spoiling(planet, view.viewpoint, to_light);
            if (view.score > best[i].score) best[i] = view;
        }
    });
    keep_best(best, 1);
    if (best.empty())
        throw InputError(near       ? "there is no dry land near that place; choose another"
                         : to_light ? "this planet has no dry land in daylight to stand on"
                                    : "this planet has no dry land to stand on");
    // From the air one sees what lies well ahead, so the camera backs away.
    const auto [place, heading] = best.front().viewpoint;
    return {meters > 20 ? scout.step(place, heading + 180, 1.3 * meters) : place, heading};
}

Vec3 flattering_light(const Planet& planet, const Viewpoint& viewpoint) {
    const glm::dmat3 axes = local_axes(viewpoint.direction);
    const double bearing = 190 - viewpoint.heading;
    // It stands clear of the skyline, or the foreground would be in shadow.
    const double clear =
        12 + skyline_toward(planet, viewpoint.direction, axes * direction_at(bearing, 0));
    return axes * direction_at(bearing,
                               std::clamp(clear, planet.settings().atmosphere ? 25.0 : 16.0, 70.0));
}

}  // namespace nebula
