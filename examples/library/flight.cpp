// Raises a ship's orbit, looks at its future, and then flies it frame by frame as a game would.
#include <cstdio>

#include <nebula/nebula.hpp>

namespace {

constexpr const char* parked = R"(
[[body]]
name = "Terra"
mass = 1e6
radius = 50

[[body]]
name = "Probe"
kind = "ship"
orbit = { around = "Terra", semi_major_axis = 100 }
)";

}  // namespace

int main() try {
    nebula::System system = nebula::System::read(parked);
    const std::size_t probe = system.find("Probe");

    nebula_maneuver burn{};
    burn.ship = "Probe";
    burn.time = 10;
    burn.delta_v[0] = 1;
    system.add_maneuver(burn);

    const nebula::Prediction future = system.predict(70);
    for (std::size_t i = 0; i < future->event_count; ++i) {
        const nebula_event& event = future->events[i];
        if (event.kind == NEBULA_APOAPSIS)
            std::printf("The apoapsis will be %.3f.\n", event.distance);
    }

    for (int frame = 1; frame <= 70 * 60; ++frame) {
        system.advance_to(frame / 60.0);
        while (const auto event = system.poll()) {
            if (event->kind == NEBULA_MANEUVER) std::printf("Burn at time %g.\n", event->time);
        }
    }
    const nebula_body ship = system.body(probe);
    std::printf("%s is at %.17g, %.17g.\n", ship.name, ship.position[0], ship.position[1]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
