#include "editing/play/playback.h"

#include <algorithm>
#include <chrono>

#include "core/text.h"
#include "document/settings_edits.h"
#include "editing/edits/plan_edits.h"
#include "editing/edits/setting_edits.h"
#include "editing/project/project_planets.h"
#include "scene/saving.h"
#include "simulation/swarms/swarm_making.h"

namespace nebula {
namespace {

Progress for_at_most(double seconds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    return Progress(
        [deadline](double /*share*/) { return std::chrono::steady_clock::now() < deadline; });
}

bool is_placed_alike(const BodySettings& a, const BodySettings& b) {
    if (!a.orbit || !b.orbit)
        return !a.orbit && !b.orbit && a.position == b.position && a.velocity == b.velocity &&
               a.landed == b.landed;
    OrbitSettings renamed = *b.orbit;
    renamed.around = a.orbit->around;
    return same_settings(*system_file_table().section("body")->table->section("orbit")->table,
                         &*a.orbit, &renamed);
}

const Body* named(const System& system, const std::string& name) {
    const auto found = std::ranges::find(system.bodies, name, &Body::name);
    return found == system.bodies.end() ? nullptr : &*found;
}

/// A rule stays as it is in the running system unless the edit changed it.
template <class Whole, class... Members>
void keep_unchanged(Whole& result, const Whole& running, const Whole& before, Members... members) {
    ((result.*members = result.*members == before.*members ? running.*members : result.*members),
     ...);
}

bool moves_alike(const System& a, const System& b) {
    const auto rules = [](const System& s) {
        return std::tie(s.gravitational_constant, s.integrator, s.step, s.collisions, s.relativity,
                        s.relativity_model, s.speed_of_light, s.units, s.epoch, s.gravity,
                        s.opening_angle, s.softening, s.tidal_breakup, s.craters, s.fragments,
                        s.strength, s.scars);
    };
    const auto traits = [](const Body& s) {
        return std::tie(s.name, s.kind, s.mass, s.gm, s.radius, s.pinned, s.rogue, s.rigid, s.state,
                        s.spin, s.j2, s.orientation, s.delta_v_budget, s.landing_speed, s.throttle,
                        s.throttle_frame, s.perch);
    };
    return rules(a) == rules(b) &&
           std::ranges::equal(a.maneuvers, b.maneuvers, {}, &Maneuver::settings,
                              &Maneuver::settings) &&
           std::ranges::equal(a.bodies, b.bodies, {}, traits, traits) &&
           std::ranges::equal(a.swarms, b.swarms,
                              [](const Swarm& x, const Swarm& y) {
                                  return x.settings == y.settings && *x.grains == *y.grains;
                              }) &&
           std::ranges::equal(a.belts, b.belts, [](const Belt& x, const Belt& y) {
               return same_settings(*system_file_table().section("belt")->table, &x.settings,
                                    &y.settings);
           });
}

}  // namespace

Simulation start_of(const Revision& revision) {
    if (!revision.settings().resume) return Simulation(revision.system());
    std::vector<std::string> notices;
    return start_simulation(scene_of(revision, {}, revision.system()), notices);
}

double usual_time_scale(const System& system) {
    const auto orbits = osculating_orbits(system);
    double shortest = HUGE_VAL;
    for (std::size_t i = 0; i < orbits.size(); ++i) {
        const bool is_ship = system.bodies[i].kind == BodyKind::ship;
        if (orbits[i] && (is_ship || !orbits[orbits[i]->primary]))
            shortest =
                std::min(shortest, orbits[i]->elements.period(orbits[i]->mu) * (is_ship ? 4 : 1));
    }
    // Where bodies are meant to break up, that is what there is to watch.
    const bool breaks =
        system.tidal_breakup || system.craters || system.collisions == Collisions::shatter;
    for (const auto& orbit : breaks ? orbits : Osculations()) {
        if (!orbit) continue;
        const auto& [position, velocity] = orbit->state;
        const double falling = std::sqrt(orbit->mu / length(position));
        shortest = std::min(shortest, 12 * length(position) / std::max(length(velocity), falling));
    }
    if (shortest == HUGE_VAL && system.swarms.empty()) return 1;
    // A torn moon takes about ten orbits to become a ring.
    double scale = shortest / (system.tidal_breakup ? 8 : 60);
    if (!system.swarms.empty()) {
        // As many steps as a computer of today takes in a second, but slow enough to follow.
        const double steps = 3e5 / static_cast<double>(grain_count(system) + 1);
        const auto bounces = [](const Swarm& swarm) {
            return swarm.settings.kind == SwarmKind::rubble;
        };
        scale = system.step *
                std::clamp(steps, 4.0, std::ranges::any_of(system.swarms, bounces) ? 150.0 : 30.0);
    }
    const double unit = system.units == Units::game || scale < 60 ? 1
                        : scale < 3600                            ? 60
                        : scale < si::day                         ? 3600
                                                                  : si::day;
    return unit * round_to_digits(scale / unit, 1);
}

void Playback::collect_impacts() {
    for (const Event& impact : now_.simulation.take_impacts()) {
        now_.impacts.push_back(impact);
        if (impact.body < now_.simulation.system().bodies.size())
            now_.log.push_back({impact.time, now_.simulation.name(impact.body),
                                now_.simulation.name(impact.other), impact.fate});
    }
    for (const Event& landing : now_.simulation.take_ship_events()) {
        if (landing.kind == EventKind::graze) now_.impacts.push_back(landing);
        if (landing.kind == EventKind::landing || landing.kind == EventKind::graze)
            now_.log.push_back({landing.time, now_.simulation.name(landing.body),
                                now_.simulation.name(landing.other), landing.fate});
    }
    for (ManeuverReport& report : now_.simulation.take_maneuvers())
        now_.burns.push_back({now_.simulation.name(report.ship), std::move(report)});
    // Belts may rain rocks for ever.
    if (now_.impacts.size() > 1000)
        now_.impacts.erase(now_.impacts.begin(), now_.impacts.end() - 500);
    record_.note_progress(now_);
    farthest_ = std::max(farthest_, now_.time());
}

void Playback::seek(double time, double seconds, const Watcher& watcher) {
    const Progress progress = for_at_most(seconds);
    time = std::max(time, record_.start());
    if (const RunMoment& mark = record_.before(time);
        time < now_.time() || mark.time() > now_.time())
        now_ = mark;
    try {
        for (double stride = watcher ? watcher(now_.simulation) : HUGE_VAL; now_.time() < time;
             progress.report(0)) {
            const RunMoment* change = record_.next_change(now_.time());
            const double soon = now_.time() + stride;
            now_.simulation.advance_to(std::min({time, soon > now_.time() ? soon : time,
                                                 change != nullptr ? change->time() : time}),
                                       progress);
            if (change != nullptr && change->time() == now_.time()) now_ = *change;
            if (watcher) stride = watcher(now_.simulation);
        }
    } catch (const Canceled&) {  // NOLINT(bugprone-empty-catch): the next call goes on from there.
    }
    collect_impacts();
}

void Playback::find_nodes(double seconds) {
    try {
        now_.simulation.find_nodes(for_at_most(seconds));
    } catch (const Canceled&) {  // NOLINT(bugprone-empty-catch): the next call goes on from there.
    }
    collect_impacts();
}

bool Playback::step(double seconds) {
    const Progress progress = for_at_most(seconds);
    bool done = true;
    try {
        const double end = now_.simulation.look_ahead(1, progress);
        const RunMoment* change = record_.next_change(now_.time());
        change != nullptr && change->time() <= end ? void(now_ = *change)
                                                   : now_.simulation.advance_to(end, progress);
    } catch (const Canceled&) {
        done = false;
    }
    collect_impacts();
    return done;
}

void Playback::restart(System system) {
    now_.simulation = Simulation(std::move(system));
    now_.impacts.clear();
    note_change();
}

void Playback::note_change() {
    record_.note_change(now_);
    farthest_ = now_.time();
}

void Playback::follow(const std::shared_ptr<const Revision>& revision) {
    const std::shared_ptr<const Revision> before = std::exchange(now_.basis, revision);
    if (moves_alike(before->system(), revision->system())) return;
    carry_edit(*before, *revision);
    // The past would have bodies that the files no longer know.
    const auto is_kept = [&](const Body& body) {
        return named(revision->system(), body.name) != nullptr;
    };
    if (!std::ranges::all_of(before->system().bodies, is_kept) ||
        before->system().belts.size() != revision->system().belts.size() ||
        before->system().swarms.size() != revision->system().swarms.size())
        record_ = RunRecord(now_);
}

void Playback::carry_edit(const Revision& before, const Revision& after) {
    // The log goes by names, which later edits look up.
    for (Forecast::Impact& impact : now_.log) {
        for (std::string* name : {&impact.body, &impact.other}) {
            if (const auto next = successor(before, after, *name))
                *name = after.system().bodies[*next].name;
        }
    }
    const System running = now_.simulation.snapshot();
    const System& authored = after.system();
    const auto orbits = osculating_orbits(authored);
    std::vector<std::optional<std::size_t>> former(authored.bodies.size());
    for (std::size_t i = 0; i < before.system().bodies.size(); ++i) {
        if (const auto next = successor(before, after, before.system().bodies[i].name))
            former[*next] = i;
    }
    System result = authored;
    result.time = running.time;
    result.bodies.clear();
    std::vector<std::size_t> placed;
    for (std::size_t i = 0; i < authored.bodies.size(); ++i) {
        Body body = authored.bodies[i];
        if (former[i]) {
            const Body& was = before.system().bodies[*former[i]];
            const Body* live = named(running, was.name);
            if (live == nullptr) continue;
            keep_unchanged(body, *live, was, &Body::mass, &Body::radius, &Body::pinned,
                           &Body::delta_v_budget, &Body::throttle, &Body::perch);
            body.gm = body.mass == authored.bodies[i].mass
                          ? body.gm
                          : body.mass * result.gravitational_constant;
            body.state = {live->state.position, body.pinned ? Vec3(0) : live->state.velocity};
        }
        if (!former[i] ||
            !is_placed_alike(before.settings().bodies[*former[i]], after.settings().bodies[i]))
            placed.push_back(i);
        result.bodies.push_back(std::move(body));
    }
    for (const std::size_t i : placed) {
        Center center = orbits[i] ? orbits[i]->center : Center{};
        std::erase_if(center, [&](std::size_t body) {
            return named(result, authored.bodies[body].name) == nullptr;
        });
        const State relative = authored.bodies[i].state - center_state(authored, center);
        const std::size_t moved = find_body(result, authored.bodies[i].name);
        set_state(result, moved,
                  center_state(result, find_center(result, names_of(authored, center))) + relative);
        result.bodies[moved].perch = authored.bodies[i].perch;
    }
    // If all that is left has been deleted, there is only the start to go back to.
    if (result.bodies.empty()) return restart(authored);
    result.maneuvers = carry_plans(running, before.system(), authored);
    std::erase_if(result.maneuvers, [&](const Maneuver& maneuver) {
        return named(result, maneuver.settings.ship) == nullptr ||
               (maneuver.settings.relative_to &&
                named(result, *maneuver.settings.relative_to) == nullptr);
    });
    carry_belts(before.system(), running, result);
    carry_swarms(before, after, running, result);
    restart(std::move(result));
}

/// Every belt stays in the list, as it does in a run: around what its body merged into, or with no
/// rocks if that was destroyed.
void Playback::carry_belts(const System& before, const System& running, System& result) const {
    for (std::size_t i = 0; i < result.belts.size(); ++i) {
        Belt& belt = result.belts[i];
        const auto namesake = std::ranges::find(before.belts, belt.settings.name,
                                                [](const Belt& one) { return one.settings.name; });
        const auto former = before.belts.size() == result.belts.size()
                                ? i
                                : static_cast<std::size_t>(namesake - before.belts.begin());
        if (former < running.belts.size())
            keep_unchanged(belt, running.belts[former], before.belts[former], &Belt::gm);

        for (const Forecast::Impact& impact : now_.log) {
            for (std::string& name : belt.settings.around) {
                if (impact.fate == Fate::landed || impact.fate == Fate::grazed ||
                    name != impact.body || named(result, name) != nullptr)
                    continue;
                name = impact.other;
                if (impact.fate != Fate::merged && belt.settings.motion == BeltMotion::rails)
                    belt.settings.count = 0;
            }
        }
        std::erase_if(belt.settings.around,
                      [&](const std::string& name) { return named(result, name) == nullptr; });
        if (belt.settings.around.empty()) {
            belt.settings.around = {std::ranges::max_element(result.bodies, {}, &Body::mass)->name};
            belt.settings.count = 0;
        }
        belt.around = find_center(result, belt.settings.around);
        belt.settings.around = names_of(result, belt.around);
    }
}

/// A swarm goes on as it is, unless the edit has changed how its grains are placed. It then starts
/// anew, around its body as that is now. The run's own debris and craters stay.
void Playback::carry_swarms(const Revision& before, const Revision& after, const System& running,
                            System& result) const {
    const auto living = [&](std::string name) {
        if (const auto next = successor(before, after, name))
            name = after.system().bodies[*next].name;
        for (const Forecast::Impact& impact : now_.log) {
            if (impact.body == name && named(result, name) == nullptr) name = impact.other;
        }
        return named(result, name) != nullptr
                   ? name
                   : std::ranges::max_element(result.bodies, {}, &Body::mass)->name;
    };
    const auto placing = [](const SwarmSettings& s) {
        return std::tie(s.kind, s.count, s.seed, s.mass, s.radius, s.inner_radius, s.thickness,
                        s.grain_radius, s.spin_period, s.inclination, s.ascending_node, s.grains);
    };
    const std::vector<SwarmSettings>& former = before.settings().swarms;
    for (std::size_t i = 0, next = 0; i < result.swarms.size(); ++i) {
        Swarm& swarm = result.swarms[i];
        const State host = named(after.system(), swarm.settings.around)->state;
        swarm.settings.around = living(swarm.settings.around);
        std::size_t was = next;
        while (was < former.size() && placing(former[was]) != placing(after.settings().swarms[i]))
            ++was;
        if (was < std::min(former.size(), running.swarms.size())) {
            swarm.grains = running.swarms[was].grains;
            next = was + 1;
            continue;
        }
        GrainList grains = *swarm.grains;
        for (Grain& grain : grains)
            grain.state = grain.state + (named(result, swarm.settings.around)->state - host);
        swarm.grains = std::make_shared<GrainList>(std::move(grains));
    }
    for (std::size_t i = former.size(); i < running.swarms.size(); ++i) {
        Swarm debris = running.swarms[i];
        debris.settings.around = living(debris.settings.around);
        add_debris(result, std::move(debris));
    }
    for (CraterSettings scar : running.scars) {
        const auto body = successor(before, after, scar.body);
        if (!body || std::ranges::count(before.system().scars, scar) > 0) continue;
        scar.body = after.system().bodies[*body].name;
        result.scars.push_back(scar);
    }
    std::erase_if(result.scars,
                  [&](const CraterSettings& scar) { return named(result, scar.body) == nullptr; });
}

void Playback::change(Gesture gesture, std::size_t depth, const MotionChange& change) {
    System system = now_.simulation.snapshot();
    change(system);
    Moment before{now_, gesture, depth};
    restart(std::move(system));
    if (gesture == 0 || undos_.empty() || undos_.back().gesture != gesture)
        undos_.push_back(std::move(before));
    redos_.clear();
}

bool Playback::cancel(Gesture gesture) {
    if (gesture == 0 || undos_.empty() || undos_.back().gesture != gesture) return false;
    undo();
    redos_.clear();
    return true;
}

void Playback::travel(std::vector<Moment>& from, std::vector<Moment>& to) {
    to.push_back({std::exchange(now_, std::move(from.back().run)), 0, from.back().depth});
    from.pop_back();
    note_change();
}

void Playback::keep(Revision& revision) const {
    std::vector<Edit> removals;
    const SystemSettings before = revision.settings();
    SystemSettings after;
    revise_system(revision, [&](SystemSettings& settings) {
        removals = bring_up_to_date(settings, revision.system(), now_.simulation);
        after = settings;
    });
    removals.push_back({{"resume"}});
    revision.edit(revision.root(), [&](Document& document) {
        document.apply(removals);
        add_new_items(document, system_file_table(), &before, &after);
    });
}

}  // namespace nebula
