#include "planet/ground/node_lattice.h"

#include <vector>

#include "core/math/curve.h"

namespace nebula {
namespace {

/// Halves the stencils until those of each part fill enough of the block around them.
void visit_blocks(std::span<Stencil> stencils, double cells, const BlockVisitor& visit) {
    Vec2 low(HUGE_VAL);
    Vec2 high(-HUGE_VAL);
    for (const Stencil& stencil : stencils) {
        low = glm::min(low, stencil.place);
        high = glm::max(high, stencil.place);
    }
    low = glm::floor(low * cells);
    const Vec2 size = glm::floor(high * cells) - low + 4.0;
    if (size.x * size.y > 5 * static_cast<double>(stencils.size()) + 20) {
        visit_blocks(stencils.first(stencils.size() / 2), cells, visit);
        return visit_blocks(stencils.subspan(stencils.size() / 2), cells, visit);
    }
    const glm::uvec2 count(size);
    std::vector<Vec3f> nodes(std::size_t{count.x} * count.y);
    for (std::uint32_t i = 0; i < nodes.size(); ++i)
        nodes[i] = stencils[0].face.direction_at(
            (low + Vec2(glm::uvec2(i % count.x, i / count.x)) - 1.0) / cells);
    for (Stencil& stencil : stencils) {
        const Vec2 cell = glm::floor(stencil.place * cells);
        stencil.within = stencil.place * cells - cell;
        stencil.stride = count.x;
        stencil.first = static_cast<std::size_t>((cell.y - low.y) * size.x + (cell.x - low.x));
    }
    visit(nodes, stencils);
}

}  // namespace

Stencil::Weights through_weights(double within) {
    const double t = within;
    return {t * (t * (2 - t) - 1) / 2, (t * t * (3 * t - 5) + 2) / 2, t * (t * (4 - 3 * t) + 1) / 2,
            t * t * (t - 1) / 2};
}

Stencil::Weights smooth_weights(double within) {
    const double t = within;
    const double s = 1 - t;
    return {s * s * s / 6, 2.0 / 3 - t * t * (1 - t / 2), 2.0 / 3 - s * s * (1 - s / 2),
            t * t * t / 6};
}

Stencil::Weights smooth_slopes(double within) {
    const double t = within;
    const double s = 1 - t;
    return {-s * s / 2, t * (1.5 * t - 2), s * (2 - 1.5 * s), t * t / 2};
}

void visit_lattice(std::span<const Vec3> directions, int level, const BlockVisitor& visit) {
    const double cells = std::ldexp(1.0, level);
    const double margin = 2 / cells;
    std::array<std::vector<Stencil>, 6> by_face;
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const Vec3 size = glm::abs(directions[i]);
        const double most = std::max({size.x, size.y, size.z});
        Vec3 shares(0);
        for (int axis = 0; axis < 3; ++axis) {
            if (size[axis] > (1 - margin) * most)
                shares[axis] = ramp(1 - margin, 1.0, size[axis] / most);
        }
        for (int axis = 0; axis < 3; ++axis) {
            if (shares[axis] == 0) continue;
            const GridFace face{2 * axis + (directions[i][axis] < 0 ? 1 : 0)};
            std::vector<Stencil>& stencils = by_face.at(static_cast<std::size_t>(face.number));
            if (stencils.empty()) stencils.reserve(directions.size() - i);
            stencils.push_back({i, face, face.place_of(directions[i]),
                                shares[axis] / (shares.x + shares.y + shares.z)});
        }
    }
    for (std::vector<Stencil>& stencils : by_face) {
        if (!stencils.empty()) visit_blocks(stencils, cells, visit);
    }
}

}  // namespace nebula
