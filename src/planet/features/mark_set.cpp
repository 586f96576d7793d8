#include "planet/features/mark_set.h"

#include "core/math/hash.h"
#include "core/math/places.h"
#include "core/math/vectorized.h"
#include "planet/features/mark_noises.h"

namespace nebula {
namespace {

/// So that a tiny mark's chords keep within it, and a huge one's keep near the sphere.
constexpr double longest_piece = 0.1;
constexpr double most_pieces = 4096;

void halve_until(const Vec3& from, const Vec3& to, double longest, std::vector<MarkPoint>& points) {
    if (distance(from, to) <= longest) return points.push_back({to});
    const Vec3 middle = normalize(from + to);
    halve_until(from, middle, longest, points);
    halve_until(middle, to, longest, points);
}

}  // namespace

double chord_across(double angle) {
    return 2 * portable::sin_cos_degrees(angle / 2 / degree).sin;
}

LaidMark::LaidMark(Mark mark) : Mark(std::move(mark)) {
    size = chord_across(size);
    std::vector<Vec3> corners(places.size());
    double whole = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = direction_at(places[i].x, places[i].y);
        whole += i > 0 ? distance(corners[i - 1], corners[i]) : 0;
    }
    points.push_back({corners.front()});
    for (const Vec3& corner : corners) {
        const Vec3 last = points.back().at;
        if (corner != last)
            halve_until(last, corner,
                        std::min(std::max(2 * size, whole / most_pieces), longest_piece), points);
    }
    const auto [sin, cos] = portable::sin_cos_degrees(turn);
    axes = local_axes(corners.front()) * glm::dmat3(cos, sin, 0, -sin, cos, 0, 0, 0, 1);
    Random random(seed, 0);
    noise_origin = Vec3f{random.uniform(-40, 40), random.uniform(-40, 40), random.uniform(-40, 40)};
}

std::vector<Cap> LaidMark::caps() const {
    std::vector<Cap> all(std::max<std::size_t>(points.size() - 1, 1));
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Vec3& from = points[i].at;
        const Vec3 middle = normalize(from + points[std::min(i + 1, points.size() - 1)].at);
        // With room for the rounding of a float.
        all[i] = {middle, static_cast<float>(1.0001 * (size + distance(from, middle)) + 3e-7)};
    }
    return all;
}

bool LaidMark::has_levels() const {
    using enum MarkKind;
    return kind <= crater || kind == canyon || kind == lake || kind == flatten || kind == smooth;
}

/// A place within a piece.
struct MarkSet::Hit {
    const Piece* piece;
    std::uint32_t place;
    float share;  ///< Of the way along it.
    Vec3f away;   ///< From there, in its mark's sizes.
    float squared;
};

/// Pairs of a place and a piece that may hold it, laid out for vectors.
struct MarkSet::Trials {
    std::array<const Piece*, batch_size> pieces;
    std::array<std::uint32_t, batch_size> places;
    PointBatch ups, offsets, wholes;
    FloatBatch per_sizes;

    void set(std::size_t i, const Piece& piece, std::uint32_t place, const Vec3& direction) {
        pieces[i] = &piece;
        places[i] = place;
        ups.set(i, direction);
        offsets.set(i, direction - piece.from);
        wholes.set(i, piece.whole);
        per_sizes[i] = piece.per_size;
    }

    void add_hits(std::size_t count, std::vector<Hit>& hits) {
        FloatBatch shares;
        FloatBatch squares;
        for_each_place(count, [&](std::size_t i) {
            const float square = dot(wholes[i], wholes[i]);
            const float share = shares[i] =
                glm::clamp(dot(offsets[i], wholes[i]) / (square + 1e-30F), 0.0F, 1.0F);
            // The chord runs under the sphere.
            const float sag = 0.5F * share * (1 - share) * square;
            offsets.set(i, (offsets[i] - wholes[i] * share - ups[i] * sag) * per_sizes[i]);
            squares[i] = dot(offsets[i], offsets[i]);
        });
        std::array<std::uint8_t, batch_size> within;
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count; ++i) {
            within[kept] = static_cast<std::uint8_t>(i);
            kept += squares[i] < 1 ? 1U : 0U;
        }
        for (const std::size_t i : std::span(within).first(kept))
            hits.push_back({pieces[i], places[i], shares[i], offsets[i], squares[i]});
    }
};

