#include "planet/geography/detail/valley_pattern.h"

#include <utility>

#include "core/math/curve.h"
#include "core/math/hash.h"

namespace nebula {
namespace {

constexpr int tributaries_across = 5;

}  // namespace

inline float ValleyPattern::Tributary::bed_at(float column) const {
    const float share = (column - GullyPattern::texel_of(Vec2f(0)).x) * to_share;
    return start_height + not_above(not_below(share, 0), 1) * (end_height - start_height);
}

inline float ValleyPattern::Tributary::rise(float gully_height) const {
    // At the gullies' rim it is higher than any ground.
    const float wall = not_below(gully_height - (GullyPattern::beyond - 1), 0);
    return 0.66F * not_below(gully_height - floor, 0.08F * gully_height) + 3 * wall * wall;
}

ValleyPattern::ValleyPattern(const StreamTreeRecipe& recipe) : length_(recipe.length) {
    std::vector<StreamPiece> pieces = grow_stream_tree(recipe);
    Random random(0x7a11e6, recipe.seed);
    for (StreamPiece& piece : pieces) {
        const auto bits = static_cast<std::uint32_t>(random.bits());
        // A short one is drawn out past its start, since its gullies would be squeezed.
        const float drawn_out =
            std::max(0.62F / (tributaries_across * distance(piece.start, piece.end)), 1.0F);
        piece.start = glm::mix(piece.end, piece.start, drawn_out);
        piece.start_height = std::lerp(piece.end_height, piece.start_height, drawn_out);
        const float apart = distance(piece.start, piece.end);
        const GullyPattern& gullies =
            GullyPattern::like(apart * tributaries_across, piece.on_stream, bits);
        const Vec2f way = (piece.end - piece.start) / apart;
        const Vec2f along = way * (GullyPattern::texels_across * gullies.length() / apart);
        const Vec2f aside =
            Vec2f(-way.y, way.x) *
            (GullyPattern::texels_across *
             static_cast<float>((bits & 2U) != 0 ? tributaries_across : -tributaries_across));
        const Vec2f origin = GullyPattern::texel_of(Vec2f(0));
        tributaries_.push_back(
            {&gullies,
             {along, origin.x - dot(piece.start, along)},
             {aside, origin.y - dot(piece.start, aside)},
             1 / (GullyPattern::texels_across * gullies.length()),
             piece.start_height,
             piece.end_height,
             0.17F * ramp(0.0F, 0.8F, piece.on_stream ? 1 : std::sqrt(piece.area))});
    }
    list_tributaries(pieces);
}

const ValleyPattern& ValleyPattern::like(float length, std::uint32_t bits) {
    constexpr std::size_t lengths = 7;
    constexpr float shortest = 0.6F;
    constexpr float step = 0.2F;
    static const std::vector<ValleyPattern> patterns = [] {
        std::vector<ValleyPattern> all;
        all.reserve(2 * lengths);
        for (std::uint32_t i = 0; i < 2 * lengths; ++i)
            all.emplace_back(StreamTreeRecipe{shortest + step * static_cast<float>(i >> 1U),
                                              tributaries_across, 0.46F, 100, 0, 100 + i});
        return all;
    }();
    const auto nearest =
        static_cast<std::size_t>(std::max(length - shortest + step / 2, 0.0F) / step);
    return patterns[2 * std::min(nearest, lengths - 1) + (bits & 1U)];
}

void ValleyPattern::list_tributaries(std::span<const StreamPiece> pieces) {
    const glm::ivec2 size =
        glm::ivec2(Vec2f(length_ + 2 * tree_reach, 2 * tree_reach) * cells_across) + 3;
    width_ = size.x;
    last_cell_ = size - 1;
    struct Entry {
        std::uint32_t cell;
        std::uint8_t number;
        float lowest;
    };
    std::vector<Entry> entries;
    cells_.resize(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    std::vector<float> ceilings(cells_.size(), highest);
    const auto cell_of = [&](const Vec2f& place) {
        return glm::clamp(glm::ivec2((place + tree_reach) * cells_across) + 1, glm::ivec2(1),
                          size - 2);
    };
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Tributary& stream = tributaries_[i];
        const float most = 1.25F * tree_reach / tributaries_across;
        const glm::ivec2 first = cell_of(glm::min(pieces[i].start, pieces[i].end) - most);
        const glm::ivec2 last = cell_of(glm::max(pieces[i].start, pieces[i].end) + most);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const Vec2f texel =
                    stream.texel_at((Vec2f(x, y) - 0.5F) / cells_across - tree_reach);
                const Vec2f bounds = stream.gullies->bounds(texel);
                const auto cell = static_cast<std::uint32_t>(y * size.x + x);
                const float lowest =
                    stream.bed_at(texel.x + GullyPattern::bounded_texels) + stream.rise(bounds.x);
                if (lowest >= ceilings[cell]) continue;
                ceilings[cell] =
                    std::min(ceilings[cell], stream.bed_at(texel.x - GullyPattern::bounded_texels) +
                                                 stream.rise(bounds.y));
                entries.push_back({cell, static_cast<std::uint8_t>(i), lowest});
            }
        }
    }
    std::erase_if(entries, [&](const Entry& entry) { return entry.lowest > ceilings[entry.cell]; });
    for (const Entry& entry : entries) ++cells_[entry.cell].count;
    std::uint16_t total = 0;
    for (Nearby& cell : cells_) {
        cell.first = total;
        total += std::exchange(cell.count, 0);
    }
    listed_.resize(total);
    for (const Entry& entry : entries) {
        Nearby& cell = cells_[entry.cell];
        listed_[cell.first + cell.count++] = entry.number;
        cell.lowest_step = std::min(cell.lowest_step, static_cast<std::uint8_t>(entry.lowest * 64));
    }
}

