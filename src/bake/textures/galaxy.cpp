#include "bake/textures/galaxy.h"

#include "core/math/curve.h"
#include "core/math/hash.h"
#include "noise/signed_noise.h"

namespace nebula {

Image bake_galaxy(std::uint64_t seed, std::size_t width) {
    const SignedNoise star_clouds(hash(seed, 1), 4, 6, 0.85);
    const SignedNoise dust(hash(seed, 2), 6, 6, 0.72);
    const SignedNoise gas(hash(seed, 3), 2.2, 2);
    Image image(width,
                static_cast<std::size_t>(static_cast<double>(width) * galaxy_half_height / pi));
    const Vec2f size(image.width, image.height);
    PointBatch points;
    FloatBatch longitudes{};
    for (std::size_t row = 0; row < image.height; ++row) {
        const float up = 1 - 2 * (static_cast<float>(row) + 0.5F) / size.y;
        const float latitude = up * static_cast<float>(galaxy_half_height);
        for (std::size_t first = 0; first < width; first += batch_size) {
            points.count = std::min(batch_size, width - first);
            for (std::size_t i = 0; i < points.count; ++i) {
                longitudes[i] =
                    (static_cast<float>(first + i) / size.x - 0.5F) * static_cast<float>(2 * pi);
                // Squeezed, so that its clouds are drawn out along the band.
                points.set(i, {std::cos(longitudes[i]), std::sin(longitudes[i]), 1.5F * latitude});
            }
            const FloatBatch clumps = star_clouds(points);
            const FloatBatch lanes = dust(points);
            const FloatBatch hues = gas(points);
            for (std::size_t i = 0; i < points.count; ++i) {
                const auto bell = [](float x) { return 1 / ((1 + x * x) * (1 + x * x)); };
                const float core =
                    bell(longitudes[i] / 0.9F) * (1 - ramp(2.0F, 3.0F, std::abs(longitudes[i])));
                const float off = latitude + 0.03F * hues[i];
                const float band =
                    bell(off / (0.13F + 0.09F * core)) * (1 - ramp(0.3F, 1.0F, std::abs(up)));
                const float dark = ramp(-0.15F, 0.75F, lanes[i] + 0.75F * bell(off / 0.06F) - 0.3F);
                const Vec3f rim = glm::mix(Vec3f(0.25F, 0.5F, 1.2F), Vec3f(0.6F, 0.4F, 1.1F),
                                           ramp(-0.1F, 0.7F, hues[i]));
                const Vec3f color =
                    glm::mix(rim, Vec3f(1, 0.86F, 0.7F), band * band * (0.35F + 0.65F * core));
                // Dust takes out more blue than red. A square root stands in for the sRGB curve.
                const Vec3f light =
                    color * (band * (0.4F + 0.3F * core) * std::max(1 + 0.55F * clumps[i], 0.1F)) *
                    (1.0F - dark * Vec3f(0.8F, 0.87F, 0.9F));
                image.set(first + i, row, glm::sqrt(light));
            }
        }
    }
    return image;
}

}  // namespace nebula
