#include "planet/features/mark_set.h"

#include "core/math/hash.h"
#include "core/math/places.h"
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

MarkSet::MarkSet(const std::vector<const LaidMark*>& marks) {
    if (marks.empty()) return;
    std::vector<Cap> caps;
    for (const LaidMark* mark : marks) {
        const MarkPoint* ends = mark->points.data();
        for (const Cap& cap : mark->caps()) {
            caps.push_back(cap);
            const Vec3 whole = mark->points.size() > 1 ? ends[1].at - ends->at : Vec3(0);
            pieces_.push_back({ends->at, whole, static_cast<float>(1 / (dot(whole, whole) + 1e-30)),
                               static_cast<float>(1 / mark->size), mark,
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
    // In stages and with few branches, since most of the time would go to waiting and to wrong
    // guesses.
    const auto cells = index_.cells_of(points);
    std::array<std::span<const std::uint32_t>, batch_size> near;
    std::size_t most = 0;
    for (std::size_t place = 0; place < points.count; ++place) {
        near[place] = index_.near(cells[place]);
        __builtin_prefetch(near[place].data());
        most += near[place].size();
    }
    if (most == 0) return found;
    const auto hits =
        std::make_unique_for_overwrite<Hit[]>(most);  // NOLINT(modernize-avoid-c-arrays)
    std::size_t count = 0;
    for (std::uint32_t place = 0; place < points.count; ++place) {
        for (const std::uint32_t number : near[place]) {
            __builtin_prefetch(&pieces_[number]);
            hits[count].piece = &pieces_[number];
            hits[count++].place = place;
        }
    }
    count = 0;
    for (std::size_t i = 0; i < most; ++i) {
        const Piece& piece = *hits[i].piece;
        const std::uint32_t place = hits[i].place;
        const Vec3f offset = (exact.empty() ? Vec3(points[place]) : exact[place]) - piece.from;
        const float share =
            std::min(std::max(dot(offset, piece.whole) * piece.per_square, 0.0F), 1.0F);
        // The chord runs under the sphere, by a half of this.
        const float sag = share * (1 - share) * dot(piece.whole, piece.whole);
        const Vec3f away =
            (offset - piece.whole * share - points[place] * (0.5F * sag)) * piece.per_size;
        hits[count] = {&piece, place, share, away, dot(away, away)};
        count += hits[count].squared < 1 ? 1U : 0U;
    }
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
