#include <map>

#include <benchmark/benchmark.h>

#include "platform/graphics/headless_context.h"
#include "presets/presets.h"
#include "render/gl/gl_objects.h"
#include "render/renderer.h"
#include "staging/staging.h"

namespace nebula::bench {
namespace {

/// A preset with all its detail in, turning a little each frame. The counters are each
/// pass's milliseconds.
void frame(benchmark::State& state, Quality quality, std::size_t height, const Shot& shot,
           bool hurried = false, const char* preset = "earth") {
    const HeadlessContext context;
    Renderer renderer({.quality = quality});
    const auto planet = std::make_shared<Planet>(make_preset(preset, 7));
    View view = stage_planet(
        planet,
        scenic_options({.width = height * 16 / 9, .height = height, .shot = shot}, {planet}));
    const gl::Canvas canvas(GL_RGBA8, view.camera.size());
    renderer.settle(view);
    renderer.draw(view, canvas.framebuffer.name(), {.hurried = hurried, .timed = true});
    std::map<std::string, double> sums;
    double step = 0.3;
    while (state.KeepRunning()) {
        view.time += 0.1;
        view.bodies[0].days += 0.001;
        // A step to one side, and back.
        if (shot.scenic)
            view.camera.position +=
                view.camera.axes[0] * ((step = -step) / planet->settings().radius);
        for (const auto& [pass, time] :
             renderer.draw(view, canvas.framebuffer.name(), {.hurried = hurried, .timed = true})
                 .milliseconds)
            sums[std::string(pass)] += time;
    }
    for (const auto& [pass, sum] : sums)
        state.counters[pass] = {sum, benchmark::Counter::kAvgIterations};
    state.SetLabel(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
}

/// All that `render --scenic` does but start up and write its file: the world, the search, the
/// baking and four samples.
void standing_picture(benchmark::State& state) {
    const HeadlessContext context;
    while (state.KeepRunning()) {
        const auto planet = std::make_shared<Planet>(make_preset("tectonic", state.range(0)));
        benchmark::DoNotOptimize(Renderer().picture(
            stage_planet(planet, scenic_options({.shot = {.scenic = true}}, {planet}))));
    }
}
BENCHMARK(standing_picture)->DenseRange(1, 3)->UseRealTime()->Unit(benchmark::kSecond);

void in_milliseconds(benchmark::internal::Benchmark* run) {
    run->UseRealTime()->Unit(benchmark::kMillisecond)->MinTime(2);
}

// The whole disc in view; ground in every pixel; and a landscape with its sky.
BENCHMARK_CAPTURE(frame, low_720_globe, Quality::low, 720, Shot{})->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, low_720_filled, Quality::low, 720, Shot{.distance = 2})
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, low_720_landscape, Quality::low, 720, Shot{.altitude = 0.003})
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, low_720_globe_hurried, Quality::low, 720, Shot{}, true)
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, low_720_filled_hurried, Quality::low, 720, Shot{.distance = 2}, true)
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, low_720_landscape_hurried, Quality::low, 720, Shot{.altitude = 0.003},
                  true)
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, low_720_toy_hurried, Quality::low, 720, Shot{}, true, "toy")
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, low_720_walking_hurried, Quality::low, 720, Shot{.scenic = true}, true,
                  "tectonic")
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, high_720_walking, Quality::high, 720, Shot{.scenic = true}, false,
                  "tectonic")
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, medium_720_globe, Quality::medium, 720, Shot{})->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, high_720_globe, Quality::high, 720, Shot{})->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, high_1080_globe, Quality::high, 1080, Shot{})->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, high_1080_filled, Quality::high, 1080, Shot{.distance = 2})
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, high_1080_landscape, Quality::high, 1080, Shot{.altitude = 0.003})
    ->Apply(in_milliseconds);
BENCHMARK_CAPTURE(frame, high_1080_toy, Quality::high, 1080, Shot{}, false, "toy")
    ->Apply(in_milliseconds);

}  // namespace
}  // namespace nebula::bench
