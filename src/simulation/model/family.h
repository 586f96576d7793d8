#pragma once

#include <optional>
#include <span>
#include <vector>

#include "simulation/model/osculation.h"

namespace nebula {

/// Who is meant to go around whom. Unlike a primary, a body's host is settled at the start, so
/// that leaving it can be noticed.
class Family {
public:
    /// The host is the body that `orbit.around` names, if that is the heavier; or else a body that
    /// it is bound to within reach of their Hill sphere; or else its primary.
    Family(const SystemSettings& settings, const System& system);

    std::size_t size() const { return hosts_.size(); }
    std::optional<std::size_t> host(std::size_t body) const { return hosts_[body]; }
    bool is_moon(std::size_t body) const { return hosts_[body] && hosts_[*hosts_[body]]; }

    /// Innermost first, as they started.
    const std::vector<std::size_t>& guests(std::size_t body) const { return guests_[body]; }

    bool descends_from(std::size_t body, std::size_t ancestor) const;

    /// Each present body's orbit in Jacobi's sense: the center of mass of it and its guests, around
    /// that of its host and the guests further in. Elements taken so do not swing with each turn of
    /// a moon or a twin. A center lists only the host and its companions.
    Osculations orbits(const System& system, std::span<const State> states,
                       const std::vector<bool>& present) const;

private:
    std::vector<std::optional<std::size_t>> hosts_;
    std::vector<std::vector<std::size_t>> guests_;
    std::vector<std::size_t> lightest_first_;
};

/// How far a pair's own gravity rules, at this distance from a third body.
double hill_radius(double distance, double pair_mass, double host_mass);

/// Nearer than this to a host, tides pull apart a body that only its own gravity holds together.
double roche_limit(double radius, double mass, double host_mass);

}  // namespace nebula
