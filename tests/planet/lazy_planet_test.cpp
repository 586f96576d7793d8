#include <filesystem>

#include "core/math/hash.h"
#include "editing/project/project.h"
#include "editing/project/project_planets.h"
#include "planet/shape/height_bounds.h"
#include "presets/presets.h"
#include "scene/saving.h"
#include "support/support.h"

namespace nebula::test {
namespace {

PlanetCache::Settings hilly(double strength, std::uint32_t color = 0x808080) {
    return std::make_shared<PlanetSettings>(PlanetSettings{
        .layers = {{.strength = strength}}, .color = {.gradient = {{0, color_of(color)}}}});
}

TEST(LazyPlanets, RunningAndSavingTheExamplesBuildsNone) {
    int planets = 0;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(source_path("examples"))) {
        if (entry.path().extension() != ".toml" || entry.path().stem() == "kit") continue;
        const Project project = Project::open(disk_sources(), entry.path());
        const auto cache = std::make_shared<PlanetCache>();
        ProjectPlanets(disk_sources(), cache).read_checked(project.now());
        if (project.now().is_system()) {
            PlanetReader reader(disk_sources(), {}, cache);
            const Scene scene =
                read_scene(reader, project.now().file(project.now().root()).document);
            std::vector<std::string> notices;
            Simulation simulation = start_simulation(scene, notices);
            simulation.advance_to(simulation.look_ahead(1));
            saved_text(scene, simulation, entry.path());
            for (const LazyPlanetPointer& planet : scene.planets) planets += planet ? 1 : 0;
        }
        EXPECT_EQ(cache->shapes_built(), 0U) << entry.path();
    }
    EXPECT_GT(planets, 20);
}

TEST(LazyPlanets, PresetsNeedNotBeBuiltToBeChecked) {
    for (const std::string& name : preset_names()) {
        if (name == "toy") continue;  // Its peaks are so steep that some seeds need their shape.
        for (std::int64_t seed = 0; seed < 20; ++seed)
            EXPECT_TRUE(has_safe_heights(make_preset(name, seed))) << name << ' ' << seed;
    }
}

TEST(LazyPlanets, MistakesThatOnlyTheHeightsShowAreStillReportedOnOpening) {
    const Workspace folder;
    const auto system = folder.write("s.toml", "[[body]]\nname = 'A'\nmass = 1\nplanet = 'p.toml'");
    const auto opening = [&](const std::string& layer) {
        folder.write("p.toml", "[planet]\n[[layer]]\n" + layer);
        return error_of([&] { open_scene(disk_sources(), system); });
    };
    EXPECT_THAT(opening("strength = -2"), HasSubstr("p.toml:2:1: the ground sinks"));
    EXPECT_THAT(opening("persistence = 100"),
                HasSubstr("p.toml:2:1: the ground reaches past a million"));
    EXPECT_THAT(opening("strenght = 1"), HasSubstr("p.toml:3:1: unknown key"));
    // All five octaves at their lowest would go through the center, but they never are.
    EXPECT_EQ(opening("strength = 1\nground_level = 1"), "no error");
}

TEST(LazyPlanets, BoundsHoldTheHeightsOfRandomPlanets) {
    int bounded = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Random random(19, seed);
        const auto sometimes = [&] { return random.below(3) == 0; };
        const auto curve = [&] {
            return sometimes() ? std::optional(Curve{{0, random.uniform(-1, 1)},
                                                     {0.5, random.uniform(-1, 2)},
                                                     {1, random.uniform(0, 2)}})
                               : std::nullopt;
        };
        PlanetSettings settings{.seed = static_cast<std::int64_t>(seed)};
        for (std::uint64_t i = 0, count = 1 + random.below(2); i < count; ++i) {
            settings.layers.push_back(
                {.name = std::to_string(i),
                 .kind = static_cast<LayerKind>(random.below(4)),
                 .noise = static_cast<NoiseKind>(random.below(2)),
                 .pattern = static_cast<CellPattern>(random.below(3)),
                 .strength = random.uniform(-0.03, 0.03),
                 .octaves = static_cast<std::int64_t>(1 + random.below(2)),
                 .frequency = random.uniform(1, 20),
                 .persistence = random.uniform(-1, 1),
                 .ground_level = random.uniform(0, 1),
                 .clamp = sometimes(),
                 .count = static_cast<std::int64_t>(1 + random.below(60)),
                 .size = random.uniform(0.1, 0.8),
                 .rim = sometimes() ? 0 : random.uniform(0, 2),
                 .floor = random.uniform(0, 0.9),
                 .peak = random.uniform(0, 2),
                 .curve = curve(),
                 .terraces = static_cast<std::int64_t>(random.below(3)),
                 .mask = i > 0 && sometimes() ? std::optional("0") : std::nullopt,
                 .mask_mode = static_cast<MaskMode>(random.below(2))});
        }
        if (sometimes()) settings.terrain = {.relief = random.uniform(0, 2), .curve = curve()};
        if (sometimes()) settings.ocean = {.coverage = random.uniform()};
        if (!has_safe_heights(settings)) continue;
        ++bounded;
        const HeightBounds bounds = height_bounds(settings);
        const Shape shape(settings);
        // Heights are floats.
        EXPECT_GE(shape.lowest(), bounds.low - 1e-6) << seed;
        EXPECT_LE(shape.highest(), bounds.high + 1e-6) << seed;
    }
    EXPECT_GT(bounded, 100);
}

