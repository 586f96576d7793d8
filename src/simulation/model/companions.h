#pragma once

#include <map>

#include "simulation/model/hierarchy.h"

namespace nebula {

/// Whether a body weighs enough, beside what it goes around, to make a pair with it. Charon does,
/// and the Moon and Jupiter do not.
inline bool is_companion_weight(double mass, double host_mass) {
    return mass > 0.05 * host_mass;
}

/// Which bodies make pairs at one moment. A companion is bound to its primary and heavy enough to
/// swing it, so that whatever is outside both goes around their center of mass.
class Companions {
public:
    Companions() = default;
    /// `states` are those of the system's bodies; only those with mass are read.
    Companions(const System& system, const Hierarchy& hierarchy, std::span<const State> states);

    explicit Companions(const System& system);

    bool has_any(std::size_t body) const { return links_.contains(body); }
    /// The body, its companions, and theirs.
    Center group_of(std::size_t body) const;
    /// What a body at this place goes around: its primary, first, and the companions that are
    /// nearer to that.
    Center center_for(std::size_t body, const Vec3& position, std::size_t primary) const;

    /// Each pair, and each pair with the companions outside it.
    std::vector<Center> centers() const;

private:
    struct Link {
        std::size_t companion = 0;
        double separation = 0;
        Vec3 center{0};  ///< Of mass, of it and all that is further in.
    };

    void add_group(std::size_t body, Center& center) const;

    std::map<std::size_t, std::vector<Link>> links_;  ///< By primary, innermost first.
};

}  // namespace nebula
