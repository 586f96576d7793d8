#include <chrono>
#include <semaphore>

#include <benchmark/benchmark.h>

#include "desktop/desktop_host.h"
#include "editing/edits/setting_edits.h"
#include "editing/view/pointer.h"
#include "editing/view/render_thread.h"

namespace nebula::bench {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// A session and its render thread, worked as the window works them.
struct Rig {
    explicit Rig(const char* file)
        : session(LoadedProject(
                      Project::open(disk_sources(), FilePath(NEBULA_SOURCE) / "examples" / file)),
                  desktop_host([this] { woken.release(); })) {}

    /// Calls `look` whenever a thread has something new, until it says that all is there.
    void await(const std::function<bool()>& look) {
        while (!on_own_thread(look))
            static_cast<void>(woken.try_acquire_for(std::chrono::milliseconds(15)));
    }

    bool on_own_thread(const std::function<bool()>& work) {
        const auto start = Clock::now();
        const bool result = work();
        own_milliseconds += milliseconds_since(start);
        return result;
    }

    std::counting_semaphore<> woken{0};
    Session session;
    double own_milliseconds = 0;  ///< What the window's thread would have spent.
};

/// From a new strength for an Earth-like planet's continents to the first picture of its new mesh,
/// again and again as in a drag. The `mesh` counter leaves out the drawing of that picture.
void slider(benchmark::State& state) {
    Rig rig("solar/earth.toml");
    Session& session = rig.session;
    RenderThread render_thread(std::nullopt, desktop_host([&] { rig.woken.release(); }));
    session.view().navigator().resize(690, 510);  // The viewport of a window of 1280x720.
    session.view().overview(true);
    session.finish();
    render_thread.show(session.view().compose());
    rig.await([&] { return !render_thread.take() && !render_thread.is_busy(); });
    rig.own_milliseconds = 0;
    session.begin_gesture();
    double strength = 0.02;
    double to_mesh = 0;
    while (state.KeepRunning()) {
        const auto start = Clock::now();
        rig.on_own_thread([&] {
            session.change("Strength", [&](Revision& revision) {
                set_value(revision, Address{revision.root()} / "layer" / 0 / "strength",
                          strength += 1e-4);
            });
            return true;
        });
        std::uint64_t ticket = 0;
        rig.await([&] {
            session.update(0);
            if (ticket == 0 &&
                session.looks().current().planets.begin()->second->settings().layers[0].strength ==
                    strength)
                ticket = render_thread.show(session.view().compose());
            const auto picture = render_thread.take();
            if (!picture || picture->ticket != ticket || !picture->report.up_to_date) return false;
            to_mesh += milliseconds_since(start) - picture->milliseconds;
            return true;
        });
    }
    state.counters["mesh"] = {to_mesh, benchmark::Counter::kAvgIterations};
    state.counters["own_thread"] = {rig.own_milliseconds, benchmark::Counter::kAvgIterations};
}

/// From a move of the mouse that holds a velocity arrow to the paths of the showpiece's 10 bodies
/// over 10,000 leapfrog steps.
void velocity(benchmark::State& state) {
    Rig rig("halcyon/system.toml");
    Session& session = rig.session;
    session.player().forecast().set_settings({.steps = 10000});
    session.select(Selection::of_body(*session.now().find_body("Haven")));
    session.finish();
    Pointer pointer(session);
    const Vec2 tip = pointer.arrow()->tip;
    pointer.press(tip, Pointer::Button::select);
    const auto path_end = [&] {
        return session.player().forecast().current().lines.at(1).path.points().back().state;
    };
    for (int move = 0; state.KeepRunning(); ++move) {
        const State before = path_end();
        rig.on_own_thread([&] {
            pointer.move(tip + Vec2(5 + move % 7, 0));
            return true;
        });
        rig.await([&] {
            session.update(0);
            return session.player().forecast().current().finished && path_end() != before;
        });
    }
    state.counters["own_thread"] = {rig.own_milliseconds, benchmark::Counter::kAvgIterations};
}

BENCHMARK(slider)->Name("editor/slider")->UseRealTime()->Unit(benchmark::kMillisecond)->MinTime(3);
BENCHMARK(velocity)
    ->Name("editor/velocity")
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond)
    ->MinTime(2);

}  // namespace
}  // namespace nebula::bench
