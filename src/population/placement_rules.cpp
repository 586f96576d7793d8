#include "population/placement_rules.h"

#include <algorithm>
#include <numeric>

#include "core/math/hash.h"
#include "core/math/portable_math.h"
#include "planet/features/features.h"
#include "planet/geography/geography.h"
#include "planet/paint/painter.h"
#include "planet/shape/survey.h"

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

/// In radians. Twelve sides then just enclose the circle.
float reach_of(const Prop& prop, float margin) {
    return 1.04F * (prop.radius + margin) / (1 + prop.height);
}

/// For each prop in turn, the points on a disc that reaches past its footprint by the margin.
std::vector<Vec3f> places_around(std::span<const Prop> props, float margin,
                                 std::span<const Vec2f> points) {
    std::vector<Vec3f> around;
    around.reserve(props.size() * points.size());
    for (const Prop& prop : props) {
        const Vec3f& up = prop.direction;
        const Vec3f east =
            normalize(cross(std::abs(up.z) < 0.9F ? Vec3f(0, 0, 1) : Vec3f(1, 0, 0), up));
        const float angle = reach_of(prop, margin);

        for (const Vec2f& point : points)
            around.push_back(normalize(up + (east * point.x + cross(up, east) * point.y) * angle));
    }
    return around;
}

/// In an order whose first few lie all over. `step` has no factor in common with their number.
std::vector<Vec2f> spread_out(const std::vector<Vec2f>& points, std::size_t step) {
    std::vector<Vec2f> spread(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) spread[i] = points[i * step % points.size()];
    return spread;
}

/// Samples the ground at points around some of the props, and hands each sample to
/// see(prop's place, height, water). Returns those for which it never said no. It takes a few
/// points at a time, since one is enough to refuse a prop.
template <class See>
std::vector<std::size_t> survivors_around(const Shape& shape, std::span<const Prop> props,
                                          std::vector<std::size_t> chosen, float margin,
                                          std::span<const Vec2f> points, const See& see) {
    for (std::size_t done = 0; done < points.size() && !chosen.empty();) {
        const std::span part = points.subspan(
            done, std::min(std::max<std::size_t>(2 * done, 4), points.size() - done));
        done += part.size();
        std::vector<Prop> left(chosen.size());
        std::ranges::transform(chosen, left.begin(), [&](std::size_t i) { return props[i]; });
        const GroundSamples ground(shape, places_around(left, margin, part));
        std::size_t kept = 0;
        for (std::size_t k = 0; k < left.size(); ++k) {
            bool passes = true;
            for (std::size_t at = k * part.size(); passes && at < (k + 1) * part.size(); ++at)
                passes = see(chosen[k], ground.heights[at], ground.water_at(at));
            if (passes) chosen[kept++] = chosen[k];
        }
        chosen.resize(kept);
    }
    return chosen;
}

std::vector<std::size_t> all_up_to(std::size_t count) {
    std::vector<std::size_t> places(count);
    std::iota(places.begin(), places.end(), 0);
    return places;
}

void widen(Vec2f& range, float height) {
    range = {std::min(range.x, height), std::max(range.y, height)};
}

}  // namespace

/// The candidates that are still in the running.
struct PlacementRules::Batch {
    Batch(const Candidates& source, std::uint64_t first, std::size_t count)
        : candidates(source), numbers(count), directions(count), grounds(count) {
        std::iota(numbers.begin(), numbers.end(), first);
        candidates.find_directions(first, directions);
    }

    std::size_t size() const { return numbers.size(); }

