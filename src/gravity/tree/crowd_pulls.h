#pragma once

#include <memory>
#include <span>

#include "gravity/forces/forces.h"
#include "gravity/tree/exact_pulls.h"
#include "gravity/tree/mass_tree.h"

namespace nebula {

/// The pulls of the first gm.size() rows, at one moment. The few that outweigh the rest, such as a
/// disk's star, stay out of the tree, so orbits around them are as true as without one.
class CrowdField {
public:
    /// The arguments must outlive it.
    CrowdField(const Crowding& crowding, std::span<const double> gm, const Vec3Rows& position);
    ~CrowdField() = default;
    CrowdField(const CrowdField&) = delete;
    CrowdField& operator=(const CrowdField&) = delete;

    /// Sets every row of its own.
    void find_pulls(Vec3Rows& acceleration) const;

    /// Adds to other rows, from `begin` on, which pull on nothing.
    void add_pulls_on(const Vec3Rows& position, std::size_t begin, Vec3Rows& acceleration) const;

    /// The sum of gm * gm / distance over all pairs.
    double depth() const;

    /// Of the sources; null if none was needed.
    std::shared_ptr<const Octree> octree() const { return octree_; }

private:
    Crowding crowding_;
    std::span<const double> gm_;
    const Vec3Rows& position_;
    std::vector<std::size_t> heavy_rows_;
    std::vector<PointMass> heavy_;  ///< Without a tree, all.
    std::vector<double> light_gm_;
    std::shared_ptr<const Octree> octree_;
    std::optional<MassTree> tree_;
};

inline void find_crowd_pulls(const Crowding& crowding, std::span<const double> gm,
                             const Vec3Rows& position, Vec3Rows& acceleration) {
    CrowdField(crowding, gm, position).find_pulls(acceleration);
}

}  // namespace nebula
