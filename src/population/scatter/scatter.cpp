#include "population/scatter/scatter.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/math/hash.h"
#include "core/math/places.h"
#include "core/math/portable_math.h"
#include "core/text.h"
#include "core/work/long_loops.h"
#include "planet/features/features.h"
#include "planet/ground/fine_ground.h"
#include "population/scatter/habitats.h"
#include "population/scatter/lifelike_mesh.h"

namespace nebula {
namespace {

constexpr std::int64_t candidates_across = 8;

/// A kind's habitat, density on a hectare, size, variety and steepest slope, unless its file says.
struct Usual {
    Habitat habitat;
    double density, size, variety, max_slope;
};

const Usual& usual_for(ScatterModel model) {
    using enum Habitat;
    static constexpr std::array<Usual, 12> usual{{{cold_forest, 300, 21, 0.36, 42},
                                                  {mild_forest, 110, 20, 0.28, 40},
                                                  {mild_forest, 70, 17, 0.32, 40},
                                                  {shore, 70, 14, 0.3, 25},
                                                  {savanna, 70, 11, 0.3, 30},
                                                  {desert, 14, 4, 0.5, 25},
                                                  {scrub, 260, 1.9, 0.55, 42},
                                                  {woods, 2600, 1.2, 0.35, 42},
                                                  {meadow, 90000, 0.6, 0.3, 42},
                                                  {meadow, 2600, 0.55, 0.25, 35},
                                                  {stony, 110, 1.3, 1, 42},
                                                  {stony, 12000, 0.16, 1, 42}}};
    return usual.at(static_cast<std::size_t>(model));
}

Vec2 place_of_cell(const ScatterKind& kind, const Vec2& cell) {
    return 2.0 * cell / static_cast<double>(kind.cells) - 1.0;
}

/// A place that has passed all but the look at the ground there.
struct Seedling {
    std::uint32_t kind;
    Random random;
    double luck;  ///< It grows where it does better than this, from 0 to 1.
};

struct Seedlings {
    std::vector<Vec3> directions;
    std::vector<Seedling> dice;
};

/// The share of the candidates around a place that there is room for. It is at most 1.
double room_in(const ScatterKind& kind, const Vec2& place, double radius) {
    const double spacing = 2 * radius / static_cast<double>(kind.cells * candidates_across);
    const double stretch = 1 + dot(place, place);
    return kind.density * spacing * spacing / (stretch * std::sqrt(stretch));
}

/// Of one of a list of kinds.
struct KindCell {
    std::uint32_t kind;
    ScatterBlock cell;
};

void sow_cell(const ScatterKind& kind, const KindCell& which, double fit, double radius,
              Seedlings& sown) {
    const ScatterBlock& cell = which.cell;
    const std::uint64_t seed = hash(hash(kind.seed + static_cast<std::uint64_t>(cell.face),
                                         static_cast<std::uint64_t>(cell.column)),
                                    static_cast<std::uint64_t>(cell.row));
    for (std::uint64_t i = 0; i < candidates_across * candidates_across; ++i) {
        Random random(seed, i);
        const double luck = random.uniform();
        if (luck >= fit) continue;
        const Vec2 jitter{random.uniform(0.08, 0.92), random.uniform(0.08, 0.92)};
        const Vec2 within = Vec2(glm::uvec2(i % candidates_across, i / candidates_across)) + jitter;
        const Vec2 place =
            place_of_cell(kind, Vec2(cell.column, cell.row) + within / double{candidates_across});
        const double share = fit * room_in(kind, place, radius);
        if (luck >= share) continue;
        sown.directions.push_back(GridFace{cell.face}.direction_at(place));
        sown.dice.push_back({which.kind, random, luck / share});
    }
}

/// The climate is judged once for a cell, so that a kind costs next to nothing where it is not
/// found.
Seedlings sow(const Planet& planet, std::span<const ScatterKind> kinds,
              std::span<const KindCell> cells) {
    std::vector<Vec3> middles(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i)
        middles[i] = cells[i].cell.middle(kinds[cells[i].kind]);
    const double radius = planet.shape().fine()->radius();
    GroundSamples broad(planet.shape(), middles, survey_footprint);
    // A cell whose middle is in the sea may have land.
    for (float& height : broad.heights)
        height = std::max(height, std::nextafter(planet.shape().surface(height), HUGE_VALF));
    const std::vector<Vec3f> level(middles.begin(), middles.end());
    const std::vector<Material> climates = planet.materials(middles, broad, Sea::drained, 0, level);
    Seedlings sown;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const ScatterKind& kind = kinds[cells[i].kind];
        if (const double fit = climate_fit(kind.habitat, climates[i].cover); fit > 0)
            sow_cell(kind, cells[i], fit, radius, sown);
    }
    return sown;
}

}  // namespace

