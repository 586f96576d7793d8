#include "planet/geography/land/plates.h"

#include <algorithm>
#include <tuple>

#include "core/math/portable_math.h"
#include "core/math/vectorized.h"
#include "planet/geography/world_grid.h"

namespace nebula {
namespace {

constexpr std::size_t plate_cells = 130;
constexpr std::size_t unowned = SIZE_MAX;

/// Of the cells, as on the Earth. The wanted share of land then moves the coasts in or out.
constexpr std::size_t continental_cells = plate_cells * 38 / 100;

/// Cells that are so much farther than a plate's nearest, in radians, no longer count.
constexpr float cell_blend = 0.16F;

}  // namespace

Vec3f random_direction(Random& random) {
    const double z = random.uniform(-1, 1);
    const auto [sin, cos] = portable::sin_cos_degrees(random.uniform(0, 360));
    return {Vec2(cos, sin) * std::sqrt(1 - z * z), z};
}

Plates::Plates(std::uint64_t seed, std::size_t plate_count, std::size_t continent_count) {
    scatter_cells({seed, 1});
    grow_plates({seed, 2}, plate_count);
    grow_continents({seed, 3}, continent_count);
    for (std::size_t plate = 0; plate < plate_count; ++plate) {
        Random random(hash(seed, 4), plate);
        const Vec3f axis = random_direction(random);
        spins_.push_back(axis * static_cast<float>(random.uniform(3, 8)));
        lightness_.push_back(static_cast<float>(random.uniform()));
    }
    for (std::size_t axis = 0; axis < 3; ++axis) bends_[axis] = {hash(seed, 5 + axis), 1.1, 5, 0.4};
}

void Plates::scatter_cells(Random random) {
    // The best of a few tries keeps them apart, but not in rows.
    while (cells_.size() < plate_cells) {
        Vec3f best(0);
        float least_nearness = 2;
        for (int i = 0; i < 8; ++i) {
            const Vec3f center = random_direction(random);
            float nearness = -1;
            for (const Cell& other : cells_)
                nearness = std::max(nearness, dot(center, other.center));
            if (nearness < least_nearness)
                std::tie(best, least_nearness) = std::pair(center, nearness);
        }
        cells_.push_back({best});
    }
    for (std::size_t a = 0; a < plate_cells; ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const Vec3f between = cells_[a].center + cells_[b].center;
            const float own =
                std::max(dot(between, cells_[a].center), dot(between, cells_[b].center));
            if (own < 1.7F ||
                std::ranges::any_of(
                    cells_, [&](const Cell& other) { return dot(between, other.center) > own; }))
                continue;
            cells_[a].neighbors.push_back(b);
            cells_[b].neighbors.push_back(a);
        }
    }
}

std::size_t Plates::loneliest_cell(Random& random, std::size_t Cell::* owner, int tries) const {
    std::pair<float, std::size_t> best{2.0F, 0};
    for (int found = 0; found < tries;) {
        const std::size_t cell = random.below(plate_cells);
        if (cells_[cell].*owner != unowned) continue;
        float nearness = -1;
        for (const Cell& other : cells_)
            nearness = std::max(
                nearness, other.*owner == unowned ? -1 : dot(other.center, cells_[cell].center));
        best = std::min(best, {nearness, cell});
        ++found;
    }
    return best.second;
}

void Plates::grow_plates(Random random, std::size_t count) {
    std::vector<double> rates;
    for (std::size_t plate = 0; plate < count; ++plate) {
        // A few large plates, and small ones wedged between them.
        cells_[loneliest_cell(random, &Cell::plate, plate < 7 ? 8 : 1)].plate = plate;
        rates.push_back(plate == 0  ? 1.5
                        : plate < 7 ? random.uniform(0.7, 1.2)
                                    : random.uniform(0.15, 0.55));
    }
    std::vector<double> reached(plate_cells);
    for (std::size_t left = plate_cells - count; left > 0; --left) {
        std::tuple<double, std::size_t, std::size_t> first{HUGE_VAL, 0, 0};
        for (std::size_t from = 0; from < plate_cells; ++from) {
            if (cells_[from].plate == unowned) continue;
            for (const std::size_t to : cells_[from].neighbors) {
                if (cells_[to].plate == unowned)
                    first = std::min(
                        first, {reached[from] + distance(cells_[from].center, cells_[to].center) /
                                                    rates[cells_[from].plate],
                                to, cells_[from].plate});
            }
        }
        const auto [time, cell, plate] = first;
        reached[cell] = time;
        cells_[cell].plate = plate;
    }
}