MarkSet::MarkSet(const std::vector<const LaidMark*>& marks) {
    if (marks.empty()) return;
    std::vector<Cap> caps;
    for (const LaidMark* mark : marks) {
        const MarkPoint* ends = mark->points.data();
        for (const Cap& cap : mark->caps()) {
            caps.push_back(cap);
            const Vec3 whole = mark->points.size() > 1 ? ends[1].at - ends->at : Vec3(0);
            pieces_.push_back({ends->at, whole, static_cast<float>(1 / mark->size), mark,
                               mark->has_levels() ? ends : nullptr});
            ++ends;
        }
    }
    index_ = CapIndex(caps, CapIndex::size_for(caps));
}

/// The hits are those of one mark at one place.
void MarkSet::add_touch(std::span<const Hit> hits, std::vector<Touch>& touches) {
    const Hit* nearest = hits.data();
    for (const Hit& hit : hits.subspan(1))
        nearest = hit.squared < nearest->squared ? &hit : nearest;
    const LaidMark& mark = *nearest->piece->mark;
    Touch touch{&mark, nearest->place, std::sqrt(nearest->squared)};
    if (mark.kind < MarkKind::raise) {
        touch.away = nearest->away;
        touch.across = Vec2f(Vec3(touch.away) * mark.axes);
        touch.across *= touch.out / (length(touch.across) + 1e-30F);
        if (mark.aspect != 1) touch.out = length(touch.across /= Vec2f(1, mark.aspect));
        if (touch.out >= 1) return;
    }
    if (nearest->piece->ends != nullptr) {
        // One piece's level alone would jump where another becomes the nearest.
        double weights = 0;
        for (const Hit& hit : hits) {
            const MarkPoint& from = *hit.piece->ends;
            const MarkPoint& to = hit.piece->ends[mark.points.size() > 1 ? 1 : 0];
            const double within = 1.0 - hit.squared;
            const double weight = within * within * within / (hit.squared + 0.02);
            touch.level +=
                weight * (from.level + hit.share * (to.level - from.level) +
                          mark.size * dot(glm::mix(from.slope, to.slope, double{hit.share}),
                                          Vec3(hit.away)));
            weights += weight;
        }
        touch.level /= weights;
    }
    touches.push_back(touch);
}

std::vector<Touch> MarkSet::touches(const PointBatch& points, std::span<const Vec3> exact) const {
    std::vector<Touch> found = bare_touches(points, exact);
    add_noises(found, points, exact);
    return found;
}

std::vector<Touch> MarkSet::bare_touches(const PointBatch& points,
                                         std::span<const Vec3> exact) const {
    std::vector<Touch> found;
    if (pieces_.empty()) return found;
    const auto cells = index_.cells_of(points);
    std::array<std::span<const std::uint32_t>, batch_size> near;
    for (std::size_t place = 0; place < points.count; ++place) {
        near[place] = index_.near(cells[place]);
        __builtin_prefetch(near[place].data());
    }
    // Kept, since it may be filled for only a few places.
    thread_local Trials trials;
    std::vector<Hit> hits;
    std::size_t tried = 0;
    for (std::uint32_t place = 0; place < points.count; ++place) {
        const Vec3 direction = exact.empty() ? Vec3(points[place]) : exact[place];
        for (const std::uint32_t number : near[place]) {
            trials.set(tried++, pieces_[number], place, direction);
            if (tried == batch_size) trials.add_hits(std::exchange(tried, 0), hits);
        }
    }
    trials.add_hits(tried, hits);
    const std::size_t count = hits.size();
    found.reserve(count);
    for (std::size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && hits[end].place == hits[first].place &&
               hits[end].piece->mark == hits[first].piece->mark)
            ++end;
        add_touch({&hits[first], end - first}, found);
    }
    return found;
}

}  // namespace nebula