    /// `passes` takes a place in the lists. There is no branch here to be guessed wrong.
    template <class Test>
    void sift(PlacementRule test, const Test& passes) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < size(); ++i) {
            const auto passed = static_cast<std::size_t>(passes(i));
            numbers[kept] = numbers[i];
            grounds[kept] = grounds[i];
            directions[kept] = directions[i];
            if (!waters.empty()) waters[kept] = waters[i];
            if (!ranges.empty()) ranges[kept] = ranges[i];
            kept += passed;
        }
        tally.at(static_cast<std::size_t>(test)) += size() - kept;
        numbers.resize(kept);
        directions.resize(kept);
        grounds.resize(kept);
        if (!waters.empty()) waters.resize(kept);
        if (!ranges.empty()) ranges.resize(kept);
    }

    /// Keeps those at some places in the lists.
    void keep(PlacementRule test, std::span<const std::size_t> places) {
        std::vector<bool> kept(size());
        for (const std::size_t place : places) kept[place] = true;
        sift(test, [&](std::size_t i) -> bool { return kept[i]; });
    }

    void start_ranges() { ranges = std::vector<Vec2f>(grounds.begin(), grounds.end()); }

    const Candidates& candidates;
    std::vector<std::uint64_t> numbers;
    std::vector<Vec3f> directions;
    std::vector<float> grounds;  ///< Their heights, also under the sea, from the height test on.
    std::vector<InlandWater> waters;  ///< Found with those, if the planet has any.
    /// The lowest and highest ground at their middles and rims, once a test has looked there.
    std::vector<Vec2f> ranges;
    Tally tally{};
};

PlacementRules::PlacementRules(const Planet& planet, const Zones& zones, const Group& group)
    : planet_(planet),
      zones_(zones),
      group_(group),
      mask_(planet.shape(), group.mask, group.avoid),
      rim_(spread_out(rings_of_points(1), 5)),
      disc_(spread_out(rings_of_points(4), 47)),
      seed_(hash(population_seed(planet.settings()), group.seed)) {
    if (group.clumping == 0) return;
    clumps_ = {seed_, 2.6 * planet.settings().population->zone_frequency, 1};
    std::vector<float> values(survey_directions().size());
    for_batches(survey_directions(), [&](std::size_t first, const PointBatch& points) {
        std::copy_n(clumps_(points).begin(), points.count, &values[first]);
    });
    clump_edge_ = quantile(values, group.clumping);
}

Candidates PlacementRules::candidates(std::size_t element) const {
    const Shape& shape = planet_.shape();
    return {group_, group_.elements[element], hash(seed_, element), shape.surface(shape.highest()),
            mask_.caps()};
}

Prop PlacementRules::prop_at(const Batch& batch, std::size_t place) const {
    Prop prop = batch.candidates[batch.numbers[place]];
    if (group_.on != Footing::air) prop.height = planet_.shape().surface(batch.grounds[place]);
    return prop;
}

std::vector<Prop> PlacementRules::props_of(const Batch& batch) const {
    std::vector<Prop> props(batch.size());
    for (std::size_t i = 0; i < props.size(); ++i) props[i] = prop_at(batch, i);
    return props;
}

void PlacementRules::test_height(Batch& batch) const {
    const Shape& shape = planet_.shape();
    const std::vector<float>& heights = batch.grounds;
    if (shape.has_inland_water()) batch.waters.resize(batch.size());
    shape.ground(batch.directions, batch.grounds, {}, batch.waters);
    if (group_.on == Footing::air) return;
    const bool afloat = group_.on == Footing::sea;
    batch.sift(PlacementRule::height,
               [&](std::size_t i) { return shape.is_sea(heights[i]) == afloat; });
    if (group_.min_height <= 0 && group_.max_height >= 1) return;
    batch.sift(PlacementRule::height, [&](std::size_t i) {
        // The true extremes lie a little beyond the surveyed ones.
        const double share = std::clamp(
            afloat ? shape.depth_share(heights[i]) : shape.height_share(heights[i]), 0.0F, 1.0F);
        return share >= group_.min_height && share <= group_.max_height;
    });
}

void PlacementRules::test_masks(Batch& batch) const {
    const Features* features = group_.on == Footing::air ? nullptr : planet_.shape().features();
    if (mask_.is_everywhere() && features == nullptr) return;
    std::vector<float> shares(batch.size());
    for_batches(batch.directions, [&](std::size_t first, const PointBatch& points) {
        const FloatBatch allowed = mask_(points);
        const FloatBatch cleared = features != nullptr
                                       ? features->cleared(points, group_.mask.value_or(""))
                                       : FloatBatch{};
        for (std::size_t i = 0; i < points.count; ++i)
            shares[first + i] = allowed[i] * std::max(1 - 2 * cleared[i], 0.0F);
    });
    batch.sift(PlacementRule::zone, [&](std::size_t i) {
        return Random(seed_ + 1, batch.numbers[i]).uniform() < shares[i];
    });
}

