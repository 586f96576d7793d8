#pragma once

#include "editing/edits/body_edits.h"

/// What the New Body dialog proposes: a body of a plausible size, on an orbit that lasts.
namespace nebula {

/// A planet with a free name, around the system's star or its twin stars.
NewBody suggest_body(const Revision& revision, std::int64_t seed);

/// Where one of this kind belongs: `body.around` if there is room for it there, or else the middle
/// of the system. Empty if nothing has gravity.
Names suggest_center(const Revision& revision, const NewBody& body);

/// The look that suits its kind and what it goes around.
std::string suggest_look(const Revision& revision, const NewBody& body);

/// Sets its size, mass, distance and state to suit its kind, its look and what it goes around. It
/// gets no distance if there is no room for it.
void propose(NewBody& body, const Revision& revision);

/// Why its orbit may not last, or what else adding it would change; or "".
std::string orbit_caution(const NewBody& body, const Revision& revision);

}  // namespace nebula
