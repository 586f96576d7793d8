#include <latch>

#include "bake/bake_queue.h"
#include "bake/textures/planet_textures.h"
#include "core/work/abandonable.h"
#include "core/work/long_loops.h"
#include "export/maps/maps.h"
#include "export/model/model_export.h"
#include "export/png_file.h"
#include "support/support.h"

namespace nebula::test {
namespace {

/// On one thread, where every piece of the work reports.
std::size_t count_reports(const std::function<void(const Progress&)>& work) {
    std::size_t reports = 0;
    with_threads(1, [&] { work(Progress([&](double /*done*/) { return ++reports > 0; })); });
    return reports;
}

TEST(Canceling, AParallelLoopReportsOnlyOnItsOwnThreadAndStopsEarly) {
    const std::thread::id own = std::this_thread::get_id();
    std::atomic<bool> refused = false;
    std::atomic<std::size_t> after_that = 0;
    const Progress progress([&](double /*done*/) {
        EXPECT_EQ(std::this_thread::get_id(), own);
        refused = true;
        return false;
    });
    EXPECT_THROW(parallel_for(1'000'000'000, 1, progress,
                              [&](std::size_t /*begin*/, std::size_t /*end*/) {
                                  after_that += refused ? 1 : 0;
                              }),
                 Canceled);
    EXPECT_LT(after_that, 500'000'000U);
}

TEST(Canceling, WorkThatCannotStopIsLeftBehindAndThenToldSo) {
    struct Gates {
        std::latch go_on{1};
        std::promise<void> told;
    };
    const auto gates = std::make_shared<Gates>();
    const auto work = [gates](const Progress& own) {
        gates->go_on.wait();
        EXPECT_THROW(own.report(0), Canceled);
        gates->told.set_value();
    };
    EXPECT_THROW(run_abandonable(Progress([](double /*done*/) { return false; }), work), Canceled);
    gates->go_on.count_down();
    gates->told.get_future().wait();
    EXPECT_EQ(run_abandonable({}, [](const Progress& /*own*/) { return 7; }), 7);
}

TEST(Canceling, TheRenderersBakingEndsWithIt) {
    std::latch started(1);
    BakeQueue workshop(1);
    workshop.set_orders({{1, 1, [&](const Progress& progress) -> BakeQueue::Delivery {
                              started.count_down();
                              while (true) progress.report(0);
                          }}});
    started.wait();  // The test would never end if the destructor did not cancel that.
}

TEST(Canceling, LargeTexturesReportAsTheyAreBakedAndEncoded) {
    const SurfaceMesh ball = sphere_mesh(3);
    EXPECT_GE(count_reports([&](const Progress& progress) {
                  bake_textures(*planet_of(""), ball, mesh_tangents(ball), 256, progress);
              }),
              6U * 256 / 32);
    EXPECT_GE(
        count_reports([](const Progress& progress) { encode_png(Image(4096, 2048), progress); }),
        8U);
}

TEST(Canceling, AnExportStopsAtAnyReportAndLeavesNothing) {
    const Workspace folder;
    const PlanetPointer planet = planet_of(
        "layer = [{ octaves = 2 }]\nocean = {}\nclouds = {}\n"
        "population.group = [{ kind = 'forest', count = 5 }]");
    for (const ModelFormat format : {ModelFormat::glb, ModelFormat::fbx, ModelFormat::obj}) {
        const ExportOptions options{
            .format = format,
            .triangles = 3000,
            .texture_size = 16,
            .style = format == ModelFormat::obj ? MeshStyle::flat : MeshStyle::textured};
        for (const double last : {0.03, 0.07, 0.3, 0.72, 0.85, 0.97}) {
            bool refused = false;
            const Progress progress([&](double done) {
                EXPECT_FALSE(refused) << "it went on";
                refused = done >= last;
                return !refused;
            });
            EXPECT_THROW(export_planet(*planet, options, folder.path("m"), progress), Canceled);
            EXPECT_THAT(folder.files(), testing::IsEmpty());
        }
    }
}

TEST(Canceling, FloatHeightsAreSampledOnceLikeAnyOtherMap) {
    const Workspace folder;
    const PlanetPointer planet = planet_of("[[layer]]");
    const auto bands = [&](MapKind kind, MapEncoding encoding) {
        return count_reports([&](const Progress& progress) {
            OutputSet files({});
            write_maps(*planet, {.maps = {kind}, .width = 256, .height_encoding = encoding},
                       folder.path(""), files, progress);
        });
    };
    const std::size_t once = bands(MapKind::relief, MapEncoding::png16);
    EXPECT_EQ(bands(MapKind::height, MapEncoding::r32), once);
    EXPECT_EQ(bands(MapKind::height, MapEncoding::exr), once);
    EXPECT_EQ(bands(MapKind::height, MapEncoding::png16), 2 * once);
}

}  // namespace
}  // namespace nebula::test
