#pragma once

#include "render/close/scatter_pass.h"
#include "render/passes/body_frame.h"

namespace nebula {

/// The shadows that one body's ground casts on itself and its sea.
class ShadowMap {
public:
    explicit ShadowMap(int size);

    /// The result holds until the next call.
    CastShadows draw(const BodyFrame& body) const;

    /// The same for a close body, whose plants and stones cast too.
    Cascades draw_close(const BodyFrame& body, ScatterPass& scatter) const;

private:
    gl::Texture depth_;
    gl::Framebuffer framebuffer_;
};

}  // namespace nebula
