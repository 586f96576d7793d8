#include "simulation/swarms/swarm_settings.h"

#include "core/fields/field_builder.h"
#include "simulation/model/system_settings.h"

namespace nebula {
namespace {

Names swarm_kind_names() {
    return {"cluster", "disk", "ring", "rubble", "galaxy", "debris"};
}

}  // namespace

std::string name_of(SwarmKind kind) {
    return swarm_kind_names().at(static_cast<std::size_t>(kind));
}

const Table& swarm_table() {
    using S = SwarmSettings;
    using enum Dimension;
    const char* made = "there are no grains";
    const auto is_made = [](const S& swarm) { return !swarm.grains; };
    const char* flat = "it is a disk or a ring";
    const auto is_flat = [](const S& swarm) {
        return !swarm.grains && (swarm.kind == SwarmKind::disk || swarm.kind == SwarmKind::ring);
    };
    static const Table table = make_table<S>(
        "Many small bodies with mass, called grains, placed at random from a seed.",
        {
            field("name", &S::name,
                  "The swarm's name, by default Swarm 1, Swarm 2 and so on. Each grain gets this "
                  "name and a number."),
            field("kind", &S::kind,
                  "A ball of stars, a disk that grows planets, a ring, a pile of rubble, a spiral "
                  "galaxy, or the debris of an impact.",
                  swarm_kind_names())
                .required(),
            field("around", &S::around,
                  "The body at its center, with which it starts to move. That of a cluster, a pile "
                  "or a galaxy may have a mass of 0.")
                .required(),
            field("count", &S::count, "How many grains there are.")
                .range(1, max_grains)
                .slider(100, 50000)
                .when(made, is_made),
            field("seed", &S::seed, "Another seed gives other grains.")
                .range(0)
                .when(made, is_made),
            field("mass", &S::mass, "The mass of all its grains together.")
                .positive(largest_quantity)
                .unit(mass)
                .when(made, is_made),
            field("radius", &S::radius,
                  "How far it reaches from its center. For a cluster, the radius that holds half "
                  "of its mass.")
                .positive(largest_quantity)
                .unit(length)
                .when(made, is_made),
            field("inner_radius", &S::inner_radius,
                  "Where it begins. By default a disk begins at 0.4 of its radius, and a ring at "
                  "0.7.")
                .positive(largest_quantity)
                .unit(length)
                .when(flat, is_flat),
            field("thickness", &S::thickness,
                  "How thick it is at its edge. By default a disk has a thirtieth of its radius, "
                  "and a ring is two grains thick.")
                .range(0, largest_quantity)
                .unit(length)
                .when(flat, is_flat),
            field("grain_radius", &S::grain_radius,
                  "The radius of a grain. By default the grains cover a hundredth of a disk, and "
                  "a quarter of a ring.")
                .range(0, largest_quantity)
                .unit(length)
                .when("it is no pile of rubble",
                      [](const S& swarm) {
                          return !swarm.grains && swarm.kind != SwarmKind::rubble;
                      }),
            field("spin_period", &S::spin_period,
                  "The time in which it turns once. 0 is no spin, and a negative time spins it "
                  "backwards.")
                .range(-largest_quantity, largest_quantity)
                .unit(time)
                .when("it is a pile of rubble",
                      [](const S& swarm) {
                          return !swarm.grains && swarm.kind == SwarmKind::rubble;
                      }),
            field(
                "inclination", &S::inclination,
                "How far it is tilted from its body's equator. Past 90 degrees it turns backwards.")
                .slider(0, 180)
                .unit(angle)
                .when(made, is_made),
            field("ascending_node", &S::ascending_node,
                  "Turns the tilted swarm about its body's pole.")
                .slider(0, 360)
                .unit(angle)
                .when(made, is_made),
            field("contact", &S::contact,
                  "What grains do when they touch. By default those of disks and debris merge, "
                  "those of rings and piles bounce, and stars pass each other.",
                  {"none", "merge", "bounce"}),
            field("restitution", &S::restitution,
                  "The share of their speed with which grains come back from a bounce.")
                .range(0.01, 1),
            field("contact_time", &S::contact_time,
                  "How long a bounce lasts: shorter makes harder grains. The system's default "
                  "step is a fifth of it.")
                .positive(largest_quantity)
                .unit(time)
                .rare(),
            field("softening", &S::softening,
                  "Within about this distance, a grain's pull fades instead of growing. All "
                  "swarms use the smallest that any has.")
                .range(0, largest_quantity)
                .unit(length)
                .rare(),
            field("color", &S::color, "The color of its grains. By default it suits the kind."),
            field("formed", &S::formed, "The time of the impact, since which it has been cooling.")
                .range(-largest_quantity, largest_quantity)
                .moment()
                .when("it is debris",
                      [](const S& swarm) { return swarm.kind == SwarmKind::debris; }),
            field("grains", &S::grains,
                  "The grains themselves, as a saved run has them. Each text is \"number mass "
                  "radius x y z vx vy vz\", in the system's axes and with no units.")
                .holds(FieldType::lines),
        });
    return table;
}

}  // namespace nebula
