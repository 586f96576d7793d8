#pragma once

#include "simulation/model/system.h"

namespace nebula {

/// Two bodies that go around each other, at one moment.
struct BodyPairing {
    State heavier;
    State lighter;
    double share = 0;  ///< The lighter one's, of their mass.

    State center() const { return heavier + (lighter - heavier) * share; }
    /// Toward the lighter, ahead of it, and along their normal.
    glm::dmat3 axes() const;
    /// From 1 to 5. A small body that is put there keeps its place among them.
    State lagrange_point(int number) const;
};

/// That of a body with mass and its primary. Nothing if it has none, or they fall straight
/// together.
std::optional<BodyPairing> pairing_of(const System& system, std::size_t lighter);

}  // namespace nebula
