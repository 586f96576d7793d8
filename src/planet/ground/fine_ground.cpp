#include "planet/ground/fine_ground.h"

#include "core/math/hash.h"
#include "core/math/places.h"
#include "core/work/parallel.h"
#include "planet/climate/seasonal_climate.h"
#include "planet/features/features.h"
#include "planet/geography/geography.h"
#include "planet/ground/node_lattice.h"
#include "planet/shape/survey.h"

namespace nebula {
namespace {

/// In radians. Farther than this from a river, the way to it is not known.
float river_range(const Shape& shape) {
    return shape.geography() != nullptr ? 0.25F * shape.geography()->grid().spacing() : 1;
}

float dryness_at(const Shape& shape, const Vec3f& direction, float height) {
    if (shape.is_sea(height)) return 0;
    if (!shape.climate()) return 1;
    const auto year =
        shape.climate()->summary_at(rough_place_of(direction), shape.altitude(height));
    return (1 - ramp(0.2F, 0.55F, year.wetness())) * ramp(5.0F, 12.0F, year.warmest);
}

struct SlopeNodes {
    std::vector<float> heights;
    std::vector<float> dryness;
};

/// How far each place's landforms follow the slopes that features make. Slopes are taken over a
/// wide stretch, and must change nothing beyond a feature's edge. It is empty where all do in full.
std::vector<float> marked_shares(const Shape& shape, std::span<const Vec3> directions) {
    const Features* features = shape.features();
    if (features == nullptr || shape.geography() != nullptr ||
        features->of_stage(MarkStage::broad).is_empty())
        return {};
    std::vector<float> shares(directions.size());
    for_batches(std::vector<Vec3f>(directions.begin(), directions.end()),
                [&](std::size_t first, const PointBatch& points) {
                    for (const Touch& touch : features->of_stage(MarkStage::broad)
                                                  .bare_touches(points, directions.subspan(first)))
                        shares[first + touch.place] =
                            std::max(shares[first + touch.place], ramp(0.0F, 0.2F, 1 - touch.out));
                });
    return shares;
}

}  // namespace

/// What the broad ground has at some directions.
struct BroadSamples {
    explicit BroadSamples(std::size_t count) : heights(count), ejecta(count), water(count) {}

    void find(const Shape& shape, std::span<const Vec3f> directions) {
        shape.broad_ground(directions, {heights, ejecta, water});
    }

    std::vector<float> heights;
    std::vector<float> ejecta;
    std::vector<InlandWater> water;
};

struct FineGround::Broad : BroadSamples {
    explicit Broad(std::size_t count)
        : BroadSamples(count),
          exact_heights(count),
          uphill(count),
          relief(count),
          dryness(count),
          lies(count) {}

    std::vector<double> exact_heights;
    std::vector<Vec3f> uphill;
    std::vector<float> relief;
    std::vector<float> dryness;
    std::vector<Lie> lies;
    bool is_close = false;  ///< The heights came from the lattice.
};

FineGround::FineGround(const GroundSettings& settings, std::int64_t planet_seed, double radius)
    : settings_(settings),
      radius_(radius),
      landforms_(settings,
                 hash(hash(static_cast<std::uint64_t>(planet_seed), 0x9c0d),
                      static_cast<std::uint64_t>(settings.seed)),
                 radius),
      height_level_(-std::ilogb(node_spacing(radius))),
      slope_level_(std::clamp(std::ilogb(6 * radius / landforms_.size()), 4, height_level_ - 3)) {}

double FineGround::node_spacing(double radius) {
    return std::ldexp(1.0, -std::clamp(std::ilogb(radius / 8), 11, 19));
}

void FineGround::find_heights(const Shape& shape, std::span<const Vec3> directions,
                              Broad& broad) const {
    broad.is_close = true;
    const float far_from_rivers = river_range(shape);
    const bool has_water = shape.has_inland_water();
    if (has_water) std::ranges::fill(broad.water, InlandWater{.river_level = 0, .to_bank = 0});
    visit_lattice(directions, height_level_, [&](auto nodes, auto stencils) {
        BroadSamples at(nodes.size());
        at.find(shape, nodes);
        bool by_water = false;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            InlandWater& water = at.water[node];
            by_water = by_water || water.is_lake || water.to_bank < far_from_rivers;
            water.to_bank = std::min(water.to_bank, far_from_rivers);
            if (water.half_width == 0) water.river_level = at.heights[node];
        }
        for (const Stencil& s : stencils) {
            const auto columns = through_weights(s.within.x);
            const auto rows = through_weights(s.within.y);
            const auto blend = [&](const auto& value_at) {
                return s.share * s.sum(columns, rows, value_at);
            };
            broad.exact_heights[s.sample] += blend([&](auto node) { return at.heights[node]; });
            broad.ejecta[s.sample] += static_cast<float>(
                shape.geography() != nullptr ? s.share * at.ejecta[s.node(1, 1)]
                                             : blend([&](auto node) { return at.ejecta[node]; }));
            if (!has_water) continue;
            InlandWater& water = broad.water[s.sample];
            const auto add = [&](float InlandWater::* part) {
                water.*part +=
                    static_cast<float>(blend([&](auto node) { return at.water[node].*part; }));
            };
            add(&InlandWater::to_bank);
            if (!by_water) continue;
            add(&InlandWater::river_level);
            add(&InlandWater::half_width);
            for (std::size_t corner = 0; corner < 4; ++corner) {
                const InlandWater& near = at.water[s.node(1 + corner % 2, 1 + corner / 2)];
                if (!near.is_lake) continue;
                water.is_lake = true;
                water.level = std::max(water.level, near.level);
            }
        }
    });
    for (InlandWater& water : broad.water) {
        // Rounding must not make it matter whether a block had any water.
        if (water.to_bank < 0.5F * far_from_rivers && water.half_width > 0) continue;
        water = {.level = water.level, .is_lake = water.is_lake};
    }
}

