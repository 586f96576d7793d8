#include "render/offscreen_renderer.h"

#include <algorithm>

#include "render/gl/gl_objects.h"

namespace nebula {

OffscreenRenderer::OffscreenRenderer(const RenderSettings& settings) : Renderer(settings) {}

OffscreenRenderer::~OffscreenRenderer() = default;

FrameReport OffscreenRenderer::draw_pixels(const View& view, const FrameOptions& options,
                                           std::vector<std::uint32_t>& pixels) {
    const glm::ivec2 size(view.camera.size());
    if (!canvas_ || canvas_->texture.size() != size)
        canvas_ = std::make_unique<gl::Canvas>(GL_RGBA8, size);
    FrameReport report = draw(view, canvas_->framebuffer.name(), options);

    const std::size_t width = view.camera.width;
    const std::size_t height = view.camera.height;
    pixels.resize(width * height);
    glReadPixels(0, 0, size.x, size.y, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels.data());
    gl::check_errors();
    for (std::size_t row = 0; row < height / 2; ++row) {
        std::uint32_t* top = &pixels[row * width];
        std::swap_ranges(top, top + width, &pixels[(height - 1 - row) * width]);
    }
    return report;
}

}  // namespace nebula
