#pragma once

#include "editing/edits/body_sizes.h"
#include "editing/project/revision.h"

/// Where one more circular orbit would last, by rules of thumb that leave a margin.
namespace nebula {

class OrbitRoom {
public:
    OrbitRoom(const Revision& revision, const Names& around);

    /// Those bodies as one, with the name, kind and radius of the heaviest.
    const Body& center() const { return center_; }

    /// How many bodies with mass go around it already.
    std::size_t guests() const;

    /// The free distance nearest to `wanted`, outward if there is one there, as a round number.
    /// A body with no mass is taken for a ship.
    std::optional<double> find(const BodySize& size, double wanted) const;

    /// Why an orbit at this distance may not last, or "".
    std::string objection(const BodySize& size, double distance) const;

private:
    struct Neighbor {
        std::string name;
        double nearest = 0;
        double farthest = 0;
        double mass = 0;
        double radius = 0;
        bool is_member = false;  ///< Of the center.
    };

    /// Distances that will not do.
    struct Zone {
        double low = 0;
        double high = 0;
        std::string reason;
    };

    std::vector<Zone> zones(const BodySize& size, double least_spacing) const;
    void add_zones(const Neighbor& neighbor, const BodySize& size, double least_spacing,
                   std::vector<Zone>& zones) const;

    Units units_;
    Body center_;
    double reach_ = 0;            ///< Of its rings or disk.
    double shortest_period_ = 0;  ///< That a fixed step follows well.
    std::vector<Neighbor> neighbors_;

    // Of what the center itself goes around.
    std::string above_;
    double farthest_ = HUGE_VAL;
    double own_speed_ = HUGE_VAL;
};

}  // namespace nebula
