#pragma once

/// Elementary functions made of +, -, *, / and sqrt, which IEEE 754 fixes to the bit. The C
/// library's versions differ between platforms, so they must not feed heights or trajectories.
/// Each is within a few units in the last place.
namespace nebula::portable {

struct SinCos {
    double sin = 0;
    double cos = 1;
};

/// Exact at multiples of 90 degrees, so that an orbit in a plane stays in it.
SinCos sin_cos_degrees(double angle);

/// From -pi to pi.
double atan2(double y, double x);

/// For finite x > 0.
double log(double x);

double exp(double x);

/// The n-th root of x >= 0.
double root(double x, int n);

}  // namespace nebula::portable
