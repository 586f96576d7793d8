#include "gravity/tree/near_pairs.h"

#include "core/math/vectorized.h"

namespace nebula {
namespace {

/// Around some spheres, at the start and at the end of their ways.
struct Swath {
    PointBounds start;
    PointBounds end;

    void include(const Swath& other) {
        start.include(other.start);
        end.include(other.end);
    }

    /// Boxes that are apart on the same side at both ends are apart all the way.
    bool may_meet(const Swath& other) const {
        const auto is_below = [](const Swath& a, const Swath& b) {
            const Vec3 gap = glm::min(b.start.low - a.start.high, b.end.low - a.end.high);
            return std::max({gap.x, gap.y, gap.z}) > 0;
        };
        return !is_below(*this, other) && !is_below(other, *this);
    }
};

struct MovingSphere {
    Vec3 start{0};
    Vec3 end{0};
    double radius = 0;

    Swath swath() const {
        return radius >= 0 ? Swath{{start - radius, start + radius}, {end - radius, end + radius}}
                           : Swath{};
    }
};

/// A group and its later neighbors, as columns.
class Neighborhood {
public:
    void clear() { count_ = 0; }

    void add(const MovingSphere& sphere, std::size_t point) {
        if (count_ == points_.size()) {
            for (auto& column : columns_) column.resize(2 * count_ + 256);
            points_.resize(2 * count_ + 256);
            marks_.resize(2 * count_ + 256);
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            columns_[axis][count_] = sphere.start[static_cast<int>(axis)];
            columns_[3 + axis][count_] = sphere.end[static_cast<int>(axis)];
        }
        columns_[6][count_] = sphere.radius;
        points_[count_++] = static_cast<std::uint32_t>(point);
    }

    /// Calls found(point, later point) for the points before `end`.
    template <class Found>
    void find_pairs(std::size_t end, bool moving, const Found& found) {
        vectorized([&] {
            for (std::size_t own = 0; own < count_ && points_[own] < end; ++own) {
                if ((moving ? mark<true>(own) : mark<false>(own)) == 0) continue;
                for (std::size_t other = own + 1; other < count_; ++other) {
                    if (marks_[other] != 0) found(points_[own], points_[other]);
                }
            }
        });
    }

private:
    /// Returns how many it marked.
    template <bool Moving>
    std::int64_t mark(std::size_t own) {
        const auto at =
            std::apply([](auto&... column) { return std::array{column.data()...}; }, columns_);
        const auto mine =
            std::apply([&](auto&... column) { return std::array{column[own]...}; }, columns_);
        std::int64_t* const marks = marks_.data();
        const std::size_t count = count_;
        std::int64_t marked = 0;
        // Whole vectors from an earlier start are quicker than a ragged first one.
#pragma omp simd reduction(+ : marked)
        for (std::size_t i = own / 8 * 8; i < (count + 7) / 8 * 8; ++i) {
            double x = at[3][i] - mine[3];
            double y = at[4][i] - mine[4];
            double z = at[5][i] - mine[5];
            if constexpr (Moving) {
                const double back_x = at[0][i] - mine[0] - x;
                const double back_y = at[1][i] - mine[1] - y;
                const double back_z = at[2][i] - mine[2] - z;
                const double share = -(x * back_x + y * back_y + z * back_z) /
                                     (back_x * back_x + back_y * back_y + back_z * back_z + 1e-300);
                const double nearest = share < 0 ? 0 : share > 1 ? 1 : share;
                x += back_x * nearest;
                y += back_y * nearest;
                z += back_z * nearest;
            }
            const double reach = at[6][i] + mine[6];
            const std::int64_t is_later =
                static_cast<std::int64_t>(i > own) & static_cast<std::int64_t>(i < count);
            marks[i] = x * x + y * y + z * z <= reach * reach ? is_later : 0;
            marked += marks[i];
        }
        return marked;
    }

    std::size_t count_ = 0;
    std::array<std::vector<double>, 7> columns_;  ///< The start, the end and the radius.
    std::vector<std::uint32_t> points_;
    std::vector<std::int64_t> marks_;
};

}  // namespace

std::vector<RowPair> find_near_pairs(const Octree& tree, std::span<const double> radii,
                                     const Vec3Rows* before) {
    std::vector<MovingSphere> spheres(tree.size());
    std::vector<Swath> swaths(tree.cells().size());
    tree.climb(
        [&](std::size_t cell) {
            const Octree::Run points = tree.cells()[cell].points;
            for (std::size_t point = points.first; point < points.end(); ++point) {
                const std::size_t row = tree.row_of(point);
                const Vec3 end = tree.positions()[point];
                spheres[point] = {before != nullptr ? (*before)[row] : end, end, radii[row]};
                swaths[cell].include(spheres[point].swath());
            }
        },
        [&](std::size_t cell) {
            const Octree::Run children = tree.cells()[cell].children;
            for (std::size_t child = children.first; child < children.end(); ++child)
                swaths[cell].include(swaths[child]);
        });

    constexpr std::size_t grain = 16;
    std::vector<std::vector<RowPair>> parts(tree.groups().size() / grain + 1);
    parallel_for(tree.groups().size(), grain, [&](std::size_t begin, std::size_t end) {
        Neighborhood near;
        std::vector<RowPair>& found = parts[begin / grain];
        for (const Octree::Run& group : std::span(tree.groups()).subspan(begin, end - begin)) {
            Swath own;
            for (std::size_t point = group.first; point < group.end(); ++point)
                own.include(spheres[point].swath());
            near.clear();
            tree.descend(
                [&](std::size_t cell) {
                    return tree.cells()[cell].points.end() > group.first &&
                           swaths[cell].may_meet(own);
                },
                [&](const Octree::Run& points) {
                    for (std::size_t point = points.first; point < points.end(); ++point) {
                        if (spheres[point].radius >= 0 &&
                            (point < group.end() || spheres[point].swath().may_meet(own)))
                            near.add(spheres[point], point);
                    }
                });
            near.find_pairs(group.end(), before != nullptr, [&](std::size_t a, std::size_t b) {
                found.emplace_back(tree.row_of(a), tree.row_of(b));
            });
        }
    });
    std::vector<RowPair> pairs = std::move(parts.front());
    for (const auto& part : std::span(parts).subspan(1))
        pairs.insert(pairs.end(), part.begin(), part.end());
    return pairs;
}

}  // namespace nebula
