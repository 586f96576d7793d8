// Heights and orbits on one thread, timed without a library so that WebAssembly can run it too.
// It prints a line for each: the least seconds of several runs, a tab, and the title.
// An argument names the SIMD target to use, such as AVX2, where the processor has it.
#include <chrono>
#include <cmath>
#include <cstdio>

#include <fmt/core.h>

#include "core/math/simd.h"
#include "core/work/parallel.h"
#include "import/importers.h"
#include "presets/presets.h"
#include "scene/scene.h"
#include "simulation/run/simulation.h"
#include "sphere_points.h"

namespace nebula::bench {
namespace {

void print_least_time(const std::string& title, const std::function<void()>& work) {
    using Clock = std::chrono::steady_clock;
    std::chrono::duration<double> least(HUGE_VAL);
    // Many short runs: a browser optimizes code only after a while, and other programs disturb few.
    for (const auto end = Clock::now() + std::chrono::milliseconds(600); Clock::now() < end;) {
        const auto start = Clock::now();
        work();
        least = std::min<std::chrono::duration<double>>(least, Clock::now() - start);
    }
    fmt::print("{}\t{}\n", least.count(), title);
}

void time_heights(const char* preset) {
    const Shape shape(make_preset(preset, 3));
    std::vector<Vec3f> points = sphere_points();
    points.resize(4096);
    std::vector<float> heights(points.size());
    print_least_time(fmt::format("Heights, {}", preset), [&] { shape.ground(points, heights); });
}

void time_orbits(const char* name, Method method, double days) {
    System system = build_system(
        open_scene(disk_sources(), NEBULA_SOURCE "/tests/data/de405-2000.csv").settings);
    std::erase_if(system.bodies,
                  [](const Body& body) { return body.name == "Moon" || body.name == "Pluto"; });
    system.integrator = method;
    system.step = 4 * si::day;
    system.collisions = Collisions::none;
    print_least_time(fmt::format("Orbits of 8 planets, {}", name),
                     [&] { Simulation(system).advance_to(system.time + days * si::day); });
}

void time_all() {
    for (const char* preset : {"earth", "moon", "tectonic"}) time_heights(preset);
    time_orbits("leapfrog", Method::leapfrog, 40'000);
    time_orbits("Wisdom-Holman", Method::wisdom_holman, 20'000);
    time_orbits("adaptive", Method::adaptive, 500);
}

}  // namespace
}  // namespace nebula::bench

int main(int argc, char** argv) {
    try {
        for (const nebula::SimdTarget& target : nebula::simd_targets()) {
            if (argc > 1 && target.name == argv[1]) nebula::use_simd_target(target);
        }
        nebula::with_threads(1, nebula::bench::time_all);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
