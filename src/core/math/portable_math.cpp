#include "core/math/portable_math.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/math/vec.h"

namespace nebula::portable {
namespace {

// ln 2 in two parts; the first times a small integer is exact.
constexpr double ln2_high = 0x1.62e42feep-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;

/// x (1 + s/3 + s^2/5 + ...): atanh x for s = x^2, and atan x for s = -x^2. For |x| <= 0.2.
double odd_series(double x, double s) {
    double sum = 0;
    for (int k = 12; k >= 1; --k) sum = s * (1.0 / (2 * k + 1) + sum);
    return x + x * sum;
}

/// For x from 0 to 1.
double atan_unit(double x) {
    double scale = 1;
    for (; x > 0.2; scale *= 2) x /= 1 + std::sqrt(1 + x * x);  // Halves the angle.
    return scale * odd_series(x, -x * x);
}

/// As std::remquo(angle, 90), which is exact, and takes several times as long.
double past_right_angles(double angle, int& quadrant) {
    constexpr double whole = 0x1.8p52;  // Adding this rounds to a whole number.
    const double count = (angle * (1.0 / 90) + whole) - whole;
    const double rest = angle - 90 * count;
    if (!(std::abs(angle) < 1e11 && std::abs(rest) < 45) || rest == 0)
        return std::remquo(angle, 90.0, &quadrant);
    quadrant = static_cast<int>(count);
    return rest;
}

}  // namespace

SinCos sin_cos_degrees(double angle) {
    int quadrant = 0;
    const double x = past_right_angles(angle, quadrant) * degree;
    double sine = 1;
    double cosine = 1;
    for (int k = 18; k >= 2; k -= 2) {
        sine = 1 - sine * x * x / (k * (k + 1));
        cosine = 1 - cosine * x * x / (k * (k - 1));
    }
    sine *= x;
    switch (quadrant & 3) {
        case 0:
            return {sine, cosine};
        case 1:
            return {cosine, 0 - sine};
        case 2:
            return {0 - sine, -cosine};
        default:
            return {-cosine, sine};
    }
}

double atan2(double y, double x) {
    const double across = std::abs(y);
    const double along = std::abs(x);
    if (across == 0 && along == 0) return 0;
    double angle = across <= along ? atan_unit(across / along) : pi / 2 - atan_unit(along / across);
    if (x < 0) angle = pi - angle;
    return y < 0 ? -angle : angle;
}

double log(double x) {
    int exponent = 0;
    double mantissa = std::frexp(x, &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --exponent;
    }
    const double z = (mantissa - 1) / (mantissa + 1);
    return exponent * ln2_high + (2 * odd_series(z, z * z) + exponent * ln2_low);
}

double exp(double x) {
    if (std::isnan(x)) return x;
    x = std::clamp(x, -800.0, 800.0);
    const double doublings = std::round(x * std::numbers::log2e);
    const double rest = (x - doublings * ln2_high) - doublings * ln2_low;
    double sum = 1;
    for (int k = 14; k >= 1; --k) sum = 1 + sum * rest / k;
    return std::ldexp(sum, static_cast<int>(doublings));
}

double root(double x, int n) {
    if (x == 0 || !std::isfinite(x)) return x;
    const double guess = exp(log(x) / n);
    double power = 1;
    for (int k = 1; k < n; ++k) power *= guess;
    return guess + (x / power - guess) / n;  // One Newton step.
}

}  // namespace nebula::portable
