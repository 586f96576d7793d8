#pragma once

#include <string>

#include "simulation/analysis/run_advice.h"
#include "simulation/analysis/stability.h"

namespace nebula {

/// Whether the step is too coarse to judge the orbits by. Moving them would only hide that.
bool is_step_at_fault(const System& system, const StabilityReport& report);

/// Explains failures by the rules of thumb that the system's starting orbits break.
class Diagnosis {
public:
    /// Both must outlive it.
    Diagnosis(const System& system, const Family& family);

    std::string likely_cause(const StabilityFailure& failure) const;

    /// Tides would tear such a body apart, which the simulation does not show.
    std::optional<std::string> inside_roche_limit(std::size_t body) const;

private:
    std::optional<std::string> too_fast(std::size_t body) const;
    std::optional<std::string> dips_into_host(std::size_t body) const;
    std::optional<std::string> beyond_hill_sphere(std::size_t body) const;
    std::optional<std::string> overlapping(std::size_t body, std::size_t other) const;
    std::optional<std::string> packed_too_closely(std::size_t body) const;
    std::optional<std::string> too_near_a_pair(std::size_t body) const;
    std::optional<std::string> coarse_step(std::size_t body) const;

    std::string name(std::size_t body) const;
    std::string center_of(std::size_t body) const;
    std::string shown(double value, Dimension dimension = Dimension::length) const;
    double mutual_hill_radius(std::size_t body, std::size_t other) const;
    const Elements* ellipse(std::size_t body) const;

    const System& system_;
    const Family& family_;
    Osculations orbits_;
    std::vector<Advice> advice_;
};

}  // namespace nebula
