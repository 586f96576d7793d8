#include "planet/geography/water/image_streams.h"

#include <algorithm>
#include <queue>
#include <ranges>

#include "core/math/places.h"

namespace nebula {
namespace {

/// A larger image is reduced to about this, keeping the lowest of its pixels.
constexpr std::size_t widest_searched = 2048;

struct PixelLand {
    explicit PixelLand(const GeographySettings& settings) {
        const Bitmap& image = *settings.loaded_image;
        const std::size_t block = (image.width + widest_searched - 1) / widest_searched;
        width = image.width / block;
        height = std::max<std::size_t>(image.height / block, 1);
        const auto [low, high] = settings.image_range();
        heights.assign(width * height, HUGE_VALF);
        for (std::size_t y = 0; y < image.height; ++y) {
            float* const row = &heights[y * height / image.height * width];
            for (std::size_t x = 0; x < image.width; ++x) {
                float& lowest = row[x * width / image.width];
                lowest = std::min(lowest, static_cast<float>(low + (high - low) * image.at(x, y)));
            }
        }
    }

    Vec3f direction(std::size_t pixel) const {
        const Vec2 share =
            (Vec2(glm::uvec2(pixel % width, pixel / width)) + 0.5) / Vec2(width, height);
        return direction_at(360 * share.x - 180, 90 - 180 * share.y);
    }

    template <class Visit>
    void for_neighbors(std::size_t pixel, const Visit& visit) const {
        const std::size_t x = pixel % width;
        const std::size_t y = pixel / width;
        for (std::size_t row = std::max<std::size_t>(y, 1) - 1; row < std::min(y + 2, height);
             ++row) {
            for (const std::size_t column :
                 {x == 0 ? width - 1 : x - 1, x, x + 1 == width ? 0 : x + 1})
                visit(row * width + column);
        }
    }

    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<float> heights;
};

}  // namespace

ImageStreams::ImageStreams(const GeographySettings& settings) {
    const PixelLand land(settings);
    constexpr std::uint32_t unseen = UINT32_MAX;
    std::vector<std::uint32_t> receivers(land.heights.size(), unseen);
    using Entry = std::pair<float, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
    const auto reach_from = [&](std::uint32_t pixel) {
        land.for_neighbors(pixel, [&](std::size_t next) {
            if (land.heights[next] <= 0 || receivers[next] != unseen) return;
            receivers[next] = pixel;
            frontier.emplace(land.heights[next], next);
        });
    };
    for (std::uint32_t pixel = 0; pixel < receivers.size(); ++pixel) {
        if (land.heights[pixel] <= 0) reach_from(pixel);
    }
    // As in Drainage.
    std::vector<std::uint32_t> order;
    while (!frontier.empty()) {
        order.push_back(frontier.top().second);
        frontier.pop();
        reach_from(order.back());
    }

    const std::size_t least_pixels = receivers.size() / 30000;
    const std::size_t steps = 3 * widest_searched / 2 / land.width + 1;
    std::vector<std::uint32_t> drained(receivers.size(), 1);
    for (const std::uint32_t pixel : std::views::reverse(order)) {
        const std::uint32_t next = receivers[pixel];
        drained[next] += drained[pixel];
        if (drained[pixel] <= least_pixels || land.heights[next] <= 0) continue;
        const Vec3f from = land.direction(pixel);
        const Vec3f to = land.direction(next);
        for (std::size_t step = 0; step < steps; ++step) {
            const float share = static_cast<float>(step) / static_cast<float>(steps);
            directions.push_back(normalize(glm::mix(from, to, share)));
            heights.push_back(std::lerp(land.heights[pixel], land.heights[next], share));
        }
    }
}

}  // namespace nebula
