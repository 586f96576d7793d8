#include "planet/shape/craters.h"

#include <algorithm>
#include <utility>

#include "core/math/hash.h"
#include "core/math/portable_math.h"
#include "core/math/vectorized.h"
#include "core/work/long_loops.h"

namespace nebula {
namespace {

// In crater radii.
constexpr float rim_reach = 2;
constexpr float ray_reach = 7;
constexpr float peak_reach = 0.24F;

constexpr float young = 0.86F;

double power(double base, double exponent) {
    return portable::exp(exponent * portable::log(base));
}

Crater make_crater(const Layer& layer, std::uint64_t seed, std::uint64_t rank) {
    Random random(seed, rank);
    const double z = random.uniform(-1, 1);
    const auto [sin, cos] = portable::sin_cos_degrees(random.uniform(0, 360));
    const double size =
        power(1 + (static_cast<double>(rank) + random.uniform()) / 4, -1 / layer.size_exponent);
    // Large craters are mostly old, flat-floored and, for their width, shallow.
    const double youth = random.uniform() * (1 - 0.4 * ramp(0.35, 0.8, size));
    const double depth = power(size, 0.8) * (0.3 + 0.7 * youth) * 1.3;
    return {
        .center = Vec3f(Vec2(cos, sin) * std::sqrt(1 - z * z), z),
        .radius = static_cast<float>(size * layer.size),
        .depth = static_cast<float>(depth),
        .floor = static_cast<float>(layer.floor * (0.15 + 0.85 * ramp(0.05, 0.5, size))),
        .peak = static_cast<float>(layer.peak * ramp(0.2, 0.4, size) * random.uniform(0.6, 1.2)),
        .youth = static_cast<float>(youth)};
}

/// In the crater's depths, at `x` radii from its center.
inline float profile(float floor, float peak, float youth, float rim, float x) {
    const float wall = std::max(x - floor, 0.0F) / (1 - floor);
    const float bowl = (1 + rim) * wall * wall - 1;
    const float fall = (rim_reach - x) / (rim_reach - 1);
    const float apron = rim * fall * fall * fall;
    // Where wall meets apron the crest is rounded, the more so with age.
    const float rounding = 0.7F - 0.55F * youth;
    const float overlap = std::max(rounding - std::abs(bowl - apron), 0.0F);
    const float summit = std::max(1 - x / peak_reach, 0.0F);
    return std::min(bowl, apron) - overlap * overlap / (4 * rounding) +
           peak * summit * summit * (2 - summit);
}

/// Within its rim, a crater wipes out what was there.
inline float share_kept(float x) {
    return ramp(0.6F, 1.4F, x);
}

/// Smooth noise from 0 to 1 around a circle, with so many random values in a turn.
template <std::uint32_t Values>
inline float around(std::uint32_t seed, float turn) {
    const float place = turn * Values;
    const auto cell = static_cast<std::int32_t>(place);
    const auto value = [&](std::int32_t number) {
        const auto i = static_cast<std::uint32_t>(number);
        std::uint32_t bits = (seed + (i < Values ? i : i - Values)) * 0x9E3779B1U;
        bits = (bits ^ (bits >> 15U)) * 0x85EBCA6BU;
        return static_cast<float>(
                   static_cast<std::int32_t>((bits ^ (bits >> 13U)) * 0xC2B2AE35U >> 8U)) *
               0x1p-24F;
    };
    return glm::mix(value(cell), value(cell + 1),
                    ramp(0.0F, 1.0F, place - static_cast<float>(cell)));
}

/// From 0 to 1, within 3e-4 of 0.5 + atan2(y, x) / 2 pi.
inline float turn_of(float y, float x) {
    const float ratio =
        std::min(std::abs(x), std::abs(y)) / std::max(std::max(std::abs(x), std::abs(y)), 1e-30F);
    const float eighth = ratio * (0.125F + (1 - ratio) * (0.03895F + 0.01055F * ratio));
    const float quarter = std::abs(y) > std::abs(x) ? 0.25F - eighth : eighth;
    return 0.5F + std::copysign(x < 0 ? 0.5F - quarter : quarter, y);
}

CapIndex index_of(std::span<const Crater> craters, float reach) {
    std::vector<Cap> caps;
    caps.reserve(craters.size());
    for (const Crater& crater : craters) caps.push_back({crater.center, crater.radius * reach});
    return CapIndex(caps);
}

/// Places within craters' reach, place by place and oldest crater first. Listing them before any
/// is worked out leaves loops with no branches, which become vector code.
struct Hits {
    std::array<std::uint32_t, batch_size> places;
    std::array<const Crater*, batch_size> craters;
    FloatBatch squares;  ///< Of the distance between the two.
    std::size_t count = 0;

