#pragma once

#include <array>
#include <functional>
#include <span>

#include "planet/ground/face_grid.h"

/// A planet's layers and geography take directions in single precision, which on the Earth are
/// 40 cm apart. Finding them only at the nodes of a fixed lattice, and curving between those, gives
/// a ground with no stairs.
namespace nebula {

/// The four by four nodes around a place.
struct Stencil {
    std::size_t sample = 0;  ///< Which of the directions.
    GridFace face;
    Vec2 place{0};     ///< On that face.
    double share = 1;  ///< Near an edge of the cube, two or three faces share a sample.
    std::size_t first = 0;
    std::size_t stride = 0;
    Vec2 within{0};  ///< The middle cell, from 0 to 1.

    std::size_t node(std::size_t column, std::size_t row) const {
        return first + row * stride + column;
    }

    /// What each column or row counts for.
    using Weights = std::array<double, 4>;

    template <class Value>
    double sum(const Weights& columns, const Weights& rows, const Value& value_at) const {
        double total = 0;
        for (std::size_t row = 0; row < 4; ++row) {
            double line = 0;
            for (std::size_t column = 0; column < 4; ++column)
                line += columns[column] * value_at(node(column, row));
            total += rows[row] * line;
        }
        return total;
    }
};

/// Catmull and Rom's curve, which goes through the nodes.
Stencil::Weights through_weights(double within);

/// The cubic B-spline, which is smoother and never negative, and its slope.
Stencil::Weights smooth_weights(double within);
Stencil::Weights smooth_slopes(double within);

/// Takes a block of nodes, and the stencils that lie in it.
using BlockVisitor = std::function<void(std::span<const Vec3f>, std::span<const Stencil>)>;

/// Nodes are 2^-level apart on the faces. Directions that follow each other closely share them.
void visit_lattice(std::span<const Vec3> directions, int level, const BlockVisitor& visit);

}  // namespace nebula
