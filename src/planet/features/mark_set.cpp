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

/// Gathers what one mark's pieces say about one direction.
class NearestPiece {
public:
    void add(const LaidMark& mark, std::size_t point, const Vec3& direction) {
        const MarkPoint& from = mark.points[point];
        const MarkPoint& to = mark.points[std::min(point + 1, mark.points.size() - 1)];
        const Vec3 whole = to.at - from.at;
        const double share =
            std::clamp(dot(direction - from.at, whole) / (dot(whole, whole) + 1e-40), 0.0, 1.0);
        // The chord runs under the sphere, by a half of this.
        const double sag = share * (1 - share) * dot(whole, whole);
        const Vec3 offset =
            (direction - (from.at + whole * share) * (1 + sag * (0.5 + 0.375 * sag))) / mark.size;
        const double squared = dot(offset, offset);
        if (squared >= 1) return;
        if (squared < least_) std::tie(least_, offset_) = std::pair(squared, offset);
        // One piece's level alone would jump where another becomes the nearest.
        const double weight = (1 - squared) * (1 - squared) * (1 - squared) / (squared + 0.02);
        levels_ += weight * (from.level + share * (to.level - from.level) +
                             mark.size * dot(glm::mix(from.slope, to.slope, share), offset));
        weights_ += weight;
    }

    void finish(const LaidMark& mark, std::uint32_t place, std::vector<Touch>& touches) const {
        if (weights_ == 0) return;
        Vec2 across(dot(offset_, mark.axes[0]), dot(offset_, mark.axes[1]));
        across *= std::sqrt(least_ / (dot(across, across) + 1e-40));
        const double out =
            mark.aspect == 1 ? std::sqrt(least_) : length(across /= Vec2(1, mark.aspect));
        if (out < 1)
            touches.push_back(
                {&mark, place, static_cast<float>(out), across, offset_, levels_ / weights_});
    }

private:
    double least_ = 1;
    Vec3 offset_{0};
    double levels_ = 0;
    double weights_ = 0;
};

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

MarkSet::MarkSet(std::vector<const LaidMark*> marks) : marks_(std::move(marks)) {
    if (marks_.empty()) return;
    std::vector<Cap> caps;
    for (std::uint32_t mark = 0; mark < marks_.size(); ++mark) {
        std::uint32_t point = 0;
        for (const Cap& cap : marks_[mark]->caps()) {
            caps.push_back(cap);
            pieces_.push_back({cap, mark, point++});
        }
    }
    index_ = CapIndex(caps, CapIndex::size_for(caps));
}

std::vector<Touch> MarkSet::touches(const PointBatch& points, std::span<const Vec3> exact) const {
    std::vector<Touch> found = bare_touches(points, exact);
    add_noises(found, points, exact);
    return found;
}

std::vector<Touch> MarkSet::bare_touches(const PointBatch& points,
                                         std::span<const Vec3> exact) const {
    std::vector<Touch> found;
    if (marks_.empty()) return found;
    const auto direction_of = [&](std::uint32_t place) {
        return exact.empty() ? Vec3(points[place]) : exact[place];
    };
    const auto cells = index_.cells_of(points);
    for (std::uint32_t place = 0; place < points.count; ++place) {
        const Vec3f rough = points[place];
        const LaidMark* mark = nullptr;
        NearestPiece nearest;
        for (const std::uint32_t number : index_.near(cells[place])) {
            const Piece& piece = pieces_[number];
            if (length_squared(rough - piece.cap.center) > piece.cap.reach * piece.cap.reach)
                continue;
            if (mark != marks_[piece.mark]) {
                if (mark != nullptr) std::exchange(nearest, {}).finish(*mark, place, found);
                mark = marks_[piece.mark];
            }
            nearest.add(*mark, piece.point, direction_of(place));
        }
        if (mark != nullptr) nearest.finish(*mark, place, found);
    }

    return found;
}

}  // namespace nebula
