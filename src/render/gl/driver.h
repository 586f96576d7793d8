#pragma once

#include <cstddef>
#include <string>
#include <vector>

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

/// All that differs between OpenGL 4.1 (opengl.cpp) and WebGL 2 (webgl.cpp). Other files use only
/// what both have. A context must be current.
namespace nebula::gl {

/// Texels as the program holds them. With no data, a texture is left unfilled.
struct Texels {
    GLenum channels = GL_RGBA;
    GLenum type = GL_UNSIGNED_BYTE;
    const void* data = nullptr;
};

/// What to hand the driver for a texture.
struct Upload {
    GLenum format = GL_RGBA8;
    Texels texels;
    std::vector<std::byte> converted;  ///< Holds the texels, if the driver cannot convert them.
};
Upload upload_for(GLenum format, const Texels& texels, std::size_t count);

std::string driver_name();

/// What every shader starts with, from its version on.
std::string shader_preamble();

/// Whether a shader's second output can be a blending factor, as `second_output_color`.
bool has_dual_blending();
inline constexpr GLenum second_output_color = 0x88F9;

/// Whether textures have the parameter `max_anisotropy`.
bool has_anisotropy();
inline constexpr GLenum max_anisotropy = 0x84FE;

/// WebGL always filters across the edges of a cube's faces.
void filter_across_cube_edges(bool across);

void set_clear_depth(float depth);

/// Throws GraphicsFailure if a browser has taken the context away. It does not wait for the GPU.
void check_context();

}  // namespace nebula::gl
