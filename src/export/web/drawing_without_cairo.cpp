// Takes the place of atlas/drawing_image.cpp in a browser. Words are measured, and nothing is
// drawn.
#include <filesystem>

#include <stb/stb_truetype.h>

#include "core/errors.h"
#include "export/atlas/drawing.h"
#include "platform/web/atlas_fonts.h"

namespace nebula {

double Words::width() const {
    stbtt_fontinfo font{};
    stbtt_InitFont(&font, carried_atlas_font(italic), 0);
    const double scale = size * stbtt_ScaleForMappingEmToPixels(&font, 1);
    const std::u32string letters =
        std::filesystem::path(std::u8string(text.begin(), text.end())).u32string();
    double sum = letters.empty() ? 0 : -spacing;
    for (const char32_t letter : letters) {
        int advance = 0;
        stbtt_GetCodepointHMetrics(&font, std::max<int>(static_cast<int>(letter), ' '), &advance,
                                   nullptr);
        sum += advance * scale + spacing;
    }
    return sum;
}

bool can_make_images() {
    return false;
}

Image image_of(const Drawing& /*drawing*/) {
    throw Failure(
        "the atlas's PNG maps are left out in the browser; the desktop editor and the command "
        "line write them");
}

}  // namespace nebula
