#pragma once

#include <vector>

#include "gravity/forces/forces.h"
#include "gravity/integrators/radau_scheme.h"

namespace nebula {

/// The pair with the shortest time scale.
struct Hurry {
    double rate_squared = 0;
    std::size_t row = 0;
    std::size_t other = 0;
};

/// The adaptive integrator, for the rows with mass. Its step follows from the positions and
/// velocities alone, so it sees a close pass coming, and no step is ever taken back.
class GaussRadau {
public:
    explicit GaussRadau(const Motion& start);

    static Hurry find_hurry(const Gravity& gravity, const Motion& motion);
    double next_duration(const Hurry& hurry) const {
        return radau::next_duration(hurry.rate_squared, scheme_.duration());
    }

    void advance(const Gravity& gravity, Step& step);
    State state_at(const Gravity& gravity, const Step& step, std::size_t row, double time) const;
    State state_at_share(const Step& step, std::size_t row, double share) const;
    void visit(const Gravity& /*gravity*/, StateVisitor& visitor) { scheme_.visit(visitor); }

private:
    using Scheme = radau::Scheme<std::vector<double>>;
    Scheme scheme_;
    Scheme::Scratch scratch_;
    Vec3Rows acceleration_;
};

}  // namespace nebula