TEST(LazyPlanets, BuildingReportsAndCanBeCanceled) {
    const LazyPlanet lazy(hilly(0.1), std::make_shared<PlanetCache>());
    EXPECT_THROW(lazy.planet(Progress([](double done) { return done < 0.5; })), Canceled);
    EXPECT_FALSE(lazy.is_built());

    std::vector<double> shares;
    const PlanetPointer planet = lazy.planet(Progress([&](double done) {
        shares.push_back(done);
        return true;
    }));
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_DOUBLE_EQ(shares.back(), 1);
    EXPECT_EQ(planet->shape().highest(), Planet(*hilly(0.1)).shape().highest());
    EXPECT_EQ(lazy.planet(Progress([](double /*done*/) { return false; })), planet);
}

TEST(PlanetCache, SharesWhatTheSettingsShareAndForgetsWhatIsLongUnused) {
    PlanetCache cache;
    const PlanetPointer first = cache.planet(hilly(0.1));
    EXPECT_EQ(cache.planet(hilly(0.1)), first);
    const PlanetPointer red = cache.planet(hilly(0.1, 0xff0000));
    EXPECT_EQ(red->shared_shape(), first->shared_shape());
    EXPECT_NE(red->shared_painter(), first->shared_painter());
    EXPECT_EQ(cache.shapes_built(), 1U);

    const std::weak_ptr<const Shape> unused = cache.planet(hilly(0.2))->shared_shape();
    EXPECT_FALSE(unused.expired());
    for (int i = 1; i <= 12; ++i) cache.planet(hilly(0.001 * i));
    EXPECT_TRUE(unused.expired());
    EXPECT_EQ(cache.planet(hilly(0.1)), first);
}

TEST(PlanetCache, TellsApartTwoPicturesOfOneName) {
    const Workspace folder;
    const auto cache = std::make_shared<PlanetCache>();
    const Document planet(folder.path("p.toml"),
                          "[[layer]]\nkind = 'image'\nimage = 'h.pgm'\nstrength = 0.5");
    const auto height_with = [&](const std::string& picture) {
        folder.write("h.pgm", picture);
        return PlanetReader(disk_sources(), {}, cache).read(planet)->planet()->shape().highest();
    };
    EXPECT_EQ(height_with("P2 2 1 255 255 255\n"), 0.5F);
    EXPECT_EQ(height_with("P2 2 1 255 0 0\n"), 0);
}

}  // namespace
}  // namespace nebula::test
