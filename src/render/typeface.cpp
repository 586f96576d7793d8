#include "render/typeface.h"

#include <stb/stb_truetype.h>

#include "core/errors.h"
#include "core/files.h"
#include "core/math/vec.h"
#include "platform/fonts.h"

namespace nebula {

Typeface::Typeface() {
    try {
        const auto carried = carried_label_font();
        font_file_ = carried ? std::string(*carried) : read_file(NEBULA_FONT);
    } catch (const InputError&) {
        throw Failure("labels need the font " NEBULA_FONT "; on Debian, install fonts-dejavu-core");
    }
}

Lettering Typeface::letter(const std::string& text, float size) const {
    constexpr float margin = 2;
    std::u32string characters =
        std::filesystem::path(std::u8string(text.begin(), text.end())).u32string();
    if (characters.size() > 60) characters.replace(59, characters.npos, U"…");
    stbtt_fontinfo font{};
    stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(font_file_.data()), 0);
    const float scale = stbtt_ScaleForPixelHeight(&font, size);
    std::vector<std::pair<int, float>> letters;
    float end = margin;
    for (const char32_t character : characters) {
        letters.emplace_back(std::max<int>(static_cast<int>(character), ' '), end);
        int advance = 0;
        stbtt_GetCodepointHMetrics(&font, letters.back().first, &advance, nullptr);
        end += static_cast<float>(advance) * scale;
    }
    Lettering line{static_cast<std::size_t>(end + margin + 1),
                   static_cast<std::size_t>(size + 2 * margin)};
    line.coverage.resize(line.width * line.height);
    for (const auto& [letter, x] : letters) {
        glm::ivec2 extent(0);
        glm::ivec2 corner(0);
        unsigned char* ink =
            stbtt_GetCodepointBitmapSubpixel(&font, scale, scale, x - std::floor(x), 0, letter,
                                             &extent.x, &extent.y, &corner.x, &corner.y);
        for (int i = 0; i < extent.x * extent.y; ++i) {
            const glm::uvec2 at(glm::ivec2(x, margin + 0.8F * size) + corner +
                                glm::ivec2(i % extent.x, i / extent.x));
            if (at.x >= line.width || at.y >= line.height) continue;
            std::uint8_t& pixel = line.coverage[at.y * line.width + at.x];
            pixel = std::max(pixel, ink[i]);
        }
        stbtt_FreeBitmap(ink, nullptr);
    }
    return line;
}

}  // namespace nebula
