#include "editing/play/playback.h"

#include <algorithm>
#include <chrono>

#include "core/text.h"
#include "editing/edits/plan_edits.h"
#include "editing/edits/setting_edits.h"
#include "editing/project/project_planets.h"
#include "scene/saving.h"

namespace nebula {
namespace {

Progress for_at_most(double seconds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    return Progress(
        [deadline](double /*share*/) { return std::chrono::steady_clock::now() < deadline; });
}

bool is_placed_alike(const BodySettings& a, const BodySettings& b) {
    if (!a.orbit || !b.orbit)
        return !a.orbit && !b.orbit && a.position == b.position && a.velocity == b.velocity;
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
                        s.relativity_model, s.speed_of_light, s.units, s.epoch);
    };
    const auto traits = [](const Body& s) {
        return std::tie(s.name, s.kind, s.mass, s.gm, s.radius, s.pinned, s.rogue, s.state, s.spin,
                        s.j2, s.orientation, s.delta_v_budget);
    };
    return rules(a) == rules(b) &&
           std::ranges::equal(a.maneuvers, b.maneuvers, {}, &Maneuver::settings,
                              &Maneuver::settings) &&
           std::ranges::equal(a.bodies, b.bodies, {}, traits, traits) &&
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
    if (shortest == HUGE_VAL) return 1;
    const double scale = shortest / 60;
    const double unit = system.units == Units::game || scale < 60 ? 1
                        : scale < 3600                            ? 60
                        : scale < si::day                         ? 3600
                                                                  : si::day;
    return unit * round_to_digits(scale / unit, 1);
}

void Playback::collect_impacts() {
    for (const Event& impact : simulation_.take_impacts()) {
        impacts_.push_back(impact);
        if (impact.body < simulation_.system().bodies.size())
            log_.push_back({impact.time, simulation_.name(impact.body),
                            simulation_.name(impact.other), impact.fate});
    }
    for (ManeuverReport& report : simulation_.take_maneuvers())
        burns_.push_back({simulation_.name(report.ship), std::move(report)});
    // Belts may rain rocks for ever.
    if (impacts_.size() > 1000) impacts_.erase(impacts_.begin(), impacts_.end() - 500);
}

double Playback::advance(double span, double seconds) {
    const double from = simulation_.time();
    double made = 1;
    try {
        simulation_.advance_to(from + span, for_at_most(seconds));
    } catch (const Canceled&) {
        made = (simulation_.time() - from) / span;
    }
    collect_impacts();
    return made;
}

void Playback::find_nodes(double seconds) {
    try {
        simulation_.find_nodes(for_at_most(seconds));
    } catch (const Canceled&) {  // NOLINT(bugprone-empty-catch): the next call goes on from there.
    }
    collect_impacts();
}

bool Playback::step(double seconds) {
    const Progress progress = for_at_most(seconds);
    bool done = true;
    try {
        simulation_.advance_to(simulation_.look_ahead(1, progress), progress);
    } catch (const Canceled&) {
        done = false;
    }
    collect_impacts();
    return done;
}

void Playback::jump_to(Simulation simulation) {
    simulation_ = std::move(simulation);
    // It reports again what it has passed.
    const std::vector<Event> passed = Simulation(simulation_).take_impacts();
    const double from =
        passed.empty() ? simulation_.time() : std::nextafter(passed.front().time, -HUGE_VAL);
    std::erase_if(impacts_, [&](const Event& impact) { return impact.time > from; });
    std::erase_if(log_, [&](const Forecast::Impact& impact) { return impact.time > from; });
    const std::vector<ManeuverReport> fired = Simulation(simulation_).take_maneuvers();
    std::erase_if(burns_, [&](const Burn& burn) {
        return burn.report.time >= (fired.empty() ? simulation_.time() : fired.front().time);
    });
    collect_impacts();
}

void Playback::restart(System system) {
    simulation_ = Simulation(std::move(system));
    impacts_.clear();
}

void Playback::follow(const Revision& before, const Revision& after) {
    if (moves_alike(before.system(), after.system())) return;
    // The log goes by names, which later edits look up.
    for (Forecast::Impact& impact : log_) {
        for (std::string* name : {&impact.body, &impact.other}) {
            if (const auto next = successor(before, after, *name))
                *name = after.system().bodies[*next].name;
        }
    }
    const System running = simulation_.snapshot();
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
                           &Body::delta_v_budget);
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
        set_state(result, find_body(result, authored.bodies[i].name),
                  center_state(result, find_center(result, names_of(authored, center))) + relative);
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

        for (const Forecast::Impact& impact : log_) {
            for (std::string& name : belt.settings.around) {
                if (name != impact.body || named(result, name) != nullptr) continue;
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

void Playback::change(Gesture gesture, std::size_t depth, const MotionChange& change) {
    System system = simulation_.snapshot();
    change(system);
    Moment before{simulation_, log_, burns_, gesture, depth};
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
    to.push_back(
        {std::move(simulation_), std::move(log_), std::move(burns_), 0, from.back().depth});
    simulation_ = std::move(from.back().simulation);
    log_ = std::move(from.back().log);
    burns_ = std::move(from.back().burns);
    from.pop_back();
    impacts_.clear();
}

void Playback::keep(Revision& revision) const {
    std::vector<Edit> removals;
    revise_system(revision, [&](SystemSettings& settings) {
        removals = bring_up_to_date(settings, revision.system(), simulation_);
    });
    removals.push_back({{"resume"}});
    revision.apply(revision.root(), removals);
}

}  // namespace nebula
