#include "render/gl/driver.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <emscripten/html5_webgl.h>

#include "core/graphics_context.h"
#include "render/gl/shader_sources.h"

namespace nebula::gl {
namespace {

bool enable_extension(const char* name) {
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name);
}

std::size_t channel_count(GLenum channels) {
    return channels == GL_RG ? 2 : channels == GL_RGB ? 3 : 4;
}

float value_at(const Texels& texels, std::size_t i) {
    if (texels.type == GL_FLOAT) return static_cast<const float*>(texels.data)[i];
    if (texels.type == GL_UNSIGNED_SHORT)
        return static_cast<float>(static_cast<const std::uint16_t*>(texels.data)[i]) / 65535.0F;
    return static_cast<float>(static_cast<const std::uint8_t*>(texels.data)[i]) / 255.0F;
}

/// As OpenGL does it: a channel too many is dropped, and a missing alpha is 1.
void convert(const Texels& given, std::size_t count, Upload& upload) {
    const std::size_t from = channel_count(given.channels);
    const std::size_t to = channel_count(upload.texels.channels);
    const bool floats = upload.texels.type == GL_FLOAT;
    upload.converted.resize(count * to * (floats ? sizeof(float) : 1));
    std::byte* out = upload.converted.data();
    upload.texels.data = out;
    for (std::size_t texel = 0; texel < count; ++texel) {
        for (std::size_t channel = 0; channel < to; ++channel) {
            const float value = channel < from ? value_at(given, texel * from + channel) : 1;
            if (floats) {
                out = std::copy_n(reinterpret_cast<const std::byte*>(&value), sizeof value, out);
            } else {
                const float level = std::rint(std::clamp(value, 0.0F, 1.0F) * 255);
                *out++ = static_cast<std::byte>(static_cast<int>(level));
            }
        }
    }
}

}  // namespace

// WebGL converts no texels, except for floats to halves.
Upload upload_for(GLenum format, const Texels& texels, std::size_t count) {
    if (format == GL_RGBA32F && !enable_extension("OES_texture_float_linear")) format = GL_RGBA16F;
    Upload upload{format, texels};
    if (format == GL_RGBA8) upload.texels = {GL_RGBA, GL_UNSIGNED_BYTE, texels.data};
    if (format == GL_RG16F) upload.texels = {GL_RG, GL_FLOAT, texels.data};
    if (format == GL_RGBA16F || format == GL_RGBA32F)
        upload.texels = {GL_RGBA, GL_FLOAT, texels.data};
    const bool fits =
        upload.texels.channels == texels.channels && upload.texels.type == texels.type;
    if (texels.data != nullptr && !fits) convert(texels, count, upload);
    return upload;
}

std::string driver_name() {
    constexpr GLenum unmasked_renderer = 0x9246;
    const GLubyte* name = glGetString(
        enable_extension("WEBGL_debug_renderer_info") ? unmasked_renderer : GL_RENDERER);
    return name != nullptr ? reinterpret_cast<const char*>(name) : "WebGL";
}

std::string shader_preamble() {
    return "#version 300 es\n" + shader_source("webgl.glsl");
}

// Only some browsers have an extension for it, and doing without costs little.
bool has_dual_blending() {
    return false;
}

bool has_anisotropy() {
    return enable_extension("EXT_texture_filter_anisotropic");
}

void filter_across_cube_edges(bool /*across*/) {}

void set_clear_depth(float depth) {
    glClearDepthf(depth);
}

void check_context() {
    if (emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context()))
        throw GraphicsFailure("the browser took the graphics away");
}

}  // namespace nebula::gl