void PlacementRules::test_zone(Batch& batch) const {
    test_masks(batch);
    if (group_.clumping > 0) {
        std::vector<float> clumps(batch.size());
        for_batches(batch.directions, [&](std::size_t first, const PointBatch& points) {
            std::copy_n(clumps_(points).begin(), points.count, &clumps[first]);
        });
        batch.sift(PlacementRule::zone, [&](std::size_t i) { return clumps[i] >= clump_edge_; });
    }
    if (group_.zone > 0) {
        std::vector<std::uint8_t> zones(batch.size());
        for_batches(batch.directions, [&](std::size_t first, const PointBatch& points) {
            std::copy_n(zones_.at(points).begin(), points.count, &zones[first]);
        });
        batch.sift(PlacementRule::zone, [&](std::size_t i) { return zones[i] == group_.zone; });
    }
}

/// It refuses only what test_biome() would, in a quarter of the time.
void PlacementRules::test_vegetation(Batch& batch) const {
    const std::optional<Climate>& climate = planet_.painter().climate();
    if (!climate || !group_.biome || !Climate::is_vegetation(*group_.biome) ||
        planet_.shape().geography() != nullptr || planet_.shape().climate())
        return;
    std::vector<Biome> biomes(batch.size());
    for_batches(batch.directions, [&](std::size_t first, const PointBatch& points) {
        FloatBatch shares;
        for (std::size_t i = 0; i < points.count; ++i)
            shares[i] = planet_.shape().height_share(batch.grounds[first + i]);
        std::copy_n(climate->vegetation(points, shares).begin(), points.count, &biomes[first]);
    });
    batch.sift(PlacementRule::zone, [&](std::size_t i) { return biomes[i] == *group_.biome; });
}

/// The shore must be clear of the footprint by the margin, and land must be gentle both at the
/// middle and out to there.
void PlacementRules::test_surroundings(Batch& batch) const {
    if (group_.on == Footing::air) return;
    const Shape& shape = planet_.shape();
    const bool on_land = group_.on == Footing::land;
    const auto margin = static_cast<float>(group_.margin);
    // Between samples, ground may stray by some share of what it does across them all.
    const auto is_clear = [&](const Vec2f& range, float share) {
        const float stray = share * (range.y - range.x);
        return on_land ? !shape.is_sea(range.x - stray) : shape.is_sea(range.y + stray);
    };
    const auto clear_around = [&](std::vector<std::size_t> chosen, std::span<const Vec2f> points,
                                  float share) {
        batch.start_ranges();
        return survivors_around(shape, props_of(batch), std::move(chosen), margin, points,
                                [&](std::size_t i, float height, const InlandWater& /*water*/) {
                                    widen(batch.ranges[i], height);
                                    return is_clear(batch.ranges[i], share);
                                });
    };
    if (batch.ranges.empty()) clear_around(all_up_to(batch.size()), rim_, 0);
    batch.sift(PlacementRule::shore, [&](std::size_t i) { return is_clear(batch.ranges[i], 0); });

    if (on_land) {
        std::vector<Vec3f> normals(batch.size());
        shape.normals(batch.directions, batch.grounds, normals);
        const portable::SinCos slope = portable::sin_cos_degrees(group_.max_slope);
        batch.sift(PlacementRule::slope, [&](std::size_t i) {
            const Prop prop = prop_at(batch, i);
            const float middle = batch.grounds[i];
            const float rise = std::max(batch.ranges[i].y - middle, middle - batch.ranges[i].x);
            return !(dot(normals[i], prop.direction) < slope.cos - 1e-6 ||
                     rise * slope.cos > 1.04 * (prop.radius + margin) * slope.sin + 1e-7);
        });
    }

    std::vector<std::size_t> clear;
    std::vector<std::size_t> doubtful;
    for (std::size_t i = 0; i < batch.size(); ++i)
        (is_clear(batch.ranges[i], 2) ? clear : doubtful).push_back(i);
    std::ranges::copy(clear_around(doubtful, disc_, 0.12F), std::back_inserter(clear));
    batch.keep(PlacementRule::shore, clear);
}

