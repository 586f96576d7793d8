#include "platform/graphics/graphics_devices.h"

#include <algorithm>
#include <array>

#define EGL_NO_X11
#include <epoxy/egl.h>

namespace nebula {
namespace {

class EglContext : public DeviceContext {
public:
    EglContext(EGLDisplay display, EGLContext context) : display_(display), context_(context) {}
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;

    // The display stays, since other threads' contexts may be on it.
    ~EglContext() override {
        if (eglGetCurrentContext() == context_)
            eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    bool make_current() override {
        return eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
    }

    std::string device_name() const override {
        return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    }

private:
    EGLDisplay display_;
    EGLContext context_;
};

}  // namespace

std::vector<GraphicsDevice> graphics_devices() {
    const auto has = [](const char* extension) {
        return epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
    };
    std::vector<GraphicsDevice> devices;
    if (has("EGL_EXT_platform_device")) {
        EGLint count = 0;
        eglQueryDevicesEXT(0, nullptr, &count);
        std::vector<EGLDeviceEXT> handles(static_cast<std::size_t>(count));
        if (count > 0) eglQueryDevicesEXT(count, handles.data(), &count);
        for (EGLDeviceEXT handle : handles) {
            const char* extensions = eglQueryDeviceStringEXT(handle, EGL_EXTENSIONS);
            devices.push_back(
                {eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, handle, nullptr),
                 extensions != nullptr &&
                     epoxy_extension_in_string(extensions, "EGL_MESA_device_software")});
        }
    }
    std::ranges::stable_sort(devices, {}, &GraphicsDevice::software);
    // A Mesa that lists no software device still falls back to one here.
    if ((devices.empty() || !devices.back().software) && has("EGL_MESA_platform_surfaceless"))
        devices.push_back(
            {eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr), true});
    return devices;
}

std::unique_ptr<DeviceContext> open_device(const GraphicsDevice& device) {
    if (device.display == EGL_NO_DISPLAY ||
        eglInitialize(device.display, nullptr, nullptr) == EGL_FALSE)
        return nullptr;
    const std::array attributes{EGL_CONTEXT_MAJOR_VERSION,
                                4,
                                EGL_CONTEXT_MINOR_VERSION,
                                1,
                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context =
        eglCreateContext(device.display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    if (context == EGL_NO_CONTEXT) return nullptr;
    return std::make_unique<EglContext>(device.display, context);
}

const char* advice_on_opengl() {
    return "rendering needs OpenGL 4.1 through EGL, and there is none; on Debian, install "
           "libegl1, libegl-mesa0, libopengl0 and libgl1-mesa-dri (no GPU or display is needed)";
}

}  // namespace nebula
