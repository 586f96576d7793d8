#pragma once

#include <optional>

#include "simulation/model/event.h"
#include "simulation/run/energy.h"

namespace nebula {

/// Keeps a run's energy apart from what impacts and engines have changed, so that the rest is the
/// integrator's error.
class EnergyAccount {
public:
    EnergyAccount() = default;

    /// Where only one body has mass, it is the energy of the massless ones that is measured.
    explicit EnergyAccount(bool lone_source) : lone_source_(lone_source) {}
    bool has_lone_source() const { return lone_source_; }

    /// Counts from this snapshot on. Ships whose engines are `burning` are left out until they
    /// stop.
    void open(System now, const Names& burning);

    void take_out(double energy) { taken_out_ += energy; }

    /// For a change that is not known. There is then no error to measure.
    void give_up() { taken_out_ = NAN; }

    /// As a share of the energy. Nothing if there is no energy.
    std::optional<double> error(const System& now, const Names& burning) const;

    Energy measure(const System& now, const Names& burning = {}) const;

private:
    bool lone_source_ = false;
    /// A crowd's first energy is slow to find, and often never asked for.
    mutable std::shared_ptr<const System> unmeasured_;
    mutable Energy first_;
    double taken_out_ = 0;
};

}  // namespace nebula