std::vector<ScatterKind> scatter_kinds(const Planet& planet) {
    std::vector<ScatterKind> kinds;
    const FineGround* fine = planet.shape().fine();
    if (fine == nullptr) return kinds;
    for (const ScatterSettings& given : planet.settings().scatters) {
        const Usual& usual = usual_for(given.model);
        ScatterKind kind{.model = given.model,
                         .name = given.name.value_or(name_of(given.model)),
                         .habitat = given.habitat.value_or(usual.habitat),
                         .density = given.density.value_or(usual.density) / 1e4,
                         .size = given.size.value_or(usual.size),
                         .variety = given.variety.value_or(usual.variety),
                         .max_slope = given.max_slope.value_or(usual.max_slope),
                         .color = given.color,
                         .mask = given.mask};
        if (given.mask || given.avoid)
            kind.where = std::make_shared<Mask>(planet.shape(), given.mask, given.avoid);
        // By name, so that adding or removing another kind moves none of these.
        Fingerprint print;
        print.add(kind.name);
        print.add_bits(static_cast<std::uint64_t>(planet.settings().seed));
        print.add_bits(static_cast<std::uint64_t>(given.seed));
        kind.seed = print.value();
        kind.cells = 1 + static_cast<std::int64_t>(2 * fine->radius() * std::sqrt(kind.density) /
                                                   candidates_across);
        kinds.push_back(std::move(kind));
    }
    return kinds;
}

glm::dmat3 Scattered::axes() const {
    const auto [sin, cos] = portable::sin_cos_degrees(turn / degree);
    return local_axes(direction) * glm::dmat3(cos, sin, 0, -sin, cos, 0, 0, 0, 1);
}

std::string scattered_mesh_name(const ScatterKind& kind, std::uint32_t id) {
    return fmt::format("{} {}", name_of(kind.model), id % lifelike_shapes + 1);
}

Vec3 ScatterBlock::middle(const ScatterKind& kind) const {
    const Vec2 first(column, row);
    const Vec2 end = glm::min(first + static_cast<double>(side), static_cast<double>(kind.cells));
    return GridFace{face}.direction_at(place_of_cell(kind, (first + end) / 2.0));
}

double ScatterBlock::reach(const ScatterKind& kind) const {
    return std::numbers::sqrt2 * static_cast<double>(std::min(side, kind.cells)) /
           static_cast<double>(kind.cells);
}

std::vector<ScatterBlock> blocks_near(const ScatterKind& kind, const Vec3& center, double angle,
                                      std::int64_t side) {
    std::vector<ScatterBlock> near;
    const auto split = [&](const auto& again, const ScatterBlock& block) {
        if (std::max(block.column, block.row) >= kind.cells ||
            distance(block.middle(kind), center) > angle + block.reach(kind))
            return;
        if (block.side == side) return near.push_back(block);
        const std::int64_t half = block.side / 2;
        for (std::int64_t i = 0; i < 4; ++i)
            again(again, {block.face, block.column + i % 2 * half, block.row + i / 2 * half, half});
    };
    std::int64_t whole = side;
    while (whole < kind.cells) whole *= 2;
    for (int face = 0; face < 6 && kind.density > 0; ++face) split(split, {face, 0, 0, whole});
    return near;
}

namespace {

/// For each seedling, how far its kind's masks and the features that keep plants out let it grow.
std::vector<float> allowances(const Shape& shape, std::span<const ScatterKind> kinds,
                              const Seedlings& sown) {
    std::vector<float> shares(sown.dice.size(), 1);
    const Features* features = shape.features();
    PointBatch points;
    for (std::size_t first = 0; first < shares.size(); first += points.count) {
        const std::uint32_t number = sown.dice[first].kind;
        const ScatterKind& kind = kinds[number];
        for (points.count = 0; points.count < std::min(batch_size, shares.size() - first) &&
                               sown.dice[first + points.count].kind == number;
             ++points.count)
            points.set(points.count, sown.directions[first + points.count]);
        if (kind.where) std::copy_n((*kind.where)(points).begin(), points.count, &shares[first]);
        if (features == nullptr) continue;
        const FloatBatch cleared = features->cleared(points, kind.mask.value_or(""));
        for (std::size_t i = 0; i < points.count; ++i) shares[first + i] *= 1 - cleared[i];
    }
    return shares;
}

bool has_footing(const Shape& shape, const ScatterKind& kind, const GroundSamples& ground,
                 std::size_t i, float slope) {
    const float height = ground.heights[i];
    return !(shape.is_sea(height) || height < ground.water_at(i).level || slope > kind.max_slope);
}

ScatteredByKind grow(const Planet& planet, std::span<const ScatterKind> kinds,
                     const Seedlings& sown) {
    const Shape& shape = planet.shape();
    const GroundSamples ground(shape, sown.directions);
    std::vector<Vec3f> normals(sown.directions.size());
    shape.local_normals(sown.directions, normals, 2.5 / shape.fine()->radius());
    const std::vector<Material> materials =
        planet.materials(sown.directions, ground, Sea::filled, 0, normals);
    const std::vector<float> allowed = allowances(shape, kinds, sown);
    ScatteredByKind grown(kinds.size());
    for (std::size_t i = 0; i < normals.size(); ++i) {
        auto [number, random, luck] = sown.dice[i];
        const ScatterKind& kind = kinds[number];
        const float height = ground.heights[i];
        if (!has_footing(shape, kind, ground, i, slope_of(normals[i], sown.directions[i])))
            continue;
        const double fit = local_fit(kind.habitat, materials[i].cover, ground.lies[i]);
        if (luck >= fit * allowed[i]) continue;
        // Small stones far outnumber large ones. Plants are mostly near their usual size.
        const double first = random.uniform();
        const double second = random.uniform();
        const double spread =
            kind.model >= ScatterModel::boulder ? 2 * first * second - 1 : first - second;
        const double size = kind.size * portable::exp(1.0986 * kind.variety * spread);
        Scattered& one = grown[number].emplace_back(
            Scattered{.direction = sown.directions[i],
                      .height = height,
                      .size = static_cast<float>(size),
                      .turn = static_cast<float>(random.uniform(0, 2 * pi)),
                      .id = static_cast<std::uint32_t>(random.bits())});
        one.color =
            scatter_color(kind, planet.settings().color, materials[i], ground.lies[i], random);
    }
    return grown;
}

}  // namespace