void FineGround::find_slopes(const Shape& shape, std::span<const Vec3> directions,
                             Broad& broad) const {
    const double cells = std::ldexp(1.0, slope_level_);
    const std::vector<float> marked = marked_shares(shape, directions);
    visit_lattice(directions, slope_level_, [&](auto nodes, auto stencils) {
        const auto share_of = [&](const Stencil& s) {
            return marked.empty() ? 1 : marked[s.sample];
        };
        const auto nodes_for = [&](float other_share, bool with_features) {
            SlopeNodes found{std::vector<float>(nodes.size()), std::vector<float>(nodes.size())};
            if (std::ranges::all_of(stencils,
                                    [&](const Stencil& s) { return share_of(s) == other_share; }))
                return found;
            shape.broad_ground(nodes, {found.heights}, with_features);
            for (std::size_t node = 0; settings_.dunes > 0 && node < nodes.size(); ++node)
                found.dryness[node] = dryness_at(shape, nodes[node], found.heights[node]);
            return found;
        };
        const SlopeNodes whole = nodes_for(0, true);
        const SlopeNodes bare = marked.empty() ? SlopeNodes() : nodes_for(1, false);
        for (const Stencil& s : stencils) {
            const auto columns = smooth_weights(s.within.x);
            const auto rows = smooth_weights(s.within.y);
            const float share = share_of(s);
            const auto value = [&](std::vector<float> SlopeNodes::* list, std::size_t node) {
                return share == 1 ? (whole.*list)[node]
                                  : glm::mix((bare.*list)[node], (whole.*list)[node], share);
            };
            const double middle = value(&SlopeNodes::heights, s.node(1, 1));
            const auto height = [&](auto node) {
                return value(&SlopeNodes::heights, node) - middle;
            };
            const Vec2 slopes = cells * Vec2(s.sum(smooth_slopes(s.within.x), rows, height),
                                             s.sum(columns, smooth_slopes(s.within.y), height));
            const double stretch = std::sqrt(1 + dot(s.place, s.place));
            broad.uphill[s.sample] +=
                s.face.vector_of(slopes, -dot(slopes, s.place)) * (s.share * stretch);
            // Under these weights an even slope has a variance of a third of its square.
            const double mean = s.sum(columns, rows, height);
            const double squares =
                s.sum(columns, rows, [&](auto node) { return height(node) * height(node); });
            broad.relief[s.sample] +=
                static_cast<float>(s.share * cells * stretch * std::sqrt(stretch) *
                                   std::sqrt(3 * std::max(squares - mean * mean, 0.0)));
            if (settings_.dunes > 0)
                broad.dryness[s.sample] +=
                    static_cast<float>(s.share * s.sum(columns, rows, [&](auto node) {
                        return value(&SlopeNodes::dryness, node);
                    }));
        }
    });
}

/// Gives a river a ragged edge, a shelving bed and a low bank. Heights are in meters.
double FineGround::shape_bank(double height, float wobble, double still_level,
                              InlandWater& water) const {
    const double half_width = water.half_width * radius_;
    const double level = water.river_level * radius_;
    const double out = water.to_bank * radius_ + wobble * std::min(0.15 * half_width, 2.5);
    const double bank = std::min(0.07 * half_width, 1.1);
    const double reach = std::max(std::ldexp(2 * radius_, -height_level_), 16 * bank);
    water.to_bank = static_cast<float>(out / radius_);
    water.to_middle = water.to_bank + water.half_width;
    if (!water.is_lake && out < bank) water.level = water.river_level;
    const double shaped =
        level + (out < 0 ? std::max(0.14 * out, -2 * bank)
                         : bank * (0.3 * ramp(-4 * bank, 4 * bank, out) - 0.15 +
                                   0.85 * ramp(1.5 * bank, (5 + 2 * wobble) * bank, out)));
    return std::lerp(
        height, shaped,
        (1 - ramp(0.3 * reach, reach, std::abs(out))) * ramp(0.0, 0.5 * bank, level - still_level));
}

