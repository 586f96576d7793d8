#include "render/offscreen_renderer.h"

#include <algorithm>

#include "render/gl/gl_objects.h"

namespace nebula {

OffscreenRenderer::OffscreenRenderer(const RenderSettings& settings) : Renderer(settings) {}

OffscreenRenderer::~OffscreenRenderer() = default;

FrameReport OffscreenRenderer::draw_pixels(const View& view, const FrameOptions& options,
                                           std::vector<std::uint8_t>& pixels) {
    const glm::ivec2 size(view.camera.size());
    if (!canvas_ || canvas_->texture.size() != size)
        canvas_ = std::make_unique<gl::Canvas>(GL_RGBA8, size);
    FrameReport report = draw(view, canvas_->framebuffer.name(), options);

    const std::size_t row_bytes = 4 * view.camera.width;
    const std::size_t height = view.camera.height;
    pixels.resize(row_bytes * height);
    gl::read_pixels(size, pixels.data());
    for (std::size_t row = 0; row < height / 2; ++row) {
        std::uint8_t* top = &pixels[row * row_bytes];
        std::swap_ranges(top, top + row_bytes, &pixels[(height - 1 - row) * row_bytes]);
    }
    return report;
}

}  // namespace nebula
