#pragma once

#include <span>
#include <vector>

#include "gravity/motion.h"

/// Softened pulls between a few points and many rows, pair by pair in double precision. Nothing
/// pulls on what is at its own place.
namespace nebula {

struct PointMass {
    Vec3 position{0};
    double gm = 0;
};

/// The first gm.size() rows.
std::vector<PointMass> point_masses(const Vec3Rows& position, std::span<const double> gm);

/// Adds the points' pulls to every row. Returns what the first gm.size() rows do to each point.
std::vector<Vec3> add_exact_pulls(std::span<const PointMass> points, const Vec3Rows& position,
                                  std::span<const double> gm, double softening,
                                  Vec3Rows& acceleration);

/// The sum of gm * gm / distance, over each point with each of the first gm.size() rows.
double exact_depth(std::span<const PointMass> points, const Vec3Rows& position,
                   std::span<const double> gm, double softening);

/// The same over each pair of those rows.
double exact_depth(const Vec3Rows& position, std::span<const double> gm, double softening);

}  // namespace nebula
