#include "scene/pictures/bitmap_file.h"
#include "support/models.h"

namespace nebula::test {
namespace {

TEST(Chromium, ShowsThePlanetWithAMovingSeaAndAir) {
    const Workspace folder;
    folder.must_run("nebula new ocean --seed 7 -o p.toml");
    exported(folder,
             "p.toml --texture-size 128 --resolution 33 --parts terrain,ocean,atmosphere --shaders "
             "--target web -o m.glb");
    const Outcome browser = folder.run(R"(ln -s "$SOURCE/tests/importers/node_modules" m_shaders
        node "$SOURCE/tests/importers/screenshot.mjs" m_shaders 300 'time=0&distance=4' a.png 'time=0&distance=4&stock' stock.png \
            'time=0&distance=1.2' near.png 'time=2&distance=1.2' later.png)");
    ASSERT_EQ(browser.status, 0) << browser.err;
    EXPECT_EQ(browser.out, "");

    const auto picture = [&](const char* name) {
        return read_bitmap(disk_sources(), folder.path(name), 3);
    };
    const auto changed_share = [](const Bitmap& a, const Bitmap& b) {
        double changed = 0;
        for (std::size_t i = 0; i < a.width * a.height; ++i)
            changed += std::abs(a.at(i % a.width, i / a.width, 2) -
                                b.at(i % a.width, i / a.width, 2)) > 0.005
                           ? 1
                           : 0;
        return changed / static_cast<double>(a.width * a.height);
    };
    const Bitmap shaded = picture("a.png");
    EXPECT_LT(shaded.at(2, 2, 2), 0.1);
    EXPECT_GT(shaded.at(shaded.width / 2, shaded.height / 2, 2), 0.25);
    EXPECT_GT(changed_share(shaded, picture("stock.png")), 0.1);
    EXPECT_GT(changed_share(picture("near.png"), picture("later.png")), 0.02);
}

}  // namespace
}  // namespace nebula::test