void FineGround::finish_batch(const Shape& shape, std::span<const Vec3> directions,
                              double footprint, std::size_t first, bool mottled,
                              Broad& broad) const {
    const std::size_t count = std::min(batch_size, directions.size() - first);
    Setting setting;
    setting.places.count = count;
    // On a small world the way to a river is stretched, so that all hills are free at its end.
    const float known = 0.4F * river_range(shape);
    const auto known_meters = static_cast<float>(std::max(known * radius_, landforms_.size()));
    for (std::size_t i = 0, at = first; i < count; ++i, ++at) {
        setting.places.x[i] = directions[at].x * radius_;
        setting.places.y[i] = directions[at].y * radius_;
        setting.places.z[i] = directions[at].z * radius_;
        setting.up.set(i, directions[at]);
        setting.uphill.set(i, broad.uphill[at]);
        setting.height[i] = static_cast<float>(broad.exact_heights[at] * radius_);
        setting.relief[i] = broad.relief[at];
        setting.dryness[i] = broad.dryness[at];
        setting.to_bank[i] = std::min(broad.water[at].to_bank / known, 1.0F) * known_meters;
    }
    const std::span lies = std::span(broad.lies).subspan(first, count);
    const double meters = footprint * radius_;
    if (mottled) landforms_.mottle(setting, meters, lies);
    if (!landforms_.show_at(meters)) return;
    const FloatBatch rises = landforms_.rise(setting, meters, lies);
    const bool has_banks = broad.is_close && shape.geography() != nullptr;
    const FloatBatch wobble = has_banks ? landforms_.wobble(setting.places) : FloatBatch{};
    for (std::size_t i = 0, at = first; i < count; ++i, ++at) {
        InlandWater& water = broad.water[at];
        double height = broad.exact_heights[at] * radius_;
        double rise = rises[i];
        const double still = std::max(shape.sea_level().value_or(-HUGE_VALF),
                                      water.is_lake ? water.level : -HUGE_VALF) *
                             radius_;
        if (std::isfinite(still)) {
            // Landforms may fray a shore, but neither flood the land behind it nor drain the water.
            const double room = 0.85 * std::abs(height - still) + 0.3;
            rise *= room / std::sqrt(room * room + rise * rise);
            lies[i].to_shore =
                static_cast<float>((height + rise - still) / (setting.relief[i] + 0.012));
        }
        height += rise;
        if (has_banks && water.half_width > 0) height = shape_bank(height, wobble[i], still, water);
        lies[i].to_bank = static_cast<float>(water.to_bank * radius_);
        broad.exact_heights[at] = height / radius_;
    }
}

void FineGround::lay_features(const Features& features, std::span<const Vec3> directions,
                              std::size_t first, Broad& broad) {
    if (features.of_stage(MarkStage::fine).is_empty()) return;
    PointBatch points;
    points.count = std::min(batch_size, directions.size() - first);
    for (std::size_t i = 0; i < points.count; ++i) points.set(i, directions[first + i]);
    FloatBatch kept;
    kept.fill(1);
    features.shape(MarkStage::fine, points, directions.subspan(first),
                   {std::span(broad.exact_heights).subspan(first),
                    std::span(broad.water).subspan(first), kept});
    for (std::size_t i = 0; i < points.count; ++i) {
        Lie& lie = broad.lies[first + i];
        for (float* landform :
             {&lie.hollow, &lie.rugged, &lie.dunes, &lie.rubble, &broad.ejecta[first + i]})
            *landform *= kept[i];
    }
}

void FineGround::sample(const Shape& shape, std::span<const Vec3> directions, double footprint,
                        const GroundSpans& found) const {
    parallel_for(directions.size(), 16 * batch_size, [&](std::size_t begin, std::size_t end) {
        const std::span part = directions.subspan(begin, end - begin);
        Broad broad(part.size());
        if (footprint < std::ldexp(0.5, -height_level_)) {
            find_heights(shape, part, broad);
        } else {
            broad.find(shape, std::vector<Vec3f>(part.begin(), part.end()));
            std::ranges::copy(broad.heights, broad.exact_heights.begin());
        }
        if (landforms_.show_at(footprint * radius_)) find_slopes(shape, part, broad);
        for (std::size_t first = 0; first < part.size(); first += batch_size) {
            finish_batch(shape, part, footprint, first, !found.lies.empty(), broad);
            if (shape.features() != nullptr) lay_features(*shape.features(), part, first, broad);
        }
        for (std::size_t i = 0; i < part.size(); ++i) {
            found.heights[begin + i] =
                std::max(static_cast<float>(broad.exact_heights[i]), deepest_ground);
            if (!found.ejecta.empty())
                found.ejecta[begin + i] =
                    std::clamp(broad.ejecta[i] + 0.5F * broad.lies[i].rubble, 0.0F, 1.0F);
            if (!found.water.empty()) found.water[begin + i] = broad.water[i];
            if (!found.lies.empty()) found.lies[begin + i] = broad.lies[i];
        }
    });
}

}  // namespace nebula
