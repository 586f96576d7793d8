#include "editing/edits/swarm_edits.h"

#include "core/text.h"
#include "document/settings_writer.h"
#include "editing/edits/body_edits.h"
#include "editing/edits/setting_edits.h"
#include "prediction/orbit_sizes.h"

namespace nebula {

void add_swarm(Revision& revision, std::size_t body) {
    const System& system = revision.system();
    const Body& host = system.bodies[body];
    if (host.kind == BodyKind::ship)
        throw InputError(quote(host.name) +
                         " is a ship; choose a planet or a star for the swarm to be around");
    SwarmSettings swarm{.around = host.name, .count = 3000};
    if (host.mass == 0 || (host.radius == 0 && host.kind == BodyKind::planet)) {
        swarm.mass = std::ranges::max(system.bodies, {}, &Body::mass).mass / 1000;
        swarm.radius = size_of(system) / 20;
    } else if (host.kind == BodyKind::planet) {
        swarm.kind = SwarmKind::ring;
        swarm.mass = host.mass / 1000;
        swarm.radius = 2.3 * host.radius;
    } else {
        swarm.kind = SwarmKind::disk;
        swarm.mass = host.mass / 10000;
        swarm.inner_radius = round_to_digits(free_distance(revision, host.name), 2);
        swarm.radius = 2 * *swarm.inner_radius;
    }
    swarm.mass = *swarm.mass > 0 ? round_to_digits(*swarm.mass, 2) : 1;
    swarm.radius = round_to_digits(*swarm.radius, 2);
    swarm.name = unused_name(host.name + "'s " + name_of(swarm.kind), [&](const std::string& name) {
        return std::ranges::count(revision.settings().swarms, name, &SwarmSettings::name) > 0;
    });
    const bool changes_method = !system.swarms.empty() || (revision.settings().integrator &&
                                                           system.integrator != Method::leapfrog);
    revision.edit(revision.root(), [&](Document& document) {
        // A swarm needs leapfrog, and brings the step that suits it.
        if (changes_method) document.apply({{{"system", "integrator"}}, {{"system", "step"}}});
        document.add_table({"swarm"}, true, key_lines(swarm_table(), &swarm));
    });
}

}  // namespace nebula