void ValleyPattern::fetch_early(const Vec2f& place, const Nearby& nearby) const {
    for (const std::uint8_t number : std::span(listed_).subspan(nearby.first, nearby.count))
        tributaries_[number].gullies->fetch_early(tributaries_[number].texel_at(place));
}

float ValleyPattern::height(const Vec2f& place, const Nearby& nearby) const {
    float least = HUGE_VALF;
    for (const std::uint8_t number : std::span(listed_).subspan(nearby.first, nearby.count)) {
        const Tributary& stream = tributaries_[number];
        const Vec2f texel = stream.texel_at(place);
        least =
            std::min(least, stream.bed_at(texel.x) + stream.rise(stream.gullies->height(texel)));
    }
    return least;
}

void ValleyPattern::lower(const Patch& patch, Lanes& least) const {
    std::array<std::int32_t, lane_count> cells;
#pragma omp simd
    for (std::size_t i = 0; i < lane_count; ++i) cells[i] = cell_at(patch.xs[i], patch.ys[i]);
    for (std::size_t first = 0; first < lane_count; ++first) {
        const std::int32_t cell = cells[first];
        if (first > 0 && cell == cells[first - 1]) continue;
        const Nearby& nearby = cells_[static_cast<std::size_t>(cell)];
        Lanes lifts;
        int may_lower = 0;
#pragma omp simd reduction(| : may_lower)
        for (std::size_t i = 0; i < lane_count; ++i) {
            lifts[i] = patch.lifts[i] + (cells[i] == cell ? 0 : HUGE_VALF);
            may_lower |= lifts[i] + nearby.lowest() < least[i] ? 1 : 0;
        }
        if (may_lower == 0) continue;
        for (const std::uint8_t number : std::span(listed_).subspan(nearby.first, nearby.count)) {
            const Tributary stream = tributaries_[number];
            Lanes columns, rows;
#pragma omp simd
            for (std::size_t i = 0; i < lane_count; ++i) {
                columns[i] = stream.to_column.x * patch.xs[i] + stream.to_column.y * patch.ys[i] +
                             stream.to_column.z;
                rows[i] =
                    stream.to_row.x * patch.xs[i] + stream.to_row.y * patch.ys[i] + stream.to_row.z;
            }
            const Lanes gullies = stream.gullies->heights(columns, rows);
#pragma omp simd
            for (std::size_t i = 0; i < lane_count; ++i)
                least[i] = not_above(
                    lifts[i] + (stream.bed_at(columns[i]) + stream.rise(gullies[i])), least[i]);
        }
    }
}

}  // namespace nebula
