#include "workbench/panels/outline.h"

#include "prediction/orbit_lines.h"
#include "scene/appearance.h"

namespace nebula {

std::vector<OutlineRow> outline_rows(const Session& session) {
    const Revision& now = session.now();
    const System& system = now.system();
    std::vector<OutlineRow> rows;
    if (now.is_system()) rows.push_back({{Selection::Kind::system}, {}, system.name, "overview"});
    const auto orbits = osculating_orbits(system);
    const Peers peers(system, orbits);
    // What goes around the pair in the middle stands beside it, since it belongs to neither.
    const auto parent_of = [&](const Center& center) {
        return center.size() > 1 && peers.has(center.front()) ? std::nullopt
                                                              : std::optional(center.front());
    };
    for (std::size_t i = 0; i < system.bodies.size(); ++i) {
        const Body& body = system.bodies[i];
        const auto file = now.planet_file(i);
        const bool ringed = body.kind == BodyKind::planet && file && now.file(*file).planet().rings;
        const bool bound = orbits[i] && !peers.has(i) && orbits[i]->elements.is_bound();
        const auto parent = body.perch ? now.find_body(body.perch->on)
                            : bound    ? parent_of(orbits[i]->center)
                                       : std::nullopt;
        rows.push_back({Selection::of_body(i), parent, body.name,
                        ringed ? "ringed" : name_of(body.kind), session.view().color_of_body(i),
                        !session.player().live_number(i)});
    }
    for (std::size_t i = 0; i < system.belts.size(); ++i)
        rows.push_back({{Selection::Kind::belt, i},
                        parent_of(system.belts[i].around),
                        system.belts[i].settings.name,
                        "belt",
                        system.belts[i].settings.color});
    for (std::size_t i = 0; i < system.swarms.size(); ++i) {
        const SwarmSettings& swarm = system.swarms[i].settings;
        rows.push_back({{Selection::Kind::swarm, i},
                        now.find_body(swarm.around),
                        swarm.name,
                        "swarm",
                        swarm_color(swarm)});
    }
    return rows;
}

void go_to_row(Session& session, const Selection& what) {
    if (what.kind == Selection::Kind::swarm)
        return session.view().follow(
            *session.now().find_body(session.now().settings().swarms[what.index].around));
    what.body() ? session.view().follow(*what.body()) : session.view().overview();
}

}  // namespace nebula
