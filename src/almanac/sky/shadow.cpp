#include "almanac/sky/shadow.h"

#include <algorithm>

#include "almanac/sky/brightness.h"

namespace nebula {

Shadow::Cone::Cone(double radius, double sine)
    : secant(1 / std::sqrt(std::max(1 - sine * sine, 1e-6))),
      start(radius * secant),
      slope(sine * secant) {}

Shadow::Shadow(const Ball& light, const Ball& caster)
    : origin_(caster.center),
      axis_(normalize(caster.center - light.center)),
      umbra_(caster.radius, (caster.radius - light.radius) / distance(caster.center, light.center)),
      penumbra_(caster.radius,
                (caster.radius + light.radius) / distance(caster.center, light.center)) {}

bool Shadow::touches(const Ball& ball) const {
    return dot(ball.center - origin_, axis_) > 0 &&
           miss(ball.center) < penumbra(ball.center) + ball.radius * penumbra_.secant;
}

bool Shadow::core_touches(const Ball& ball) const {
    return miss(ball.center) < std::abs(umbra(ball.center)) + ball.radius * umbra_.secant;
}

bool Shadow::core_holds(const Ball& ball) const {
    return miss(ball.center) < std::abs(umbra(ball.center)) - ball.radius * umbra_.secant;
}

std::optional<Vec3> Shadow::landing(const Ball& ball) const {
    const double room = ball.radius * ball.radius - miss(ball.center) * miss(ball.center);
    if (room <= 0) return std::nullopt;
    return origin_ + axis_ * (dot(ball.center - origin_, axis_) - std::sqrt(room));
}

Vec3 Shadow::deepest(const Ball& ball) const {
    const Vec3 aside = -offset(ball.center);
    return landing(ball).value_or(ball.center +
                                  (length(aside) > 0 ? normalize(aside) : -axis_) * ball.radius);
}

double share_hidden(double radius, double other_radius, double apart) {
    if (apart >= radius + other_radius) return 0;
    if (apart <= std::abs(radius - other_radius))
        return other_radius >= radius ? 1 : other_radius * other_radius / (radius * radius);
    const auto segment = [&](double own, double other) {
        const double half = std::acos(
            std::clamp((apart * apart + own * own - other * other) / (2 * apart * own), -1.0, 1.0));
        return own * own * (half - std::sin(2 * half) / 2);
    };
    return std::min(
        (segment(radius, other_radius) + segment(other_radius, radius)) / (pi * radius * radius),
        1.0);
}

double share_hidden(const Ball& far, const Ball& near, const Vec3& eye) {
    return share_hidden(angular_radius(far.radius, distance(far.center, eye)),
                        angular_radius(near.radius, distance(near.center, eye)),
                        angle_between(far.center - eye, near.center - eye));
}

}  // namespace nebula
