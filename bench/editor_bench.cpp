#include <malloc.h>

#include <chrono>
#include <semaphore>

#include <benchmark/benchmark.h>

#include "desktop/desktop_host.h"
#include "document/settings_writer.h"
#include "editing/edits/setting_edits.h"
#include "editing/sculpt/globe_surface.h"
#include "editing/view/pointer.h"
#include "editing/view/render_thread.h"
#include "planet/shape/survey.h"
#include "study/chart.h"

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

/// From a press of the brush to the first picture with all of its stroke, on a planet that has so
/// many strokes already. The brush is 5 pixels in radius, which a geography takes as small.
void stroke(benchmark::State& state, const char* example) {
    Rig rig(example);
    Session& session = rig.session;
    RenderThread render_thread(std::nullopt, desktop_host([&] { rig.woken.release(); }));
    Names strokes;
    strokes.reserve(static_cast<std::size_t>(state.range(0)));
    for (std::int64_t i = 0; i < state.range(0); ++i) {
        const Vec2 at = place_of_direction(
            survey_directions()[static_cast<std::size_t>(i * 65536 / state.range(0))]);
        strokes.push_back(stroke_text({BrushTool::raise, 0.01, 1e-4, {}, {at, 0.99 * at}}, 0));
    }
    session.change("Strokes", [&](Revision& revision) {
        revision.apply(revision.root(), {{{"brush", "strokes"}, to_literal(strokes)}});
    });
    session.view().navigator().resize(690, 510);
    session.view().overview(true);
    session.finish();
    render_thread.show(session.view().compose());
    rig.await([&] { return !render_thread.take() && !render_thread.is_busy(); });
    Sculptor& sculptor = session.sculptor();
    sculptor.set_open(true);
    sculptor.set_tool(BrushTool::raise);
    sculptor.options.size = 5;
    Vec2 pixel(300, 200);
    while (state.KeepRunning()) {
        const auto shown = [&] { return session.looks().current().planets.begin()->second; };
        const LazyPlanetPointer before = shown();
        pixel = {300 + std::fmod(pixel.x + 7, 90), 200 + std::fmod(pixel.y + 11, 110)};
        sculptor.press({GlobeSurface(session, 1).aim(pixel).value().direction, 0.003});
        sculptor.release();
        std::uint64_t ticket = 0;
        rig.await([&] {
            session.update(0);
            if (ticket == 0 && shown() != before)
                ticket = render_thread.show(session.view().compose());
            const auto picture = render_thread.take();
            return picture && picture->ticket == ticket && picture->report.up_to_date;
        });
    }
}
BENCHMARK_CAPTURE(stroke, layers, "halcyon/castor.toml")
    ->Name("editor/stroke_on_layers")
    ->Arg(100)
    ->Arg(10000)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(stroke, geography, "briefs/home.toml")
    ->Name("editor/stroke_on_geography")
    ->Arg(100)
    ->Arg(10000)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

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

/// From a move of the mouse that holds the prograde handle to the new path, which passes the Moon.
void handle(benchmark::State& state) {
    Rig rig("flight/earth-orbit.toml");
    Session& session = rig.session;
    session.view().navigator().resize(690, 510);
    session.select(Selection::of_body(*session.now().find_body("Pioneer")));
    FlightControl& flight = session.flight();
    flight.set_target("Moon");
    session.finish();
    flight.command_planner(Planner::Key::open);
    flight.plan([](Planner& planner) {
        planner.place_at(2021);
        planner.set_delta_v({3143, 0, 0});
        return true;
    });
    session.finish();
    if (!flight.preview()->aim || !flight.preview()->aim->visit)
        return state.SkipWithError("the path misses the Moon");
    Pointer pointer(session);
    const Gizmo gizmo = flight.planner().gizmo(session.view().projection()).value();
    const Vec2 cone = gizmo.handles[0].at;
    pointer.press(cone, Pointer::Button::select);
    if (flight.planner().stage() != Planner::Stage::axis_held)
        return state.SkipWithError("the handle is not held");
    for (int move = 0; state.KeepRunning(); ++move) {
        const double before = flight.preview()->maneuvers.at(0).delta_v;
        rig.on_own_thread([&] {
            pointer.move(cone + normalize(cone - gizmo.node) * (5.0 + move % 7));
            return true;
        });
        rig.await([&] {
            session.update(0);
            return flight.preview()->maneuvers.at(0).delta_v != before;
        });
    }
    state.counters["own_thread"] = {rig.own_milliseconds, benchmark::Counter::kAvgIterations};
}

/// An hour of play at 30 frames a second, as fast as it will go, with a graph, trails and arrows.
/// The counters are for the second minute and the last: the memory in use, and what a frame takes
/// before it is drawn.
void hour_of_play(benchmark::State& state) {
    constexpr int frames = 30 * 60;
    Rig rig("lessons/kepler.toml");
    Session& session = rig.session;
    session.view().navigator().resize(690, 510);
    session.guide().go_to(session.guide().lesson()->steps.size());
    session.study().set_options(
        {.aids = {Aid::trails, Aid::arrows, Aid::swept_areas}, .graphs = true, .all_bodies = true});
    session.player().set_time_scale(60 * si::day);
    session.player().play();
    const Pointer pointer(session);
    while (state.KeepRunning()) {
        for (int minute = 1; minute <= 60; ++minute) {
            const auto start = Clock::now();
            for (int frame = 0; frame < frames; ++frame) {
                session.update(60.0 / frames);
                const Graph& graph = session.study().trace().graph;
                benchmark::DoNotOptimize(
                    chart_of(graph.curves(), graph.against(),
                             {.units = Units::si, .now = session.player().simulation().time()}));
                benchmark::DoNotOptimize(session.view().compose());
                benchmark::DoNotOptimize(pointer.sketch());
            }
            if (minute != 2 && minute != 60) continue;
            const std::string name = "minute_" + std::to_string(minute);
            state.counters[name + "_ms"] = milliseconds_since(start) / frames;
            session.finish();
            state.counters[name + "_MB"] =
                static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6;
        }
    }
    state.counters["years"] = session.player().simulation().time() / si::year;
}

BENCHMARK(handle)->Name("editor/handle")->UseRealTime()->Unit(benchmark::kMillisecond)->MinTime(2);
BENCHMARK(hour_of_play)
    ->Name("editor/hour_of_play")
    ->UseRealTime()
    ->Unit(benchmark::kSecond)
    ->Iterations(1);
BENCHMARK(slider)->Name("editor/slider")->UseRealTime()->Unit(benchmark::kMillisecond)->MinTime(3);
BENCHMARK(velocity)
    ->Name("editor/velocity")
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond)
    ->MinTime(2);

}  // namespace
}  // namespace nebula::bench
