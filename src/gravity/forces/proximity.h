#pragma once

#include <utility>
#include <vector>

#include "gravity/forces/forces.h"

namespace nebula {

/// The first, cheap stage of collision detection: which pairs came near enough to touch in a step.
/// For many rows it remembers how much room there was, and looks at no pair until that is used up.
class Proximity {
public:
    /// A row, and a source before it.
    using Pair = std::pair<std::size_t, std::size_t>;

    /// Up to this many, every pair is looked at in every step.
    static constexpr std::size_t few_rows = 3 * row_block;

    Proximity() = default;
    explicit Proximity(std::vector<double> radii);

    /// Call it for every step. No pair that touched is left out, and the pairs come in order.
    const std::vector<Pair>& near_pairs(const Gravity& gravity, const Step& step, bool suspect_all);

    /// After steps that it was not shown.
    void look_again() { room_ = 0; }

    void set_radius(std::size_t row, double radius);
    double radius(std::size_t row) const { return radii_[row]; }

    /// A row that is gone is near nothing.
    void forget(std::size_t row) { radii_[row] = -HUGE_VAL; }

private:
    static constexpr std::size_t reach_grain = 4096;

    double find_reach_in_parallel(const Step& step);  ///< Returns the most.
    void find_pairs(const Gravity& gravity, const Step& step, bool suspect_all);
    void find_pairs_by_tree(const Gravity& gravity, const Step& step, bool suspect_all);

    std::vector<double> radii_;
    Column reach_;     ///< How far each row was from its end point during the step.
    double room_ = 0;  ///< No two surfaces are closer than this.
    double last_gap_ = HUGE_VAL;
    double last_reach_ = 0;
    std::vector<Pair> pairs_;
};

}  // namespace nebula
