#include "render/cache/noise_volume.h"

#include "bake/textures/noise_waves.h"

namespace nebula {

gl::Texture make_noise_volume() {
    gl::Texture texture(GL_TEXTURE_3D, GL_RGBA8, glm::ivec3(NoiseWaves::size),
                        gl::texels_of(NoiseWaves().texels));
    texture.repeat();
    return texture;
}

}  // namespace nebula
