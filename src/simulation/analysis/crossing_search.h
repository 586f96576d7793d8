#pragma once

#include "core/work/progress.h"
#include "simulation/model/family.h"

namespace nebula {

struct Crossing {
    std::size_t body = 0;
    std::size_t other = 0;  ///< The heavier.
};

/// Looks for orbits around one body that cross, again and again as a system moves. Each body is
/// found only once.
class CrossingSearch {
public:
    explicit CrossingSearch(const Family& family) : family_(family), crossed_(family.size()) {}

    /// `orbits` are the family's.
    std::vector<Crossing> run(const System& system, const Osculations& orbits,
                              const Progress& progress);

    /// What the runs so far have cost, in pulls between two bodies.
    double work() const { return work_; }

private:
    const Family& family_;
    std::vector<bool> crossed_;
    double work_ = 0;
};

/// Elements describe an orbit only where the body is much lighter than its host.
bool is_light(const System& system, const Family& family, std::size_t body);

}  // namespace nebula
