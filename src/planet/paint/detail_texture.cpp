#include "planet/paint/detail_texture.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/math/vectorized.h"

namespace nebula {
namespace {

/// The four texels around a place, and the share of each.
struct TexelSquare {
    // Signed numbers, since they turn into floats and back in one instruction.
    TexelSquare(float right, float up, int size) {
        const float x = (right - std::floor(right) + 1) * static_cast<float>(size) - 0.5F;
        const float y = (up - std::floor(up) + 1) * static_cast<float>(size) - 0.5F;
        const auto column = static_cast<int>(x);
        const auto row = static_cast<int>(y);
        const float s = x - static_cast<float>(column);
        const float t = y - static_cast<float>(row);
        const auto texel = [&](int aside, int above) {
            return ((row + above) & (size - 1)) * size + ((column + aside) & (size - 1));
        };
        texels = {texel(0, 0), texel(1, 0), texel(0, 1), texel(1, 1)};
        shares = {(1 - s) * (1 - t), s * (1 - t), (1 - s) * t, s * t};
    }

    std::array<int, 4> texels;
    std::array<float, 4> shares;
};

}  // namespace

Vec3f resampled(const Bitmap& map, std::size_t column, std::size_t row, std::size_t size) {
    const auto covered = [size](std::size_t texel, std::size_t pixels) {
        const std::size_t first = texel * pixels / size;
        return std::pair(first, std::max((texel + 1) * pixels / size, first + 1));
    };
    const auto [left, right] = covered(column, map.width);
    const auto [top, bottom] = covered(size - 1 - row, map.height);
    Vec3f sum(0);
    for (std::size_t y = top; y < bottom; ++y) {
        for (std::size_t x = left; x < right; ++x)
            sum +=
                Vec3f(map.at(x, y), map.at(x, y, 1 % map.channels), map.at(x, y, 2 % map.channels));
    }
    return sum / static_cast<float>((right - left) * (bottom - top));
}

DetailTexture::DetailTexture(std::size_t size, std::vector<Texel> texels) : size_(size) {
    levels_.push_back(std::move(texels));
    for (; size > 1; size /= 2) {
        std::vector<Texel> smaller(size * size / 4, Texel::nothing());
        for (std::size_t i = 0; i < size * size; ++i)
            smaller[i / size / 2 * (size / 2) + i % size / 2].add(levels_.back()[i], 0.25F);
        levels_.push_back(std::move(smaller));
    }
}

std::size_t DetailTexture::level_for(float footprint) const {
    const auto covered =
        static_cast<unsigned>(std::min(footprint * 1.4F, 1.0F) * static_cast<float>(size_));
    return static_cast<std::size_t>(std::bit_width(covered | 1U)) - 1;
}

Texel DetailTexture::sample(const Vec2f& place, float footprint) const {
    const std::size_t level = level_for(footprint);
    const TexelSquare square(place.x, place.y, static_cast<int>(size_ >> level));
    Texel sum = Texel::nothing();
    for (std::size_t k = 0; k < 4; ++k)
        sum.add(levels_[level][static_cast<std::size_t>(square.texels[k])], square.shares[k]);
    return sum;
}

void DetailTexture::sample(const FloatBatch& right, const FloatBatch& up, const FloatBatch& weights,
                           float footprint, std::span<Texel> found) const {
    const std::size_t level = level_for(footprint);
    vectorized([&, size = static_cast<int>(size_ >> level), texels = levels_[level].data(), found] {
        // All places are known before any is read, so that the reads wait for memory together.
        std::array<std::array<int, batch_size>, 4> places;
        std::array<FloatBatch, 4> shares;
        for (std::size_t i = 0; i < found.size(); ++i) {
            const TexelSquare square(right[i], up[i], size);
            for (std::size_t k = 0; k < 4; ++k) {
                places[k][i] = square.texels[k];
                shares[k][i] = square.shares[k] * weights[i];
            }
        }
        using Parts [[gnu::vector_size(sizeof(Texel))]] = float;
        for (std::size_t i = 0; i < found.size(); ++i) {
            Parts sum{};
            for (std::size_t k = 0; k < 4; ++k) {
                Parts parts;
                std::memcpy(&parts, texels + places[k][i], sizeof(Texel));
                sum += parts * shares[k][i];
            }
            std::memcpy(static_cast<void*>(&found[i]), &sum, sizeof(Texel));
        }
    });
}

std::shared_ptr<const DetailTexture> texture_for(const MaterialSettings& material) {
    auto base =
        material.texture == TextureKind::none ? nullptr : built_in_texture(material.texture);
    std::size_t largest = 0;
    for (const auto& map : material.loaded_maps)
        largest = std::max(largest, map ? std::max(map->width, map->height) : 0);

    const std::size_t size = std::bit_ceil(std::clamp<std::size_t>(largest, base ? 256 : 1, 1024));
    const auto& [color, normal, roughness, occlusion] = material.loaded_maps;
    std::vector<Texel> texels(size * size);
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const std::size_t column = i % size;
        const std::size_t row = i / size;
        Texel& texel = texels[i];
        if (base) texel = base->sample((Vec2f(column, row) + 0.5F) / static_cast<float>(size));
        if (color) texel.color = resampled(*color, column, row, size);
        if (normal) texel.tilt = Vec2f(resampled(*normal, column, row, size)) * 2.0F - 1.0F;
        if (roughness) texel.roughness = resampled(*roughness, column, row, size).g;
        if (occlusion) texel.occlusion = resampled(*occlusion, column, row, size).r;
    }
    return std::make_shared<DetailTexture>(size, std::move(texels));
}

}  // namespace nebula
