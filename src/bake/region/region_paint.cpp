#include "bake/region/region_paint.h"

#include <utility>

#include "core/work/long_loops.h"

namespace nebula {

RegionPaint::RegionPaint(const Planet& planet, const RegionFrame& frame, const HeightGrid& surface,
                         const ClosePaint& paint, std::size_t size, const Progress& progress,
                         double part)
    : color(size, size), weights(size * size), frozen(size * size) {
    if (planet.glows()) glow.emplace(size, size);
    const auto pixels = static_cast<double>(size);
    const SurfaceGrid::Layout layout{
        .projection =
            [&](double column, double row) {
                const Vec2 share = ((Vec2(column, row) + 0.5) / pixels - 0.5) * part + 0.5;
                return frame.direction({frame.place_at(share), surface.at(share)});
            },
        .width = size,
        .height = size,
        .footprint = static_cast<float>(part * frame.extent / (pixels * frame.origin)),
        .drained = true};
    // For each row and layer: its colors times their weights, and then the weights.
    std::vector<std::array<glm::dvec4, layer_count>> sums(size);
    parallel_for(size, 32, progress, [&](std::size_t begin, std::size_t end) {
        const SurfaceGrid grid(planet, layout, begin, end);
        for (std::size_t y = begin; y < end; ++y) {
            const std::vector<CloseLook> looks = paint.row(grid, y, size, 0);
            for (std::size_t x = 0; x < size; ++x) {
                const CloseLook& look = looks[x];
                color.set(x, y, look.color.rgb);
                if (glow) glow->set(x, y, look.glow.rgb);
                frozen[y * size + x] = look.ice > 0.5F ? 1 : 0;
                for (std::size_t layer = 0; layer < layer_count; ++layer) {
                    const std::uint8_t weight = weights[y * size + x][layer] =
                        to_byte(look.layers[layer]);
                    sums[y][layer] +=
                        glm::dvec4(look.color.rgb, 1) * (weight * (1.0001 - look.water));
                }
            }
        }
    });
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        glm::dvec4 sum(0);
        for (const auto& row : sums) sum += row[layer];
        if (sum.w > 0) layer_colors[layer] = Color{Vec3(sum) / sum.w};
    }
}

std::size_t RegionPaint::pixel_at(const Vec2& share) const {
    const auto size = static_cast<double>(color.width);
    const glm::uvec2 pixel(glm::clamp(share * size, 0.0, size - 1));
    return pixel.y * color.width + pixel.x;
}

RegionPaint::Weights RegionPaint::weights_at(const Vec2& share) const {
    Weights found{};
    int left = 255;
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        found[layer] = to_byte(between_neighbors(
            color.width, share * static_cast<double>(color.width) - 0.5,
            [&](std::size_t i) { return static_cast<float>(weights[i][layer]) / 255; }));
        left -= found[layer];
    }
    std::uint8_t& largest = *std::ranges::max_element(found);
    largest = static_cast<std::uint8_t>(largest + left);
    return found;
}

GroundLayer RegionPaint::layer_at(const Vec2& share) const {
    const Weights& here = weights[pixel_at(share)];
    return static_cast<GroundLayer>(std::ranges::max_element(here) - here.begin());
}

void RegionPaint::freeze(RegionGround& ground) const {
    for (std::size_t i = 0; i < ground.floor.heights.size(); ++i) {
        if (ground.is_wet(i) && frozen[pixel_at(ground.floor.share_of(i))] != 0)
            ground.floor.heights[i] = std::exchange(ground.water.heights[i], HeightGrid::nothing);
    }
}

}  // namespace nebula
