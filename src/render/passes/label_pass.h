#pragma once

#include <map>

#include "render/passes/frame.h"
#include "render/typeface.h"

namespace nebula {

/// Draws the view's labels beside what they name, and keeps their lettering from frame to frame.
class LabelPass {
public:
    /// Throws Failure if there are labels and no font.
    void draw(const Frame& frame);

private:
    const gl::Texture& lettering(const std::string& text, int size);

    std::optional<Typeface> typeface_;
    std::map<std::pair<std::string, int>, gl::Texture> lettered_;
};

}  // namespace nebula
