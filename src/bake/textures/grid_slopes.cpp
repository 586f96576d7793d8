#include "bake/textures/grid_slopes.h"

#include "core/math/vectorized.h"
#include "planet/geography/detail/lanes.h"

namespace nebula {
namespace {

/// Of 13 degrees. Steeper ground has creases between the pixels, and its paint follows the slope
/// closely, so it is sampled after all.
constexpr float gentle_cosine = 0.9744F;

/// A batch of pixels, and how a step to the next column or row moves each on the sphere.
struct PixelFrames {
    PixelFrames(const GroundPixels& pixels, std::size_t first, std::size_t count) {
        const Vec3f* const directions = pixels.directions.data();
        ups.assign({directions + first, count});
        const auto width = static_cast<int>(pixels.width);
        const auto column = static_cast<int>(first % pixels.width);
        const auto row = static_cast<int>(first / pixels.width);
        const float rows_per_pixel = 1 / static_cast<float>(width);
        for (std::size_t i = 0; i < count; ++i) {
            const int on = column + static_cast<int>(i);
            const auto rows_on = static_cast<int>((static_cast<float>(on) + 0.5F) * rows_per_pixel);
            columns[i] = static_cast<float>(on - rows_on * width);
            rows[i] = static_cast<float>(row + rows_on);
        }
        for (std::size_t i = 0, at = first; i < count; ++i, ++at)
            across.set(i, (directions[at + 1] - directions[at - 1]) * 0.5F);
        for (std::size_t i = 0, at = first; i < count; ++i, ++at)
            down.set(i, (directions[at + pixels.width] - directions[at - pixels.width]) * 0.5F);
    }

    PointBatch ups;
    PointBatch across;
    PointBatch down;
    FloatBatch columns;
    FloatBatch rows;
};

/// The heights at some distance from each pixel, in level directions. Those that lie beyond the
/// rows are not numbers.
FloatBatch heights_beside(const GroundPixels& pixels, const PixelFrames& frames,
                          const PointBatch& ways, float distance) {
    const auto width = static_cast<int>(pixels.width);
    const auto last_column = static_cast<float>(width - 1);
    const std::size_t row_count = pixels.heights.size() / pixels.width;
    const auto last_row = static_cast<float>(row_count - 1);
    const std::size_t count = frames.ups.count;
    std::array<int, batch_size> corners;
    FloatBatch rightward;
    FloatBatch downward;
    FloatBatch heights;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3f square = cross(frames.ups[i], ways[i]);
        const float scale = distance / dot(cross(frames.across[i], frames.down[i]), frames.ups[i]);
        rightward[i] = frames.columns[i] + dot(square, frames.down[i]) * scale;
        downward[i] = frames.rows[i] - dot(square, frames.across[i]) * scale;
    }
    for (std::size_t i = 0; i < count; ++i) {
        const float x = rightward[i];
        const float y = downward[i];
        // The outer columns have no neighbor on one side, and so no frame.
        const float own = frames.columns[i];
        // In this order it is no number where x and y are none, as on a pole.
        const float room = not_above(own * (last_column - own),
                                     not_above(x * (last_column - x), y * (last_row - y)));
        rightward[i] = room > 0 ? x : 0;
        downward[i] = room > 0 ? y : 0;
        heights[i] = room > 0 ? 0 : NAN;
    }
    for (std::size_t i = 0; i < count; ++i) {
        const auto column = static_cast<int>(rightward[i]);
        const auto row = static_cast<int>(downward[i]);
        corners[i] = row * width + column;
        rightward[i] -= static_cast<float>(column);
        downward[i] -= static_cast<float>(row);
    }
    std::array<Vec2f, batch_size> uppers;
    std::array<Vec2f, batch_size> lowers;
    for (std::size_t i = 0; i < count; ++i) {
        const float* const corner = pixels.heights.data() + corners[i];
        uppers[i] = {corner[0], corner[1]};
        lowers[i] = {corner[width], corner[width + 1]};
    }
    for (std::size_t i = 0; i < count; ++i) {
        const float upper = uppers[i].x + (uppers[i].y - uppers[i].x) * rightward[i];
        const float lower = lowers[i].x + (lowers[i].y - lowers[i].x) * rightward[i];
        heights[i] += upper + (lower - upper) * downward[i];
    }
    return heights;
}

/// Returns the cosines of the slopes.
FloatBatch estimate_normals(const GroundPixels& pixels, std::size_t first, float baseline,
                            std::span<Vec3f> found) {
    const std::size_t count = found.size();
    const PixelFrames frames(pixels, first, count);
    const PointBatch& ups = frames.ups;
    PointBatch easts;
    PointBatch norths;
    for (std::size_t i = 0; i < count; ++i) {
        easts.set(i, normalize(Vec3f(-ups.y[i], ups.x[i], 0)));
        norths.set(i, cross(ups[i], easts[i]));
    }
    const FloatBatch eastward = heights_beside(pixels, frames, easts, baseline);
    const FloatBatch northward = heights_beside(pixels, frames, norths, baseline);
    const float* const middles = &pixels.heights[first];
    FloatBatch cosines;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3f uphill =
            easts[i] * (eastward[i] - middles[i]) + norths[i] * (northward[i] - middles[i]);
        const Vec3f normal = normalize(ups[i] * (baseline * (1 + middles[i])) - uphill);
        found[i] = normal;
        cosines[i] = dot(normal, ups[i]);
    }
    return cosines;
}

}  // namespace

std::vector<Vec3f> normals_between_pixels(const Shape& shape, const GroundPixels& pixels,
                                          std::size_t first, std::span<const float> spreads) {
    std::vector<Vec3f> normals(spreads.size());
    const auto has_land = [&, sea = shape.sea_level().value_or(-HUGE_VALF)](std::size_t i) {
        return pixels.heights[first + i] + spreads[i] > sea;
    };
    std::vector<std::size_t> missed;
    for (std::size_t begin = 0, end = 0; begin < normals.size(); begin = end) {
        while (begin < normals.size() && !has_land(begin)) ++begin;
        end = std::min(begin + batch_size, normals.size());
        std::size_t count = end - begin;
        while (count > 0 && !has_land(begin + count - 1)) --count;
        if (count == 0) continue;
        const FloatBatch cosines = vectorized([&] {
            return estimate_normals(pixels, first + begin, shape.slope_baseline(),
                                    std::span(normals).subspan(begin, count));
        });
        for (std::size_t i = begin; i < begin + count; ++i) {
            if (!(cosines[i - begin] > gentle_cosine) && has_land(i)) missed.push_back(i);
        }
    }
    std::vector<Vec3f> directions(missed.size());
    std::vector<float> heights(missed.size());
    for (std::size_t k = 0; k < missed.size(); ++k) {
        directions[k] = pixels.directions[first + missed[k]];
        heights[k] = pixels.heights[first + missed[k]];
    }
    std::vector<Vec3f> sampled(missed.size());
    shape.normals(directions, heights, sampled);
    for (std::size_t k = 0; k < missed.size(); ++k) normals[missed[k]] = sampled[k];
    return normals;
}

}  // namespace nebula