/// Props on land keep out of lakes and rivers, and some like to be beside them.
void PlacementRules::test_banks(Batch& batch) const {
    const Shape& shape = planet_.shape();
    if (shape.features() != nullptr && shape.features()->has_lakes() && group_.on == Footing::sea) {
        // A deep lake's bed may lie below the sea.
        batch.sift(PlacementRule::height,
                   [&](std::size_t i) { return batch.waters[i].level <= shape.sea_level(); });
    }
    if (!shape.has_inland_water() || group_.on != Footing::land) return;
    const auto margin = static_cast<float>(group_.margin);
    // Farther than this, a river may not be known.
    const float known =
        shape.geography() != nullptr ? 0.15F * shape.geography()->grid().spacing() : 0;
    const std::vector<Prop> props = props_of(batch);
    const auto reach = [&](std::size_t i) { return reach_of(props[i], margin); };
    std::vector<std::size_t> dry = all_up_to(batch.size());
    std::erase_if(dry, [&](std::size_t i) {
        // A winding river can be somewhat nearer than its distance says.
        return batch.grounds[i] <= batch.waters[i].level ||
               batch.waters[i].to_bank < 1.4F * std::min(reach(i), known);
    });

    const auto is_dry = [](float height, const InlandWater& water, float gap) {
        return !(height <= water.level || water.to_bank < gap);
    };
    const auto is_near = [&](std::size_t i, const InlandWater& water) {
        return water.is_lake || water.to_bank < known + 0.3F * reach(i);
    };
    std::vector<bool> by_water(batch.size());
    batch.start_ranges();
    dry = survivors_around(shape, props, dry, margin, rim_,
                           [&](std::size_t i, float height, const InlandWater& water) {
                               widen(batch.ranges[i], height);
                               if (is_near(i, water)) by_water[i] = true;
                               return is_dry(height, water, reach(i) < known ? 0 : 0.3F * reach(i));
                           });
    const double elsewhere = shape.geography() != nullptr ? 1 - group_.near_water : 1;
    std::erase_if(dry, [&](std::size_t i) {
        return !by_water[i] && !is_near(i, batch.waters[i]) &&
               Random(props[i].id, 9).uniform() >= elsewhere * elsewhere;
    });

    // A river could pass between those places only under a large prop.
    std::vector<std::size_t> passed;
    std::vector<std::size_t> large;
    for (const std::size_t i : dry) (reach(i) < 2 * known ? passed : large).push_back(i);
    std::ranges::copy(survivors_around(shape, props, large, margin, disc_,
                                       [&](std::size_t i, float height, const InlandWater& water) {
                                           return is_dry(height, water, 0.2F * reach(i));
                                       }),
                      std::back_inserter(passed));
    batch.keep(PlacementRule::shore, passed);
}

void PlacementRules::test_biome(Batch& batch) const {
    // Boats keep off ice and lava, unless they are sent there.
    const Palette& palette = planet_.settings().color;
    const bool afloat = group_.on == Footing::sea && (planet_.painter().climate() || palette.lava);
    if (!group_.biome && !afloat) return;
    const std::vector<Biome> biomes = planet_.biomes(batch.directions, batch.grounds);
    batch.sift(PlacementRule::zone,
               [&](std::size_t i) { return biomes[i] == group_.biome.value_or(Biome::sea); });
}

std::vector<Prop> PlacementRules::passing(const Candidates& candidates, std::uint64_t first,
                                          std::size_t count, const Footprints& taken) const {
    Batch batch(candidates, first, count);
    // The dearest come last, when few are left.
    test_zone(batch);
    test_height(batch);
    test_vegetation(batch);
    batch.sift(PlacementRule::overlap, [&](std::size_t i) {
        return taken.has_room(prop_at(batch, i), group_.on == Footing::air);
    });
    test_biome(batch);
    test_banks(batch);
    test_surroundings(batch);
    return props_of(batch);
}

Tally PlacementRules::tally(const Candidates& candidates, std::size_t count) const {
    Batch batch(candidates, 0, count);
    test_height(batch);
    test_zone(batch);
    test_biome(batch);
    test_banks(batch);
    test_surroundings(batch);
    batch.tally.back() = batch.size();
    return batch.tally;
}

}  // namespace nebula
