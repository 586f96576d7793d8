#include <cstdlib>

#include "core/files.h"
#include "export/png_file.h"
#include "scene/pictures/bitmap_file.h"
#include "support/pictures.h"

namespace nebula::test {
namespace {

/// These pictures are the renderer's own, so they show a change and not a fault. After a change
/// that is meant, run with NEBULA_UPDATE=1 and look at the new ones.
void expect_as_before(const std::string& name, const Image& image) {
    const std::filesystem::path path = source_path("tests/data/pictures/" + name + ".png");
    if (std::getenv("NEBULA_UPDATE") != nullptr) write_file(path, encode_png(image));
    const Bitmap stored = read_bitmap(disk_sources(), path, 3);
    Image before(stored.width, stored.height);
    std::ranges::transform(stored.values, before.bytes.begin(),
                           [](std::uint16_t value) { return value / 257; });
    // Drivers may filter and round differently, by about a level or two in 255.
    EXPECT_LT(difference(image, before), 1.5) << name;
}

TEST_F(Render, ReferencePicturesAreAsBefore) {
    const PlanetPointer terra =
        open_planet(disk_sources(), source_path("examples/home/terra.toml"));
    expect_as_before("earth", render(stage_planet(terra, {.width = 120, .height = 120})));
    expect_as_before("sunset", render(stage_planet(terra, {.width = 160,
                                                           .height = 90,
                                                           .shot = {.from = direction_at(-126, -36),
                                                                    .phase = 90,
                                                                    .altitude = 0.004,
                                                                    .faces_light = true}})));
    expect_as_before(
        "giant",
        render(staged(open_scene(disk_sources(), source_path("examples/scenes/moon-shadow.toml")),
                      {.width = 160, .height = 90, .focus = 1})));
    expect_as_before(
        "black-hole",
        render(staged(open_scene(disk_sources(), source_path("examples/scenes/black-hole.toml")),
                      {.width = 160, .height = 90, .focus = 0})));
}

}  // namespace
}  // namespace nebula::test
