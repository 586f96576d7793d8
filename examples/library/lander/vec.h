#pragma once

#include <cmath>

#include <nebula/nebula.hpp>

struct Vec {
    double x = 0;
    double y = 0;
    double z = 0;

    static Vec of(const double* numbers) { return {numbers[0], numbers[1], numbers[2]}; }
    operator nebula::Vector() const { return {x, y, z}; }  // NOLINT(google-explicit-constructor)
};

inline Vec operator+(const Vec& a, const Vec& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vec operator-(const Vec& a, const Vec& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vec operator*(const Vec& a, double by) {
    return {a.x * by, a.y * by, a.z * by};
}
inline double dot(const Vec& a, const Vec& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline Vec cross(const Vec& a, const Vec& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(const Vec& a) {
    return std::sqrt(dot(a, a));
}
inline Vec unit(const Vec& a) {
    return a * (1 / length(a));
}

/// By a quaternion, or with a `way` of -1 against it.
template <class Number>
Vec turned(const Vec& a, const Number* rotation, double way = 1) {
    const Vec axis = Vec{rotation[0], rotation[1], rotation[2]} * way;
    return a + cross(axis, cross(axis, a) + a * rotation[3]) * 2;
}

/// The level axes at a place on a planet.
struct Compass {
    explicit Compass(const Vec& place)
        : up(unit(place)), east(unit(cross({0, 0, 1}, up))), north(cross(up, east)) {}

    /// `heading` is in radians, from north toward east.
    Vec toward(double heading) const {
        return north * std::cos(heading) + east * std::sin(heading);
    }

    Vec up;
    Vec east;
    Vec north;
};