std::vector<float> density_shares(const Planet& planet, const ScatterKind& kind,
                                  std::span<const Vec3> directions, const GroundSamples& ground,
                                  std::span<const Vec3f> normals,
                                  std::span<const Material> materials) {
    const Seedlings places{{directions.begin(), directions.end()},
                           std::vector(directions.size(), Seedling{0, {0, 0}, 0})};
    std::vector<float> shares = allowances(planet.shape(), {&kind, 1}, places);
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const Cover& cover = materials[i].cover;
        shares[i] *= local_fit(kind.habitat, cover, ground.lies[i]);
        shares[i] =
            has_footing(planet.shape(), kind, ground, i, slope_of(normals[i], directions[i]))
                ? std::min(shares[i], 1.0F) * climate_fit(kind.habitat, cover)
                : 0;
    }
    return shares;
}

std::vector<Scattered> scatter(const Planet& planet, const ScatterKind& kind,
                               std::span<const ScatterBlock> blocks) {
    std::vector<KindCell> cells;
    for (const ScatterBlock& block : blocks) {
        for (std::int64_t i = 0; i < block.side * block.side; ++i) {
            const ScatterBlock cell{block.face, block.column + i % block.side,
                                    block.row + i / block.side};
            if (std::max(cell.column, cell.row) < kind.cells) cells.push_back({0, cell});
        }
    }
    return grow(planet, {&kind, 1}, sow(planet, {&kind, 1}, cells)).front();
}

ScatteredByKind scatter_near(const Planet& planet, std::span<const ScatterKind> kinds,
                             const Vec3& center, double meters, const Progress& progress) {
    if (kinds.empty()) return {};
    const double radius = planet.shape().fine()->radius();
    const double chord = chord_of(meters / radius);
    std::vector<std::vector<ScatterBlock>> cells;
    cells.reserve(kinds.size());
    std::size_t total = 0;
    for (const ScatterKind& kind : kinds) {
        if (const double most = kind.density * pi * chord * chord * radius * radius; most > 2e7)
            throw InputError(fmt::format(
                "that far around there could be {:.0f} million of {}; choose a shorter distance",
                most / 1e6, quote(kind.name)));
        total += cells.emplace_back(blocks_near(kind, center, chord, 1)).size();
    }
    // A part has every kind's cells on one stretch of ground, which is then found only once.
    std::vector<ScatteredByKind> parts(total / 256 + 2);
    parallel_for(parts.size(), 1, progress, [&](std::size_t part, std::size_t /*end*/) {
        std::vector<KindCell> own;
        for (std::uint32_t kind = 0; kind < kinds.size(); ++kind) {
            const std::size_t count = cells[kind].size();
            for (std::size_t i = count * part / parts.size(); i < count * (part + 1) / parts.size();
                 ++i)
                own.push_back({kind, cells[kind][i]});
        }
        const Seedlings sown = sow(planet, kinds, own);
        Seedlings within;
        for (std::size_t i = 0; i < sown.dice.size(); ++i) {
            if (distance(sown.directions[i], center) > chord) continue;
            within.directions.push_back(sown.directions[i]);
            within.dice.push_back(sown.dice[i]);
        }
        parts[part] = grow(planet, kinds, within);
    });
    ScatteredByKind all(kinds.size());
    for (const ScatteredByKind& part : parts) {
        for (std::size_t kind = 0; kind < all.size(); ++kind)
            all[kind].insert(all[kind].end(), part[kind].begin(), part[kind].end());
    }
    return all;
}

}  // namespace nebula
