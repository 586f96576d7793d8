#pragma once

#include <variant>

#include "gravity/integrators/gauss_radau.h"
#include "gravity/integrators/leapfrog.h"
#include "gravity/integrators/runge_kutta.h"
#include "gravity/integrators/swarm_leapfrog.h"
#include "gravity/integrators/wisdom_holman.h"

namespace nebula {

/// Every integrator is a copyable value with the same three functions:
///
///     advance(gravity, step)                finds step.after from step.before and step.duration;
///     state_at(gravity, step, row, time)    reads the path within the last step, changing nothing;
///     visit(gravity, visitor)               shows all that it carries between steps.
using Integrator = std::variant<Leapfrog, RungeKutta, WisdomHolman, GaussRadau, SwarmLeapfrog>;

}  // namespace nebula
