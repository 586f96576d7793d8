#pragma once

#include "almanac/almanac.h"

namespace nebula {

class Session;

/// An almanac of a session's system, and the way to its events. Its work may be done on another
/// thread, since it has its own copy of the run.
class SkyGuide {
public:
    /// From the session's present time. `body` is numbered as in the file. Throws InputError if
    /// that is gone.
    SkyGuide(const Session& session, std::size_t body, std::optional<double> span,
             std::optional<Vec3> place);

    void work_out(const Progress& progress) {
        almanac_ = make_almanac(start_, lights_, request_, progress);
    }
    const Almanac& almanac() const { return *almanac_; }

    /// Whether no edit has changed the system since.
    bool holds_for(const Session& session) const;

    /// Sends the session's clock to an event. Once it is there, the camera stands on the body and
    /// faces it.
    void show(Session& session, const SkyEvent& event) const;

private:
    Simulation start_;
    SkyLights lights_;
    AlmanacRequest request_;
    std::uint64_t run_number_;
    std::optional<Almanac> almanac_;
};

}  // namespace nebula
