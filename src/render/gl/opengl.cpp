#include "render/gl/driver.h"

namespace nebula::gl {

Upload upload_for(GLenum format, const Texels& texels, std::size_t /*count*/) {
    return {format, texels};
}

std::string driver_name() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

std::string shader_preamble() {
    return "#version 410 core\n";
}

bool has_dual_blending() {
    return true;
}

bool has_anisotropy() {
    return epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic");
}

void filter_across_cube_edges(bool across) {
    (across ? glEnable : glDisable)(GL_TEXTURE_CUBE_MAP_SEAMLESS);
}

void set_clear_depth(float depth) {
    glClearDepth(depth);
}

void check_context() {}

}  // namespace nebula::gl
