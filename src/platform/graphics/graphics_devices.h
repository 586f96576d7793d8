#pragma once

#include <string>
#include <vector>

namespace nebula {

/// Something that EGL can draw with.
struct GraphicsDevice {
    void* display = nullptr;
    bool software = false;
};

/// GPUs first. Some may turn out to have no OpenGL 4.1.
std::vector<GraphicsDevice> graphics_devices();

}  // namespace nebula
