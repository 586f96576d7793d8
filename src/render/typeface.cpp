#include "render/typeface.h"

#include <stb/stb_truetype.h>

#include "core/errors.h"
#include "core/files.h"
#include "core/text.h"

namespace nebula {

Typeface::Typeface() {
    try {
        font_file_ = read_file(NEBULA_FONT);
    } catch (const InputError&) {
        throw Failure("labels need the font " NEBULA_FONT "; on Debian, install fonts-dejavu-core");
    }
}

void Typeface::draw_centered(Image& image, std::string_view text, const Vec2f& baseline, float size,
                             const Color& color) const {
    stbtt_fontinfo font{};
    stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(font_file_.data()), 0);
    const float scale = stbtt_ScaleForPixelHeight(&font, size);
    std::vector<std::pair<int, float>> letters;
    float width = 0;
    for (const char byte : text) {
        if (!starts_character(byte)) continue;
        const auto code = static_cast<unsigned char>(byte);
        letters.emplace_back(code < 0x80 ? code : '?', width);
        int advance = 0;
        stbtt_GetCodepointHMetrics(&font, letters.back().first, &advance, nullptr);
        width += static_cast<float>(advance) * scale;
    }
    for (const auto& [letter, along] : letters) {
        const float x = baseline.x - width / 2 + along;
        glm::ivec2 extent(0);
        glm::ivec2 corner(0);
        unsigned char* ink =
            stbtt_GetCodepointBitmapSubpixel(&font, scale, scale, x - std::floor(x), 0, letter,
                                             &extent.x, &extent.y, &corner.x, &corner.y);
        for (int i = 0; i < extent.x * extent.y; ++i) {
            const glm::uvec2 at(glm::ivec2(std::floor(x), baseline.y) + corner +
                                glm::ivec2(i % extent.x, i / extent.x));
            if (at.x < image.width && at.y < image.height) {
                image.set(
                    at.x, at.y,
                    glm::mix(image.at(at.x, at.y), color.rgb, static_cast<float>(ink[i]) / 255));
            }
        }
        stbtt_FreeBitmap(ink, nullptr);
    }
}

}  // namespace nebula
