#pragma once

#include "study/meter.h"

namespace nebula {

/// Measures of some bodies, against the time or another measure.
class Graph {
public:
    struct Curve {
        std::string body;  ///< Empty for the system's totals.
        Measure measure = Measure::time;
        std::vector<Vec3>
            points;  ///< Across, up, and the time. It has a gap where one is not finite.
    };

    Graph() = default;
    Graph(const Names& bodies, std::span<const Measure> measures, Measure against);

    Measure against() const { return against_; }
    const std::vector<Curve>& curves() const { return curves_; }
    bool needs_totals() const;

    /// Adds a point to each curve. Past some thousands, it keeps ever fewer of those that it is
    /// given.
    void add(const Meter& meter, const System& system);

private:
    Measure against_ = Measure::time;
    std::vector<Curve> curves_;
    std::size_t given_ = 0;
    std::size_t stride_ = 1;
};

}  // namespace nebula
