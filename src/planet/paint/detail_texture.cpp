#include "planet/paint/detail_texture.h"

#include <algorithm>
#include <bit>

namespace nebula {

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

Texel DetailTexture::sample(const Vec2f& place, float footprint) const {
    // Signed numbers, since they turn into floats and back in one instruction.
    const auto full = static_cast<int>(size_);
    const auto covered =
        static_cast<int>(std::min(footprint * 1.4F, 1.0F) * static_cast<float>(full));
    const auto level = std::bit_width(static_cast<unsigned>(covered) | 1U) - 1;
    const int size = full >> level;
    const Vec2f at = (glm::fract(place) + 1.0F) * static_cast<float>(size) - 0.5F;
    const auto column = static_cast<int>(at.x);
    const auto row = static_cast<int>(at.y);
    const Vec2f t = at - Vec2f(column, row);
    const Texel* const texels = levels_[static_cast<std::size_t>(level)].data();
    const auto texel = [&](int x, int y) -> const Texel& {
        return texels[(y & (size - 1)) * size + (x & (size - 1))];
    };
    return Texel::nothing()
        .add(texel(column, row), (1 - t.x) * (1 - t.y))
        .add(texel(column + 1, row), t.x * (1 - t.y))
        .add(texel(column, row + 1), (1 - t.x) * t.y)
        .add(texel(column + 1, row + 1), t.x * t.y);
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
