#pragma once

#include "render/close/scatter_models.h"
#include "render/passes/body_frame.h"

namespace nebula {

/// Draws a close body's scattered plants and stones: the near ones as meshes, and the rest as
/// pictures of those.
class ScatterPass {
public:
    /// Picks the near ones for a frame. It may change the framebuffer that is bound.
    void prepare(const BodyFrame& body);

    /// Into the scene's surface and depth, and with `glows` its light too.
    void draw(const BodyFrame& body, bool glows);

    /// Into the part of the shadow map that is bound.
    void cast(const BodyFrame& body, const Cascade& cascade);

private:
    struct Near {
        double range = 0;  ///< In meters, for one of the usual size.
        std::array<std::vector<ScatterInstance>, lifelike_shapes> instances;
    };
    void draw_layers(const BodyFrame& body, const Cascade* cascade, bool glows);

    ScatterModels models_;
    std::vector<Near> near_;  ///< For each layer.
};

}  // namespace nebula
