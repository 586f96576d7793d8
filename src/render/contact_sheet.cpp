#include "render/contact_sheet.h"

#include <algorithm>

#include "render/renderer.h"
#include "render/staging.h"
#include "render/typeface.h"

namespace nebula {

Image contact_sheet(std::size_t count, const std::function<SheetEntry(std::size_t)>& entry,
                    const Progress& progress) {
    constexpr std::size_t picture = 256;
    constexpr std::size_t cell_height = picture + 44;
    const std::size_t columns =
        count <= 6 ? count
                   : std::max<std::size_t>(
                         6, static_cast<std::size_t>(std::sqrt(1.3 * static_cast<double>(count))));
    const Typeface typeface;
    Image sheet(columns * picture, (count + columns - 1) / columns * cell_height);
    for (std::size_t i = 0; i < sheet.width * sheet.height; ++i)
        sheet.set(i % sheet.width, i / sheet.width, color_of(0x010205).rgb);
    for (std::size_t i = 0; i < count; ++i) {
        const auto [planet, caption] = entry(i);
        View view = stage_planet(planet, {.width = picture, .height = picture});
        view.star_field = false;
        view.bodies[0].color.rgb *= 0.55F;  // Or a corona would show the edges of its cell.
        const Image image = render(view, progress.item(i, count));
        const std::size_t left = i % columns * picture;
        const std::size_t top = i / columns * cell_height;
        for (std::size_t row = 0; row < picture; ++row) {
            std::copy_n(&image.bytes[row * picture * 3], picture * 3,
                        &sheet.bytes[((top + row) * sheet.width + left) * 3]);
        }
        const Vec2f under(left + picture / 2, top + picture);
        typeface.draw_centered(sheet, planet->settings().name, under + Vec2f(0, 16), 18,
                               color_of(0xe8ebf2));
        typeface.draw_centered(sheet, caption, under + Vec2f(0, 33), 14, color_of(0x8d96aa));
    }
    return sheet;
}

}  // namespace nebula