    FloatBatch gather(float Crater::* member) const {
        FloatBatch values;
        for (std::size_t i = 0; i < count; ++i) values[i] = craters[i]->*member;
        return values;
    }
};

/// Calls use(hits) for each listful. `reach` is in crater radii.
template <class Use>
void for_hits(const CapIndex& index, std::span<const Crater> craters, float reach,
              const PointBatch& points, const Use& use) {
    const auto cells = index.cells_of(points);
    Hits hits;
    std::size_t count = 0;
    const auto flush = [&] {
        hits.count = std::exchange(count, 0);
        vectorized([&] { use(hits); });
    };
    for (std::uint32_t place = 0; place < points.count; ++place) {
        const Vec3f direction = points[place];
        for (const std::uint32_t i : index.near(cells[place])) {
            const Crater& crater = craters[i];
            const Vec3f apart = direction - crater.center;
            const float squared = dot(apart, apart);
            hits.places[count] = place;
            hits.craters[count] = &crater;
            hits.squares[count] = squared;
            count += squared < crater.radius * crater.radius * (reach * reach) ? 1 : 0;
            if (count == batch_size) flush();
        }
    }
    flush();
}

}  // namespace

CraterField::CraterField(const Layer& layer, std::uint64_t seed, const Progress& progress)
    : rim_(static_cast<float>(layer.rim)) {
    const auto count = static_cast<std::size_t>(layer.count);
    for (std::size_t rank = 0; rank < count; ++rank) {
        report_seldom(progress, rank, 2 * count);
        craters_.push_back(make_crater(layer, seed, rank));
    }
    std::ranges::stable_sort(craters_, {}, &Crater::youth);
    index_ = index_of(craters_, rim_reach);
    for (std::size_t i = 0; i < count; ++i) {
        report_seldom(progress, count + i, 2 * count);
        craters_[i].base = height_before(craters_[i].center, i);
    }
    first_young_ = static_cast<std::size_t>(
        std::ranges::lower_bound(craters_, young, {}, &Crater::youth) - craters_.begin());
    young_index_ = index_of(std::span(craters_).subspan(first_young_), ray_reach);
}

std::pair<double, double> CraterField::bounds() const {
    double low = 0;
    double high = 0;
    double aprons = 0;
    for (const Crater& crater : craters_) {
        // A crater blends what was there with its base, and digs in by less than 3 depths times
        // that base's share.
        low = std::min(low, crater.base - 3.0 * crater.depth);
        high = std::max<double>(high, crater.base);
        aprons += crater.depth * (rim_ + crater.peak);
    }
    return {low, high + aprons};
}

float CraterField::height_before(const Vec3f& direction, std::size_t end) const {
    float height = 0;
    for (const std::uint32_t i : index_.near(index_.cell_of(direction))) {
        if (i >= end) break;
        const Crater& crater = craters_[i];
        const Vec3f apart = direction - crater.center;
        const float squared = dot(apart, apart);
        if (squared >= crater.radius * crater.radius * (rim_reach * rim_reach)) continue;
        const float x = std::sqrt(squared) / crater.radius;
        height = crater.base + (height - crater.base) * share_kept(x) +
                 crater.depth * profile(crater.floor, crater.peak, crater.youth, rim_, x);
    }
    return height;
}

FloatBatch CraterField::heights(const PointBatch& points) const {
    FloatBatch found{};
    for_hits(index_, craters_, rim_reach, points, [&, rim = rim_](const Hits& hits) {
        const FloatBatch radius = hits.gather(&Crater::radius);
        const FloatBatch floor = hits.gather(&Crater::floor);
        const FloatBatch peak = hits.gather(&Crater::peak);
        const FloatBatch youth = hits.gather(&Crater::youth);
        FloatBatch kept;
        FloatBatch dug;
        for (std::size_t i = 0; i < hits.count; ++i) {
            const float x = std::sqrt(hits.squares[i]) / radius[i];
            kept[i] = share_kept(x);
            dug[i] = profile(floor[i], peak[i], youth[i], rim, x);
        }
        for (std::size_t i = 0; i < hits.count; ++i) {
            const Crater& crater = *hits.craters[i];
            float& height = found[hits.places[i]];
            height = crater.base + (height - crater.base) * kept[i] + crater.depth * dug[i];
        }
    });
    return found;
}

FloatBatch CraterField::ejecta(const PointBatch& points) const {
    FloatBatch clear;
    clear.fill(1);
    const std::span young_ones = std::span(craters_).subspan(first_young_);
    for_hits(young_index_, young_ones, ray_reach, points, [&](const Hits& hits) {
        const FloatBatch radius = hits.gather(&Crater::radius);
        const FloatBatch youth = hits.gather(&Crater::youth);
        PointBatch centers;
        PointBatch places;
        for (std::size_t i = 0; i < hits.count; ++i) {
            centers.set(i, hits.craters[i]->center);
            places.set(i, points[hits.places[i]]);
        }
        FloatBatch covered;
        for (std::size_t i = 0; i < hits.count; ++i) {
            const float x = std::sqrt(hits.squares[i]) / radius[i];
            const Vec3f apart = places[i] - centers[i];
            const Vec3f east = cross(Vec3f(0.01F, 0.02F, 1), centers[i]);
            const float turn = turn_of(dot(apart, east), dot(apart, cross(centers[i], east)));
            const auto seed = std::bit_cast<std::uint32_t>(centers.x[i]);
            const float ray =
                around<19>(seed, turn) * (0.35F + 0.65F * around<71>(seed + 99, turn));
            const float blanket = 1 - ramp(0.9F, 1.7F + ray, x);
            const float rays =
                0.7F * ramp(0.1F, 0.8F, ray) * (1 - ramp(1.0F, 2 + (ray_reach - 2) * ray, x));
            covered[i] = std::max(blanket, rays) * (0.25F + 0.75F * ramp(young, 1.0F, youth[i]));
        }
        for (std::size_t i = 0; i < hits.count; ++i) clear[hits.places[i]] *= 1 - covered[i];
    });
    for (float& share : clear) share = 1 - share;
    return clear;
}

}  // namespace nebula
