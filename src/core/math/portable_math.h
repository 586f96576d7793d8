#pragma once

#include <cmath>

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

/// As atan2(), but in degrees and within 0.002 of one. A loop over it can use vectors.
inline float rough_degrees(float y, float x) {
    const float lean = (std::abs(y) - std::abs(x)) / (std::abs(y) + std::abs(x) + 1e-30F);
    const float square = lean * lean;
    const float angle =
        45 + lean * (57.28810F +
                     square * (-18.92477F +
                               square * (10.32132F + square * (-4.87776F + square * 1.19311F))));
    return std::copysign(x < 0 ? 180 - angle : angle, y);
}

/// For finite x > 0.
double log(double x);

double exp(double x);

/// The n-th root of x >= 0.
double root(double x, int n);

}  // namespace nebula::portable
