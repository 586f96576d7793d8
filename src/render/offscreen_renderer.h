#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "render/renderer.h"

namespace nebula {

namespace gl {
struct Canvas;
}

/// A renderer that gives its frames as pixels, for a window that has no OpenGL of its own.
class OffscreenRenderer : public Renderer {
public:
    explicit OffscreenRenderer(const RenderSettings& settings);
    ~OffscreenRenderer();

    /// As draw(). The pixels are RGBA bytes, top row first.
    FrameReport draw_pixels(const View& view, const FrameOptions& options,
                            std::vector<std::uint8_t>& pixels);

private:
    std::unique_ptr<gl::Canvas> canvas_;
};

}  // namespace nebula
