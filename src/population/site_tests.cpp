#include "population/site_tests.h"

#include <algorithm>

#include "core/hash.h"
#include "core/portable_math.h"
#include "planet/survey.h"

namespace nebula {
namespace {

/// Points on the unit disc: rings of 12, 24, 36 and so on, out to the rim.
std::vector<Vec2f> rings_of_points(int rings) {
    std::vector<Vec2f> points;
    for (int ring = 1; ring <= rings; ++ring) {
        for (int i = 0; i < 12 * ring; ++i) {
            const auto [sin, cos] = portable::sin_cos_degrees(30.0 * i / ring);
            points.emplace_back(Vec2(cos, sin) * (static_cast<double>(ring) / rings));
        }
    }
    return points;
}

/// The lowest and highest ground at some points within the margin of each footprint, and at its
/// middle.
std::vector<Vec2f> heights_around(const Shape& shape, std::span<const Prop> props, float margin,
                                  std::span<const Vec2f> points) {
    std::vector<Vec3f> around;
    around.reserve(props.size() * (points.size() + 1));
    for (const Prop& prop : props) {
        const Vec3f& up = prop.direction;
        const Vec3f east =
            normalize(cross(std::abs(up.z) < 0.9F ? Vec3f(0, 0, 1) : Vec3f(1, 0, 0), up));
        // Twelve sides then just enclose the circle.
        const float angle = 1.04F * (prop.radius + margin) / (1 + prop.height);
        around.push_back(up);
        for (const Vec2f& point : points)
            around.push_back(normalize(up + (east * point.x + cross(up, east) * point.y) * angle));
    }
    std::vector<float> heights(around.size());
    shape.ground(around, heights);
    std::vector<Vec2f> ranges;
    ranges.reserve(props.size());
    for (std::size_t i = 0; i < heights.size(); i += points.size() + 1) {
        const auto [low, high] =
            std::ranges::minmax(std::span(heights).subspan(i, points.size() + 1));
        ranges.emplace_back(low, high);
    }
    return ranges;
}

}  // namespace

/// The candidates that are still in the running.
struct SiteTests::Batch {
    std::span<Prop> props;
    std::span<SiteTest> verdicts;
    std::vector<std::size_t> numbers;
    std::vector<Vec3f> directions;
    std::vector<float> grounds;  ///< Their heights, also under the sea.

    /// `verdict_of` takes a place in those lists.
    template <class Verdict>
    void sift(const Verdict& verdict_of) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            verdicts[numbers[i]] = verdict_of(i);
            if (verdicts[numbers[i]] != SiteTest::passed) continue;
            numbers[kept] = numbers[i];
            grounds[kept] = grounds[i];
            directions[kept++] = directions[i];
        }
        numbers.resize(kept);
        directions.resize(kept);
        grounds.resize(kept);
    }
    Prop& prop(std::size_t i) const { return props[numbers[i]]; }
};

SiteTests::SiteTests(const Planet& planet, const Zones& zones, const Group& group,
                     std::size_t element)
    : planet_(planet),
      zones_(zones),
      group_(group),
      element_(group.elements[element]),
      rim_(rings_of_points(1)),
      disc_(rings_of_points(4)) {
    const std::uint64_t group_seed = hash(population_seed(planet.settings()), group.seed);
    seed_ = hash(group_seed, element);
    if (group.clumping == 0) return;
    clumps_ = {group_seed, 2.6 * planet.settings().population->zone_frequency, 1};
    std::vector<float> values(survey_directions().size());
    for_batches(survey_directions(), [&](std::size_t first, const PointBatch& points) {
        std::copy_n(clumps_(points).begin(), points.count, &values[first]);
    });
    clump_edge_ = quantile(values, group.clumping);
}

Prop SiteTests::candidate(std::uint64_t number) const {
    Random random(seed_, number);
    // Marsaglia's way to an even direction needs no sine.
    Vec2 disc(1);
    while (dot(disc, disc) >= 1) {
        disc.x = random.uniform(-1, 1);
        disc.y = random.uniform(-1, 1);
    }
    const double square = dot(disc, disc);
    const auto scale = static_cast<float>(random.uniform(element_.min_scale, element_.max_scale));
    const double altitude = random.uniform(group_.min_altitude, group_.max_altitude);
    const Shape& shape = planet_.shape();
    return {Vec3(2 * std::sqrt(1 - square) * disc, 1 - 2 * square),
            static_cast<float>(shape.surface(shape.highest()) + altitude), scale,
            static_cast<float>(*element_.footprint * scale),
            static_cast<std::uint32_t>(random.bits())};
}

