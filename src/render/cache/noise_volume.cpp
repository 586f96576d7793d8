#include "render/cache/noise_volume.h"

#include <array>

#include "core/color.h"
#include "core/math/hash.h"

namespace nebula {

// A sum of plane waves with whole numbers of periods, about 7, across the volume. Its slope is in
// the first three channels and its value in the last, each with a deviation of 1/6 around 1/2.
gl::Texture make_noise_volume() {
    constexpr int size = 64;
    constexpr int wave_count = 48;
    std::vector<glm::vec4> sums(std::size_t{size} * size * size, glm::vec4(0.5F));
    Random random(1, 0);
    for (int made = 0; made < wave_count;) {
        const glm::ivec3 periods =
            glm::ivec3{random.below(21), random.below(21), random.below(21)} - 10;
        const float count = length(Vec3f(periods));
        if (count < 4 || count > 10) continue;
        ++made;
        const double phase = random.uniform(0, 2 * pi);
        const double amplitude = std::sqrt(2.0 / wave_count) / 6 * 7 / count;
        std::array<glm::vec4, size> wave{};
        for (std::size_t i = 0; i < size; ++i) {
            const double angle = phase + 2 * pi * static_cast<double>(i) / size;
            wave[i] =
                glm::dvec4(Vec3(periods) / 4.5 * std::cos(angle), std::sin(angle)) * amplitude;
        }
        for (std::size_t row = 0; row < sums.size() / size; ++row) {
            auto step = static_cast<std::size_t>(periods.y) * row +
                        static_cast<std::size_t>(periods.z) * (row / size);
            for (std::size_t x = 0; x < size; ++x, step += static_cast<std::size_t>(periods.x))
                sums[row * size + x] += wave[step % size];
        }
    }
    gl::Texture texture(GL_TEXTURE_3D, GL_RGBA8, glm::ivec3(size), gl::texels_of(sums));
    texture.repeat();
    return texture;
}

}  // namespace nebula
