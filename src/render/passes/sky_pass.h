#pragma once

#include <optional>

#include "bake/bake_queue.h"
#include "render/passes/frame.h"

namespace nebula {

/// What lies at infinity: stars and a galaxy, or the user's picture.
class SkyPass {
public:
    /// Orders the galaxy if it is missing. This must outlive the order's delivery. Throws Failure
    /// for a picture that the driver cannot hold.
    void prepare(const View& view, std::vector<BakeQueue::Order>& orders);

    /// Where the scene has no depth.
    void draw(const Frame& frame) const;

    /// Picks a program that includes shaders/sky.glsl, and sets that part up.
    gl::Program& use(const Frame& frame, std::string_view fragment_file,
                     gl::Switches switches) const;

private:
    std::optional<std::int64_t> galaxy_seed_;
    std::optional<gl::Texture> galaxy_;
    std::shared_ptr<const Bitmap> image_;
    std::optional<gl::Texture> image_texture_;
};

}  // namespace nebula
