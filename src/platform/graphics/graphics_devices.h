#pragma once

#include <memory>
#include <string>
#include <vector>

/// What differs between EGL, Windows's WGL and a browser's WebGL.
namespace nebula {

/// Something to draw with.
struct GraphicsDevice {
    void* display = nullptr;  ///< EGL's. Windows and browsers offer only one device.
    bool software = false;
};

/// GPUs first. Some may turn out to have no OpenGL 4.1.
std::vector<GraphicsDevice> graphics_devices();

/// A driver's OpenGL 4.1 core context, with nothing on the screen.
class DeviceContext {
public:
    virtual ~DeviceContext() = default;

    virtual bool make_current() = 0;

    /// It must be current.
    virtual std::string device_name() const = 0;

    /// A browser may take a context away at any time. A new one may then work.
    virtual bool is_lost() const { return false; }
};

/// Null if the device has none. Throws Failure if a browser's lacks what is needed.
std::unique_ptr<DeviceContext> open_device(const GraphicsDevice& device);

/// For a user who has no device that works.
const char* advice_on_opengl();

}  // namespace nebula
