#include "noise/classic.h"

#include <algorithm>
#include <array>

namespace nebula {
namespace {

/// Ken Perlin's standard permutation.
constexpr std::array<std::uint8_t, 256> permutation{
    151, 160, 137, 91,  90,  15,  131, 13,  201, 95,  96,  53,  194, 233, 7,   225, 140, 36,  103,
    30,  69,  142, 8,   99,  37,  240, 21,  10,  23,  190, 6,   148, 247, 120, 234, 75,  0,   26,
    197, 62,  94,  252, 219, 203, 117, 35,  11,  32,  57,  177, 33,  88,  237, 149, 56,  87,  174,
    20,  125, 136, 171, 168, 68,  175, 74,  165, 71,  134, 139, 48,  27,  166, 77,  146, 158, 231,
    83,  111, 229, 122, 60,  211, 133, 230, 220, 105, 92,  41,  55,  46,  245, 40,  244, 102, 143,
    54,  65,  25,  63,  161, 1,   216, 80,  73,  209, 76,  132, 187, 208, 89,  18,  169, 200, 196,
    135, 130, 116, 188, 159, 86,  164, 100, 109, 198, 173, 186, 3,   64,  52,  217, 226, 250, 124,
    123, 5,   202, 38,  147, 118, 126, 255, 82,  85,  212, 207, 206, 59,  227, 47,  16,  58,  17,
    182, 189, 28,  42,  223, 183, 170, 213, 119, 248, 152, 2,   44,  154, 163, 70,  221, 153, 101,
    155, 167, 43,  172, 9,   129, 22,  39,  253, 19,  98,  108, 110, 79,  113, 224, 232, 178, 185,
    112, 104, 218, 246, 97,  228, 251, 34,  242, 193, 238, 210, 144, 12,  191, 179, 162, 241, 81,
    51,  145, 235, 249, 14,  239, 107, 49,  192, 214, 31,  181, 199, 106, 157, 184, 84,  204, 176,
    115, 121, 50,  45,  127, 4,   150, 254, 138, 236, 205, 93,  222, 114, 67,  29,  24,  72,  243,
    141, 128, 195, 78,  66,  215, 61,  156, 180};

/// Toward a cube's edges: four in the xy plane, four in xz, four in yz.
double slope_along(unsigned gradient, const Vec3& offset) {
    const double first = gradient < 8 ? offset.x : offset.y;
    const double second = gradient < 4 ? offset.y : offset.z;
    return ((gradient & 1U) != 0 ? -first : first) + ((gradient & 2U) != 0 ? -second : second);
}

/// Not quite the floor: a negative whole number lands one lower.
double cell_of(double x) {
    return x < 0 ? std::trunc(x) - 1 : std::trunc(x);
}

}  // namespace

float classic_noise(const Vec3f& point, std::uint8_t seed) {
    const Vec3 p(point);
    if (!(length_squared(p) < 1e30)) return 0;
    const double skew = (p.x + p.y + p.z) * (1.0 / 3);
    const Vec3 cell(cell_of(p.x + skew), cell_of(p.y + skew), cell_of(p.z + skew));
    const Vec3 within = p - (cell - (cell.x + cell.y + cell.z) * (1.0 / 6));
    // Each axis is stepped along in turn, the one with the largest offset first.
    const glm::ivec3 turn(int{within.y > within.x} + int{within.z > within.x},
                          int{within.x >= within.y} + int{within.z > within.y},
                          int{within.x >= within.z} + int{within.y >= within.z});
    const auto shuffled = [seed](double index, unsigned more) -> unsigned {
        return permutation[(static_cast<std::uint64_t>(static_cast<std::int64_t>(index)) + more) &
                           255U] ^
               seed;
    };
    double sum = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const Vec3 step(turn.x < corner, turn.y < corner, turn.z < corner);
        const Vec3 offset = within - step + corner * (1.0 / 6);
        const double falloff = 0.6 - length_squared(offset);
        if (falloff <= 0) continue;
        const Vec3 at = cell + step;
        sum += falloff * falloff * falloff * falloff *
               slope_along(shuffled(at.x, shuffled(at.y, shuffled(at.z, 0))) % 12, offset);
    }
    return static_cast<float>(sum) * 32;
}

std::uint8_t fold_seed(std::uint64_t seed) {
    for (const unsigned shift : {32U, 16U, 8U}) seed ^= seed >> shift;
    return static_cast<std::uint8_t>(seed);
}

void classic_octaves(const Spectrum& spectrum, std::optional<float> ridge_weight,
                     const PointBatch& points, FloatBatch& sums) {
    const Vec3f offset(spectrum.offset.x, spectrum.offset.z, spectrum.offset.y);
    const std::uint8_t seed = fold_seed(spectrum.seed);
    sums.fill(0);
    for (std::size_t i = 0; i < points.count; ++i) {
        const Vec3f direction(points.x[i], points.z[i], points.y[i]);
        auto frequency = static_cast<float>(spectrum.frequency);
        float amplitude = 1;
        float weight = 1;
        for (int octave = 0; octave < spectrum.octaves; ++octave) {
            const float noise = classic_noise(direction * frequency + offset, seed);
            const float ridge = 1 - std::abs(noise);
            const float value = ridge_weight ? ridge * ridge * weight : (noise + 1) * 0.5F;
            weight = std::clamp(value * ridge_weight.value_or(0), 0.0F, 1.0F);
            sums[i] += value * amplitude;
            frequency *= static_cast<float>(spectrum.lacunarity);
            amplitude *= static_cast<float>(spectrum.persistence);
        }
    }
}

}  // namespace nebula
