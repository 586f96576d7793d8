#include "gravity/tree/mass_tree.h"

#include <numeric>

#include "gravity/tree/tree_walk.h"

namespace nebula {
namespace {

struct Moments {
    double gm = 0;     ///< As a share of the whole.
    double reach = 0;  ///< No point is farther from the center.
};

}  // namespace

MassTree::MassTree(const Octree& tree, std::span<const double> gm, double opening_angle,
                   double softening)
    : gm_(gm), columns_{.tree = tree, .total_gm = std::accumulate(gm.begin(), gm.end(), 0.0)} {
    if (!(columns_.total_gm > 0)) return;
    const std::vector<Octree::Cell>& cells = tree.cells();
    const std::size_t room = cells.size() + Octree::leaf_size;
    int exponent = 0;
    if (const double size = tree.bounds(0).widest() + softening; std::isfinite(size))
        std::frexp(size, &exponent);
    const double scale = columns_.length_scale = std::ldexp(1.0, 20 - exponent);
    // Never 0, so that a point's pull on itself is 0 times something finite.
    columns_.softening_squared =
        std::max(static_cast<float>(softening * scale * (softening * scale)), 1e-22F);
    columns_.point_gm.resize(tree.positions().size());
    columns_.center = Vec3Rows(room);
    columns_.cell_gm.resize(room);
    columns_.opening_squared.resize(room);
    columns_.contents.resize(room);

    std::vector<Moments> moments(cells.size());
    const double over_total = 1 / columns_.total_gm;
    const auto gather = [&](std::size_t cell, const Octree::Run& run, const Vec3Rows& places,
                            const auto& moments_of) {
        const Vec3 origin = places[run.first];
        Moments all;
        Vec3 shift(0);
        for (std::size_t i = run.first; i < run.end(); ++i) {
            all.gm += moments_of(i).gm;
            shift += (places[i] - origin) * moments_of(i).gm;
        }
        const Vec3 center = all.gm > 0 ? origin + shift * (1 / all.gm) : origin;
        for (std::size_t i = run.first; i < run.end(); ++i) {
            all.reach = std::max(all.reach, moments_of(i).reach + length(places[i] - center));
        }
        const auto& [low, high] = tree.bounds(cell);
        all.reach = std::min(all.reach, length(glm::max(center - low, high - center)));
        moments[cell] = all;
        const double opening = all.reach * (scale / opening_angle);
        const bool is_point = all.reach == 0 || all.gm == 0;
        columns_.center.set(cell, center);
        columns_.cell_gm[cell] = static_cast<float>(all.gm);
        columns_.opening_squared[cell] = is_point ? -1 : static_cast<float>(opening * opening);
        columns_.contents[cell] = static_cast<std::int32_t>(
            run.first * 32 + run.count * 2 + (cells[cell].children.count == 0 ? 1 : 0));
    };
    tree.climb(
        [&](std::size_t cell) {
            const Octree::Run points = cells[cell].points;
            std::array<double, Octree::leaf_size> shares{};
            for (std::size_t i = 0; i < points.count; ++i) {
                __builtin_prefetch(
                    &gm[tree.row_of(std::min(points.first + i + 16, tree.size() - 1))]);
                shares[i] = gm[tree.row_of(points.first + i)] * over_total;
                columns_.point_gm[points.first + i] = static_cast<float>(shares[i]);
            }
            gather(cell, points, tree.positions(),
                   [&](std::size_t i) { return Moments{shares[i - points.first]}; });
        },
        [&](std::size_t cell) {
            gather(cell, cells[cell].children, columns_.center,
                   [&](std::size_t i) { return moments[i]; });
        });
}

void MassTree::find_pulls(Vec3Rows& acceleration) const {
    const Octree& tree = columns_.tree;
    if (!(columns_.total_gm > 0)) {
        for (std::size_t row = 0; row < tree.size(); ++row) acceleration.set(row, Vec3(0));
        return;
    }
    constexpr std::size_t grain = 16;
    const auto strength = [](const Vec3& pull) {
        return std::abs(pull.x) + std::abs(pull.y) + std::abs(pull.z);
    };
    std::vector<std::pair<Vec3, double>> sums(tree.groups().size() / grain + 1, {Vec3(0), 0});
    parallel_for(tree.groups().size(), grain, [&](std::size_t begin, std::size_t end) {
        TreeWalk walk(columns_);
        auto sum = sums[begin / grain];
        for (const Octree::Run& group : std::span(tree.groups()).subspan(begin, end - begin)) {
            walk.visit(tree.positions(), group);
            for (std::size_t point = group.first; point < group.end(); ++point) {
                // The rows of neighbors lie anywhere, and a million do not fit in the cache.
                const std::size_t soon = tree.row_of(std::min(point + 4, tree.size() - 1));
                __builtin_prefetch(&gm_[soon]);
                for (std::size_t axis = 0; axis < 3; ++axis)
                    __builtin_prefetch(acceleration.data() + soon + axis * acceleration.stride());
                const std::size_t row = tree.row_of(point);
                const Vec3 pull = walk.pull_at(tree.positions()[point]);
                acceleration.set(row, pull);
                sum = {sum.first + pull * gm_[row], sum.second + strength(pull) * gm_[row]};
            }
        }
        sums[begin / grain] = sum;
    });

    // The errors leave a small net force. Each point gives back a share, by how hard it is pulled.
    Vec3 net(0);
    double total = 0;
    for (const auto& [force, size] : sums) {
        net += force;
        total += size;
    }
    if (!(total > 0)) return;
    net /= total;
    parallel_for(tree.size(), 8192, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            acceleration.set(row, acceleration[row] - net * strength(acceleration[row]));
    });
}

void MassTree::add_pulls_on(const Vec3Rows& position, std::size_t begin, std::size_t end,
                            Vec3Rows& acceleration) const {
    if (!(columns_.total_gm > 0)) return;
    parallel_for(end - begin, 256, [&](std::size_t first, std::size_t last) {
        TreeWalk walk(columns_);
        for (std::size_t row = begin + first; row < begin + last; ++row) {
            walk.visit(position, {static_cast<std::uint32_t>(row), 1});
            acceleration.set(row, acceleration[row] + walk.pull_at(position[row]));
        }
    });
}

double MassTree::depth() const {
    if (!(columns_.total_gm > 0)) return 0;
    const Octree& tree = columns_.tree;
    constexpr std::size_t grain = 16;
    std::vector<double> sums(tree.groups().size() / grain + 1);
    parallel_for(tree.groups().size(), grain, [&](std::size_t begin, std::size_t end) {
        TreeWalk walk(columns_);
        double sum = 0;
        for (const Octree::Run& group : std::span(tree.groups()).subspan(begin, end - begin)) {
            walk.visit(tree.positions(), group);
            for (std::size_t point = group.first; point < group.end(); ++point)
                sum += gm_[tree.row_of(point)] * walk.depth_at(tree.positions()[point]);
        }
        sums[begin / grain] = sum;
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0) / 2;
}

}  // namespace nebula
