#include "staging/contact_sheet.h"

#include <algorithm>

#include "core/math/curve.h"
#include "render/renderer.h"
#include "render/typeface.h"
#include "staging/staging.h"

namespace nebula {

namespace {

void write_centered(Image& sheet, const Lettering& line, std::size_t middle, std::size_t top,
                    const Color& color) {
    for (std::size_t i = 0; i < line.coverage.size(); ++i) {
        const std::size_t x = middle - line.width / 2 + i % line.width;
        const std::size_t y = top + i / line.width;
        if (x < sheet.width && y < sheet.height)
            sheet.set(
                x, y,
                glm::mix(sheet.at(x, y), color.rgb, static_cast<float>(line.coverage[i]) / 255));
    }
}

}  // namespace

Image contact_sheet(std::size_t count, const std::function<SheetEntry(std::size_t)>& entry,
                    int threads, const Progress& progress) {
    constexpr std::size_t picture = 256;
    constexpr std::size_t cell_height = picture + 44;
    const std::size_t columns =
        count <= 6 ? count
                   : std::max<std::size_t>(
                         6, static_cast<std::size_t>(std::sqrt(1.3 * static_cast<double>(count))));
    const Typeface typeface;
    Image sheet(columns * picture, (count + columns - 1) / columns * cell_height);
    Renderer renderer({.memory_budget = std::size_t{64} << 20U, .threads = threads});
    for (std::size_t i = 0; i < count; ++i) {
        const auto [planet, caption] = entry(i);
        View view = stage_planet(planet, {.width = picture, .height = picture});
        view.sky.reset();
        view.fill_light = 0.02F;
        const Image image = renderer.picture(view, progress.item(i, count));
        const std::size_t left = i % columns * picture;
        const std::size_t top = i / columns * cell_height;
        const bool star = view.bodies[0].glow == Glow::star;
        for (std::size_t y = 0; y < picture; ++y) {
            for (std::size_t x = 0; x < picture; ++x) {
                // A corona would show the edges of its cell.
                const float out = length(Vec2f(x, y) * (2.0F / picture) - 1.0F);
                sheet.set(left + x, top + y,
                          image.at(x, y) * (star ? 1 - ramp(0.7F, 1.05F, out) : 1));
            }
        }
        write_centered(sheet, typeface.letter(planet->settings().name, 18), left + picture / 2,
                       top + picture, color_of(0xe8ebf2));
        write_centered(sheet, typeface.letter(caption, 14), left + picture / 2, top + picture + 20,
                       color_of(0x8d96aa));
    }
    return sheet;
}

}  // namespace nebula
