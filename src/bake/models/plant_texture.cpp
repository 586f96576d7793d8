#include "bake/models/plant_texture.h"

#include <algorithm>

#include <glm/matrix.hpp>

namespace nebula {
namespace {

constexpr std::size_t plant_width = 1024;
constexpr std::size_t plant_height = sprig_size;

// Where each strip starts. Margins keep them apart in the mipmaps.
constexpr std::size_t bark_start = 272;
constexpr std::size_t bark_width = 64;
constexpr std::size_t leaf_start = 352;
constexpr std::size_t stem_start = 376;
constexpr std::size_t pictures_start = 400;
constexpr std::size_t picture_width = 208;
constexpr float picture_margin = 6;

/// Standard materials let no light through a leaf, so a dense crown has to be brighter.
float leaf_gain(Sprig leaves) {
    return leaves == Sprig::solid || leaves == Sprig::blossom ? 1.15F : 1.35F;
}

/// Calls visit(x, y, the corners' weights) for each pixel whose center a triangle covers.
template <class Visit>
void cover_pixels(const std::array<Vec2f, 3>& corners, const Vec2f& size, const Visit& visit) {
    const glm::mat2 edges(corners[1] - corners[0], corners[2] - corners[0]);
    if (std::abs(determinant(edges)) < 1e-6F) return;
    const glm::mat2 to_weights = inverse(edges);
    const glm::uvec2 low(glm::max(glm::min(corners[0], glm::min(corners[1], corners[2])), 0.0F));
    const glm::uvec2 high(
        glm::min(glm::max(corners[0], glm::max(corners[1], corners[2])), size - 1.0F));
    for (std::size_t y = low.y; y <= high.y; ++y) {
        for (std::size_t x = low.x; x <= high.x; ++x) {
            const Vec2f w = to_weights * (Vec2f(x, y) + 0.5F - corners[0]);
            if (w.x >= 0 && w.y >= 0 && w.x + w.y <= 1) visit(x, y, Vec3f(1 - w.x - w.y, w));
        }
    }
}

}  // namespace

Vec2f PlantTexture::coordinates(const LifelikeVertex& vertex) {
    const auto sprig = static_cast<Sprig>(vertex.sprig);
    if (sprig == Sprig::solid)
        return {((vertex.tinted > 0.5F ? float{leaf_start} : float{stem_start}) + 12) / plant_width,
                0.5F};
    const float column =
        sprig == Sprig::bark ? bark_start + vertex.uv.x * bark_width : vertex.uv.x * sprig_size;
    return {column / plant_width, 1 - vertex.uv.y};
}

Vec2f PlantTexture::picture_coordinates(std::size_t shape, const Vec2f& corner) {
    const Vec2f inner = Vec2f(picture_width, plant_height) - 2 * picture_margin;
    return (Vec2f(pictures_start + shape * picture_width, 0) + picture_margin +
            inner * Vec2f(corner.x, 1 - corner.y)) /
           Vec2f(plant_width, plant_height);
}

float PlantTexture::brightness(const LifelikeVertex& vertex) {
    // Engines cast shadows of their own, so only a part of the shade within a crown is painted.
    return std::min(vertex.shade * vertex.shade * (0.68F + 0.22F * vertex.openness), 1.0F);
}

PlantTexture::PlantTexture(const std::array<LifelikeMesh, lifelike_shapes>& shapes,
                           const Color& color)
    : image_(plant_width, plant_height) {
    image_.alpha.resize(plant_width * plant_height);
    paint_strips(shapes.front(), color);
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) photograph(shapes[shape], shape);
}

