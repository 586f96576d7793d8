#include <chrono>

#include "core/math/hash.h"
#include "core/math/places.h"
#include "planet/settings/strokes.h"
#include "planet/shape/shape.h"
#include "presets/presets.h"
#include "workloads.h"

namespace nebula::bench {
namespace {

/// 1,000 features of all natural kinds, or 10,000 strokes of all that shape the ground, spread over
/// the globe. Together they would cover a fifth of it, and all of it. The time is that of the
/// heights with them, and `ratio` is that over the time without.
void heights_with(benchmark::State& state, const char* preset, bool strokes) {
    PlanetSettings settings = make_preset(preset, 3);
    settings.ground.reset();
    const Shape bare(settings);
    for (std::uint64_t i = 0; i < (strokes ? 10000 : 1000); ++i) {
        Random random(0, i);
        const Vec2 at{random.uniform(-178, 178), std::asin(random.uniform(-0.99, 0.99)) / degree};
        const PlaceList path{at, at + Vec2{random.uniform(-2, 2), random.uniform(-2, 2)},
                             at + Vec2{random.uniform(-2, 2), random.uniform(-2, 2)}};
        const auto kind = static_cast<FeatureKind>(i % 8);
        if (strokes) {
            if (!settings.brush) settings.brush.emplace();
            settings.brush->strokes.push_back(stroke_text({static_cast<BrushTool>(i % 3),
                                                           random.uniform(0.004, 0.014),
                                                           i % 3 == 2 ? 0.5 : 1e-4,
                                                           {},
                                                           path},
                                                          0));
        } else {
            FeatureSettings& feature = settings.features.emplace_back(
                FeatureSettings{.kind = kind, .size = random.uniform(0.005, 0.04)});
            kind == FeatureKind::range || kind == FeatureKind::canyon ? void(feature.path = path)
                                                                      : void(feature.at = at);
        }
    }
    const Shape marked(settings);
    const std::vector<Vec3f> points = sphere_points();
    std::vector<float> heights(points.size());
    std::array<double, 2> seconds{};
    with_threads(1, [&] {
        while (state.KeepRunning()) {
            for (const Shape* shape : {&bare, &marked}) {
                const auto start = std::chrono::steady_clock::now();
                shape->ground(points, heights);
                const double taken =
                    std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
                seconds.at(shape == &bare ? 0 : 1) += taken;
                if (shape == &marked) state.SetIterationTime(taken);
            }
        }
    });
    state.counters["ratio"] = seconds[1] / seconds[0];
}

BENCHMARK_CAPTURE(heights_with, features_on_earth, "earth", false)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(heights_with, strokes_on_earth, "earth", true)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(heights_with, features_on_tectonic, "tectonic", false)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(heights_with, strokes_on_tectonic, "tectonic", true)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace nebula::bench