void Plates::grow_continents(Random random, std::size_t count) {
    std::vector<double> shares;
    std::vector<double> sizes(count, 1);
    std::vector<double> costs;
    costs.reserve(plate_cells);
    for (std::size_t i = 0; i < plate_cells; ++i) costs.push_back(random.uniform());
    for (std::size_t continent = 0; continent < count; ++continent) {
        cells_[loneliest_cell(random, &Cell::continent, 12)].continent = continent;
        shares.push_back(random.uniform(0.7, 1.3) / (1.3 + 0.5 * static_cast<double>(continent)));
    }
    for (std::size_t taken = count; taken < continental_cells; ++taken) {
        std::tuple<double, std::size_t, std::size_t> best{HUGE_VAL, 0, 0};
        for (const Cell& from : cells_) {
            if (from.continent == unowned) continue;
            for (const std::size_t to : from.neighbors) {
                const Cell& cell = cells_[to];
                if (cell.continent != unowned) continue;
                // The one that is furthest behind grows, within its plate if it can, and away from
                // the others and the poles.
                double cost = sizes[from.continent] / shares[from.continent] * 0.12 + costs[to] +
                              (cell.plate == from.plate ? 0 : 0.25) +
                              (std::abs(cell.center.z) > 0.93F ? 0.4 : 0);
                for (const std::size_t beside : cell.neighbors) {
                    const std::size_t owner = cells_[beside].continent;
                    cost += owner == unowned ? 0 : owner == from.continent ? -0.1 : 3;
                }
                best = std::min(best, {cost, to, from.continent});
            }
        }
        const auto [cost, cell, continent] = best;
        cells_[cell].continent = continent;
        ++sizes[continent];
    }
}

void Plates::find(const PointBatch& places, PlateBatch& found) const {
    const std::array<FloatBatch, 3> bends{bends_[0](places), bends_[1](places), bends_[2](places)};
    PointBatch bent = places;
    for (std::size_t i = 0; i < places.count; ++i)
        bent.set(i, normalize(places[i] + Vec3f(bends[0][i], bends[1][i], bends[2][i]) * 0.1F));

    FloatBatch far;
    far.fill(4);
    found.distances.assign(count(), far);
    found.parts.assign(count(), {});
    std::vector<FloatBatch> totals(count(), FloatBatch{});
    std::vector<FloatBatch> to_cells(plate_cells);
    std::array<FloatBatch, 2> to_crusts{far, far};
    vectorized([&] {
        for (std::size_t c = 0; c < plate_cells; ++c) {
            const Vec3f center = cells_[c].center;
            FloatBatch& to_cell = to_cells[c];
            FloatBatch& to_plate = found.distances[cells_[c].plate];
            FloatBatch& to_crust = to_crusts[cells_[c].continent == unowned ? 0 : 1];
#pragma omp simd
            for (std::size_t i = 0; i < batch_size; ++i) {
                const float x = bent.x[i] - center.x;
                const float y = bent.y[i] - center.y;
                const float z = bent.z[i] - center.z;
                const float apart = std::sqrt(x * x + y * y + z * z);
                to_cell[i] = apart;
                to_plate[i] = apart < to_plate[i] ? apart : to_plate[i];
                to_crust[i] = apart < to_crust[i] ? apart : to_crust[i];
            }
        }
        for (std::size_t c = 0; c < plate_cells; ++c) {
            const Vec3f center = cells_[c].center;
            const float continental = cells_[c].continent == unowned ? 0 : 1;
            const FloatBatch& to_cell = to_cells[c];
            const FloatBatch& to_plate = found.distances[cells_[c].plate];
            std::array<FloatBatch, 4>& part = found.parts[cells_[c].plate];
            FloatBatch& total = totals[cells_[c].plate];
#pragma omp simd
            for (std::size_t i = 0; i < batch_size; ++i) {
                const float nearness = 1 - (to_cell[i] - to_plate[i]) * (1 / cell_blend);
                const float weight = nearness > 0 ? nearness * nearness : 0;
                part[0][i] += weight * center.x;
                part[1][i] += weight * center.y;
                part[2][i] += weight * center.z;
                part[3][i] += weight * continental;
                total[i] += weight;
            }
        }
        for (std::size_t plate = 0; plate < count(); ++plate) {
            for (FloatBatch& sum : found.parts[plate]) {
                for (std::size_t i = 0; i < batch_size; ++i) sum[i] /= totals[plate][i];
            }
        }
        for (std::size_t i = 0; i < batch_size; ++i)
            found.inland[i] = (to_crusts[0][i] - to_crusts[1][i]) * (earth_km / 2);
    });
}

void PlateBatch::list(std::size_t place, std::vector<PlateContact>& contacts) const {
    constexpr float farthest_km = 3200;
    float least = HUGE_VALF;
    for (const FloatBatch& to_plate : distances) least = std::min(least, to_plate[place]);
    contacts.clear();
    for (std::size_t plate = 0; plate < distances.size(); ++plate) {
        const float away = (distances[plate][place] - least) * (earth_km / 2);
        if (away > farthest_km) continue;
        const auto& part = parts[plate];
        contacts.insert(std::ranges::upper_bound(contacts, away, {}, &PlateContact::away),
                        {static_cast<std::uint8_t>(plate),
                         away,
                         {part[0][place], part[1][place], part[2][place]},
                         part[3][place]});
    }
}

}  // namespace nebula
