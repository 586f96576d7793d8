#include "bake/textures/noise_waves.h"

#include <array>

#include "core/math/hash.h"

namespace nebula {

NoiseWaves::NoiseWaves() : texels(std::size_t{size} * size * size, glm::vec4(0.5F)) {
    constexpr int wave_count = 48;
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
        for (std::size_t row = 0; row < texels.size() / size; ++row) {
            auto step = static_cast<std::size_t>(periods.y) * row +
                        static_cast<std::size_t>(periods.z) * (row / size);
            for (std::size_t x = 0; x < size; ++x, step += static_cast<std::size_t>(periods.x))
                texels[row * size + x] += wave[step % size];
        }
    }
}

glm::vec4 NoiseWaves::operator()(const Vec3& place) const {
    // The offset is whole periods, and lets truncation round down.
    const Vec3 at = place * (size / 7.0) + (0x1p36 - 0.5);
    const glm::vec<3, std::int64_t> cell(at);
    const Vec3f within(at - Vec3(cell));
    const auto row = [&](std::int64_t y, std::int64_t z) {
        const glm::vec4* first =
            &texels[static_cast<std::size_t>((z & (size - 1)) * size + (y & (size - 1))) * size];
        return glm::mix(first[cell.x & (size - 1)], first[(cell.x + 1) & (size - 1)], within.x);
    };
    const auto sheet = [&](std::int64_t z) {
        return glm::mix(row(cell.y, z), row(cell.y + 1, z), within.y);
    };
    return glm::mix(sheet(cell.z), sheet(cell.z + 1), within.z) * 6.0F - 3.0F;
}

}  // namespace nebula
