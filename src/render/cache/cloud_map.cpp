#include "render/cache/cloud_map.h"

#include <algorithm>

#include "bake/mesh/cube_sphere.h"
#include "core/math/hash.h"
#include "planet/paint/clouds.h"

namespace nebula {
namespace {

constexpr std::size_t strip_rows = 32;

}  // namespace

/// Finding where the clouds' edges lie takes time too, so the first worker does it.
struct CloudMap::Source {
    Recipe recipe;
    std::once_flag made;
    std::optional<Clouds> clouds;

    std::vector<std::uint8_t> bake(std::size_t strip) {
        std::call_once(made, [&] {
            clouds.emplace(recipe.clouds, static_cast<std::uint64_t>(recipe.planet_seed),
                           recipe.climate);
        });
        const std::size_t size = recipe.size;
        std::vector<Vec3f> directions;
        directions.reserve(strip_rows * size);
        for (std::size_t row = strip * strip_rows; row < (strip + 1) * strip_rows; ++row) {
            for (std::size_t column = 0; column < size; ++column)
                directions.emplace_back(cube_map_direction(row / size, {column, row % size}, size));
        }
        std::vector<float> opacity(directions.size());
        clouds->opacity_in_rows(directions, size, 2 / static_cast<double>(size), opacity);
        std::vector<std::uint8_t> bytes(opacity.size());
        std::ranges::transform(opacity, bytes.begin(), to_byte);
        return bytes;
    }
};

CloudMap::CloudMap(const Recipe& recipe, std::uint64_t serial)
    : recipe_(recipe),
      serial_(serial),
      source_(std::make_shared<Source>()),
      received_(face_count * recipe.size / strip_rows),
      texels_(face_count * recipe.size * recipe.size) {
    source_->recipe = recipe;
}

void CloudMap::order(double urgency, std::vector<BakeQueue::Order>& orders) {
    for (std::size_t strip = 0; strip < received_.size(); ++strip) {
        if (received_[strip]) continue;
        // Workers hold the map weakly, since only the drawing thread may destroy a texture.
        const auto work = [source = source_, map = weak_from_this(),
                           strip](const Progress&) -> BakeQueue::Delivery {
            return [map, strip, bytes = source->bake(strip)] {
                if (const auto wanted = map.lock()) wanted->receive(strip, bytes);
            };
        };
        orders.push_back({hash(serial_, strip), urgency, work});
    }
}

void CloudMap::receive(std::size_t strip, const std::vector<std::uint8_t>& bytes) {
    if (received_[strip]) return;
    received_[strip] = true;
    std::ranges::copy(bytes, &texels_[strip * bytes.size()]);
    if (std::ranges::count(received_, false) > 0) return;
    texture_.emplace(GL_TEXTURE_CUBE_MAP, GL_R8, glm::ivec3(static_cast<int>(recipe_.size)),
                     gl::Texels{GL_RED, GL_UNSIGNED_BYTE, texels_.data()});
    texture_->make_mipmaps(GL_LINEAR_MIPMAP_NEAREST);
    texels_ = std::vector<std::uint8_t>();
}

}  // namespace nebula
