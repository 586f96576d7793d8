#include "study/pair.h"

#include <numbers>

#include "core/math/bisect.h"
#include "simulation/model/hierarchy.h"

namespace nebula {

glm::dmat3 BodyPairing::axes() const {
    const State apart = lighter - heavier;
    const Vec3 normal = normalize(cross(apart.position, apart.velocity));
    return {normalize(apart.position), cross(normal, normalize(apart.position)), normal};
}

State BodyPairing::lagrange_point(int number) const {
    // In units of their distance, from the heavier. Both pulls and the turning balance there.
    const auto is_flung_out = [&](double x) {
        return x - share - (1 - share) / (x * std::abs(x)) - share / ((x - 1) * std::abs(x - 1)) >
               0;
    };
    const Vec2 place = number == 1   ? Vec2(bisect(0, 1, is_flung_out), 0)
                       : number == 2 ? Vec2(bisect(1, 3, is_flung_out), 0)
                       : number == 3 ? Vec2(bisect(-2, 0, is_flung_out), 0)
                                     : Vec2(0.5, (number == 4 ? 0.5 : -0.5) * std::numbers::sqrt3);
    const State apart = lighter - heavier;
    const Vec3 normal = axes()[2];
    return heavier + apart * place.x +
           State{cross(normal, apart.position), cross(normal, apart.velocity)} * place.y;
}

std::optional<BodyPairing> pairing_of(const System& system, std::size_t lighter) {
    const Body& body = system.bodies[lighter];
    Hierarchy hierarchy(system);
    hierarchy.update([&](std::size_t other) { return system.bodies[other].state.position; });
    const auto primary = hierarchy.primary(lighter, body.state.position);
    if (!primary || body.mass == 0) return std::nullopt;
    const Body& host = system.bodies[*primary];
    const State apart = body.state - host.state;
    if (length(cross(apart.position, apart.velocity)) == 0) return std::nullopt;
    return BodyPairing{host.state, body.state, body.mass / (body.mass + host.mass)};
}

}  // namespace nebula