void SiteTests::test_height(Batch& batch) const {
    const Shape& shape = planet_.shape();
    const std::vector<float>& heights = batch.grounds;
    batch.sift([&](std::size_t i) {
        const bool wet = shape.is_sea(heights[i]);
        if (wet != (group_.on == Footing::sea)) return SiteTest::height;
        // The true extremes lie a little beyond the surveyed ones.
        const double share = std::clamp(
            wet ? shape.depth_share(heights[i]) : shape.height_share(heights[i]), 0.0F, 1.0F);
        batch.prop(i).height = shape.surface(heights[i]);
        return share >= group_.min_height && share <= group_.max_height ? SiteTest::passed
                                                                        : SiteTest::height;
    });
}

void SiteTests::test_zone(Batch& batch) const {
    std::vector<std::uint8_t> inside(batch.directions.size());
    for_batches(batch.directions, [&](std::size_t first, const PointBatch& points) {
        const auto zones =
            group_.zone > 0 ? zones_.at(points) : std::array<std::uint8_t, batch_size>{};
        const FloatBatch clumps = group_.clumping > 0 ? clumps_(points) : FloatBatch{};
        for (std::size_t i = 0; i < points.count; ++i)
            inside[first + i] = zones[i] == group_.zone && clumps[i] >= clump_edge_ ? 1 : 0;
    });
    batch.sift([&](std::size_t i) { return inside[i] != 0 ? SiteTest::passed : SiteTest::zone; });
}

/// The shore must be clear of the footprint by the margin, and land must be gentle both at the
/// middle and out to there.
void SiteTests::test_surroundings(Batch& batch) const {
    const Shape& shape = planet_.shape();
    const bool on_land = group_.on == Footing::land;
    const auto margin = static_cast<float>(group_.margin);
    std::vector<Prop> props(batch.numbers.size());
    std::vector<float> middles(props.size());
    for (std::size_t i = 0; i < props.size(); ++i) {
        props[i] = batch.prop(i);
        middles[i] = props[i].height;
    }
    const std::vector<Vec2f> ranges = heights_around(shape, props, margin, rim_);
    std::vector<Vec3f> normals(props.size());
    if (on_land) shape.normals(batch.directions, middles, normals);

    // Between samples, ground may stray by some share of what it does across them all.
    const auto is_clear = [&](const Vec2f& range, float share) {
        const float stray = share * (range.y - range.x);
        return on_land ? !shape.is_sea(range.x - stray) : shape.is_sea(range.y + stray);
    };
    const portable::SinCos slope = portable::sin_cos_degrees(group_.max_slope);
    batch.sift([&](std::size_t i) {
        if (!is_clear(ranges[i], 0)) return SiteTest::shore;
        const float rise = std::max(ranges[i].y - middles[i], middles[i] - ranges[i].x);
        if (on_land && (dot(normals[i], props[i].direction) < slope.cos - 1e-6 ||
                        rise * slope.cos > 1.04 * (props[i].radius + margin) * slope.sin + 1e-7))
            return SiteTest::slope;
        const bool clear = is_clear(ranges[i], 2) ||
                           is_clear(heights_around(shape, {&props[i], 1}, margin, disc_)[0], 0.12F);
        return clear ? SiteTest::passed : SiteTest::shore;
    });
}

void SiteTests::test_biome(Batch& batch) const {
    // Boats keep off ice and lava, unless they are sent there.
    const Palette& palette = planet_.settings().color;
    const bool afloat = group_.on == Footing::sea && (palette.climate || palette.lava);
    if (!group_.biome && !afloat) return;
    const std::vector<Biome> biomes = planet_.biomes(batch.directions, batch.grounds);
    batch.sift([&](std::size_t i) {
        return biomes[i] == group_.biome.value_or(Biome::sea) ? SiteTest::passed : SiteTest::zone;
    });
}

void SiteTests::examine(std::uint64_t first, std::span<Prop> props,
                        std::span<SiteTest> verdicts) const {
    Batch batch{props, verdicts};
    batch.numbers.reserve(props.size());
    batch.directions.reserve(props.size());
    for (std::size_t i = 0; i < props.size(); ++i) {
        props[i] = candidate(first + i);
        batch.numbers.push_back(i);
        batch.directions.push_back(props[i].direction);
    }
    batch.grounds.resize(props.size());
    planet_.shape().ground(batch.directions, batch.grounds);
    // The dearest come last, when few are left.
    if (group_.on != Footing::air) test_height(batch);
    test_zone(batch);
    test_biome(batch);
    if (group_.on != Footing::air) test_surroundings(batch);
}

}  // namespace nebula