void PlantTexture::paint_strips(const LifelikeMesh& plant, const Color& color) {
    static const std::vector<glm::u8vec4> sprigs = paint_sprigs();
    const auto leaves =
        static_cast<Sprig>(std::ranges::max(plant.vertices, {}, &LifelikeVertex::sprig).sprig);
    for (std::size_t y = 0; y < plant_height; ++y) {
        const auto texel = [&](Sprig sprig, std::size_t column) {
            return glm::vec4(sprigs[(static_cast<std::size_t>(sprig) * sprig_size + plant_height -
                                     1 - y) *
                                        sprig_size +
                                    column % sprig_size]) /
                   255.0F;
        };
        for (std::size_t x = 0; x < plant_width; ++x) {
            // What is clear has a leaf's color, so that filtering leaves no fringe.
            glm::vec4 look(0.45F, 1, 0, 0);
            if (x < sprig_size) {
                look = texel(leaves, x);
            } else if (x >= bark_start - 8 && x < leaf_start) {
                look = texel(Sprig::bark, (x + bark_width - bark_start % bark_width) *
                                              (sprig_size / bark_width));
                look.g = 0;
            } else if (x >= leaf_start && x < pictures_start - 4) {
                look = {0.5F, x < stem_start ? 1 : 0.2F, 0, 1};
            }
            const float gain = leaf_gain(leaves);
            image_.set(
                x, y,
                glm::mix(plant.stem_color.rgb * 1.08F, color.rgb * gain, look.g) * (2 * look.r));
            image_.alpha[y * plant_width + x] = to_byte(look.a);
        }
    }
}

void PlantTexture::photograph(const LifelikeMesh& plant, std::size_t shape) {
    constexpr std::size_t fine = 2;  // Samples along a pixel.
    constexpr std::size_t width = fine * picture_width;
    std::vector<float> depths(width * fine * plant_height, HUGE_VALF);
    std::vector<glm::vec4> samples(depths.size(), glm::vec4(0));
    for (std::size_t first = 0; first < plant.triangles.size(); first += 3) {
        std::array<Vec2f, 3> corners{};
        glm::mat3x4 values;  // Its coordinates, depth and brightness.
        for (int i = 0; i < 3; ++i) {
            const LifelikeVertex& vertex =
                plant.vertices[plant.triangles[first + static_cast<std::size_t>(i)]];
            const Vec3f& p = vertex.position;
            corners.at(static_cast<std::size_t>(i)) =
                (picture_coordinates(0, {0.5F + 0.5F * p.x / plant.radius,
                                         (p.z - plant.bottom) / (plant.top - plant.bottom)}) *
                     Vec2f(plant_width, plant_height) -
                 Vec2f(pictures_start, 0)) *
                float{fine};
            // A picture gets none of the shadows within its crown from the engine.
            values[i] = {coordinates(vertex), p.y,
                         brightness(vertex) * (0.4F + 0.5F * vertex.openness)};
        }
        cover_pixels(
            corners, Vec2f(width, fine * plant_height),
            [&](std::size_t x, std::size_t y, const Vec3f& weights) {
                const glm::vec4 here = values * weights;
                const glm::uvec2 texel =
                    glm::uvec2(glm::fract(Vec2f(here)) * Vec2f(plant_width, plant_height)) %
                    glm::uvec2(plant_width, plant_height);
                if (here.z >= depths[y * width + x] ||
                    image_.alpha[texel.y * plant_width + texel.x] < 90)
                    return;
                depths[y * width + x] = here.z;
                samples[y * width + x] = {to_linear({image_.at(texel.x, texel.y)}) * here.w, 1};
            });
    }
    glm::vec4 mean(1e-6F);
    for (const glm::vec4& sample : samples) mean += sample;
    for (std::size_t y = 0; y < plant_height; ++y) {
        for (std::size_t x = 0; x < picture_width; ++x) {
            const glm::vec4* block = &samples[fine * (y * width + x)];
            const glm::vec4 sum = block[0] + block[1] + block[width] + block[width + 1];
            const std::size_t column = pictures_start + shape * picture_width + x;
            image_.set(column, y,
                       from_linear(sum.w > 0 ? Vec3f(sum) / sum.w : Vec3f(mean) / mean.w).rgb);
            image_.alpha[y * plant_width + column] = to_byte(sum.w / 3);
        }
    }
}

}  // namespace nebula
