#include "render/shell_textures.h"

#include <glm/vec4.hpp>

#include "bake/cube_sphere.h"
#include "planet/clouds.h"
#include "planet/rings.h"

namespace nebula {
namespace {

void finish_with_mipmaps(GLenum target) {
    glGenerateMipmap(target);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
}

}  // namespace

gl::Handle cloud_texture(const CloudSettings& settings, std::uint64_t planet_seed,
                         std::size_t size) {
    const Clouds clouds(settings, planet_seed);
    gl::Handle texture(glGenTextures, glDeleteTextures);
    glBindTexture(GL_TEXTURE_CUBE_MAP, texture.name());
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    std::vector<Vec3f> directions(size * size);
    std::vector<float> opacity(directions.size());
    for (GLenum face = 0; face < face_count; ++face) {
        for (std::size_t row = 0; row < size; ++row) {
            for (std::size_t column = 0; column < size; ++column)
                directions[row * size + column] = cube_map_direction(face, {column, row}, size);
        }
        clouds.opacity(directions, opacity);
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_R8, static_cast<GLsizei>(size),
                     static_cast<GLsizei>(size), 0, GL_RED, GL_FLOAT, opacity.data());
    }
    finish_with_mipmaps(GL_TEXTURE_CUBE_MAP);
    return texture;
}

gl::Handle ring_texture(const RingSettings& settings, std::uint64_t planet_seed) {
    constexpr GLsizei size = 4096;
    const double step = (settings.outer_radius - settings.inner_radius) / size;
    std::vector<glm::vec4> texels;
    texels.reserve(size);
    for (GLsizei i = 0; i < size; ++i) {
        const auto [color, opacity] =
            ring_at(settings, planet_seed, settings.inner_radius + (i + 0.5) * step, step);
        texels.emplace_back(to_linear(color) * opacity, opacity);
    }
    gl::Handle texture(glGenTextures, glDeleteTextures);
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, size, 1, 0, GL_RGBA, GL_FLOAT, texels.data());
    finish_with_mipmaps(GL_TEXTURE_2D);
    return texture;
}

}  // namespace nebula
