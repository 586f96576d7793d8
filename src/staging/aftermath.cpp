#include "staging/aftermath.h"

#include <ranges>

#include "core/math/curve.h"
#include "core/math/hash.h"

namespace nebula {
namespace {

constexpr std::size_t most_explosions = 16;

Vec3 random_direction(Random& random) {
    const double z = random.uniform(-1, 1);
    const double longitude = random.uniform(0, 2 * pi);
    return {Vec2(std::cos(longitude), std::sin(longitude)) * std::sqrt(1 - z * z), z};
}

/// Thrown out mostly along the ring, and away from what was hit. It cools and dwindles.
void add_debris(View& view, const DrawnExplosion& blast, const Vec3& outward, const Color& color) {
    for (std::uint64_t i = 0; i < 700; ++i) {
        Random random(blast.seed, i);
        Vec3 direction = random_direction(random);
        direction -= blast.axis * (0.55 * dot(direction, blast.axis));
        direction -= outward * (1.3 * std::min(dot(direction, outward), 0.0));
        const double size = std::pow(random.uniform(), 7);
        const double speed = random.uniform(4, 13) * (1 - 0.35 * size);
        const double travel = 0.6 + speed * blast.age * (1.6 - 0.6 * blast.age);
        const double left = 1 - ramp(0.7, 1.0, blast.age);
        const double cooling = random.uniform(1, 3.5) + 2 * size;
        view.rocks.push_back(
            {blast.position + direction * (travel * blast.radius),
             blast.radius * (0.008 + 0.2 * size) * left,
             {glm::mix(color.rgb, Vec3f(0.42F, 0.38F, 0.35F), 0.85F)},
             static_cast<std::uint32_t>(random.bits()),
             static_cast<float>(4 * blast.age),
             static_cast<float>(left),
             static_cast<float>((1.3 - 0.8 * std::sqrt(size)) * std::exp(-cooling * blast.age))});
    }
}

/// It slows, reddens and dims as it falls in.
void add_swallowed(View& view, DrawnBody body, const Vec3& hole, const Vec3& offset, double age) {
    body.position = hole + offset * (1 - 0.6 * age * (2 - age));
    body.radius *= 1 - age * age;
    body.tint = glm::pow(Vec3(1 - age), Vec3(1.5, 4, 6));
    view.bodies.push_back(std::move(body));
}

}  // namespace

void add_aftermath(View& view, const SceneAppearance& appearance, const Simulation& simulation,
                   std::span<const Event> impacts, double least_duration) {
    const std::vector<Body>& bodies = simulation.system().bodies;
    for (const Event& impact : std::views::reverse(impacts)) {
        if (view.explosions.size() == most_explosions) return;
        if (impact.fate == Fate::torn) continue;
        const bool is_rock = impact.body >= bodies.size();
        const State relative = impact.state - impact.other_state;
        const double apart = length(relative.position);
        const double own = is_rock ? 0 : bodies[impact.body].radius;
        const double radius = std::max(own, (is_rock ? 0.02 : 0.05) * apart);
        // A rain of grains would hide their planet behind its fireballs.
        if (is_rock && !simulation.system().swarms.empty() && view.explosions.size() >= 3) continue;
        const bool swallowed = impact.fate == Fate::swallowed;
        // The time that it takes to cover its own size sets the pace, in any units.
        const double elapsed = simulation.time() - impact.time;
        const double age =
            elapsed / std::max((swallowed ? 3 : 8) * radius / length(relative.velocity),
                               is_rock ? 0 : least_duration);
        if (!(age >= 0 && age < 1) || elapsed < 0 || apart == 0) continue;

        const std::size_t heir = simulation.heir(impact.other);
        const Vec3 winner = simulation.state(heir).position;
        if (swallowed) {
            if (!is_rock)
                add_swallowed(view, appearance.body(simulation, impact.body), winner,
                              relative.position, age);
            continue;
        }
        // A merger burns where it struck. What is destroyed flies on as a cloud.
        const bool flies_on = impact.fate == Fate::destroyed && own > 0.3 * apart;
        const Vec3 outward = relative.position / apart;
        Random random(impact.body, impact.other);
        const DrawnExplosion blast{
            .position = flies_on
                            ? impact.state.position + impact.state.velocity * elapsed
                            : winner + outward * std::max(apart - own * age, bodies[heir].radius),
            .radius = radius,
            .axis =
                normalize((flies_on ? Vec3(0, 0, 1) : outward) + 0.25 * random_direction(random)),
            .age = age,
            .seed = static_cast<std::uint32_t>(random.bits())};
        view.explosions.push_back(blast);
        if (impact.fate == Fate::shattered) continue;  // Its debris is real.
        add_debris(view, blast, flies_on ? Vec3(0) : outward,
                   is_rock ? color_of(0x9a8f80) : appearance.body(simulation, impact.body).color);
    }
}

}  // namespace nebula
