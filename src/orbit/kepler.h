#pragma once

#include "orbit/state.h"

/// Motion around one point mass, in universal variables: one set of formulas serves ellipses,
/// parabolas, hyperbolas and straight lines. `mu` is G(M + m), and states are relative to the mass.
namespace nebula {

/// Stiefel's functions G_n(s) = s^n c_n(beta s^2), where beta = mu / a and ds = dt / r.
struct UniversalFunctions {
    double g0 = 1;
    double g1 = 0;
    double g2 = 0;
    double g3 = 0;
};

UniversalFunctions universal_functions(double beta, double s);

/// Solves Kepler's equation, time = r G1 + (r . v) G2 + mu G3, for a body at distance r.
UniversalFunctions solve_kepler(double mu, double beta, double distance, double r_dot_v,
                                double time);

/// The state `time` later, or earlier if negative. A body that falls straight into the mass comes
/// back out along its line, as the limit of ever thinner ellipses does.
State propagate(const State& state, double mu, double time);

}  // namespace nebula
