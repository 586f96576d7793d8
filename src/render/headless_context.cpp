#include "render/headless_context.h"

#include <array>

#define EGL_NO_X11
#include <epoxy/egl.h>

#include "core/errors.h"

namespace nebula {

HeadlessContext::HeadlessContext() {
    const auto has = [](const char* extension) {
        return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
    };
    if (epoxy_has_egl() && has("EGL_EXT_platform_device")) {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
        for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
            if (try_display(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr)))
                return;
        }
    }
    if (epoxy_has_egl() && has("EGL_MESA_platform_surfaceless") &&
        try_display(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr))) {
        return;
    }
    throw Failure(
        "rendering needs OpenGL 4.1 through EGL, and there is none; on Debian, install "
        "libegl1, libegl-mesa0, libopengl0 and libgl1-mesa-dri (no GPU or display is needed)");
}

bool HeadlessContext::try_display(void* display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE)
        return false;
    const std::array attributes{EGL_CONTEXT_MAJOR_VERSION,
                                4,
                                EGL_CONTEXT_MINOR_VERSION,
                                1,
                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    if (context == EGL_NO_CONTEXT ||
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
        // The display stays, since other threads' contexts may be on it.
        if (context != EGL_NO_CONTEXT) eglDestroyContext(display, context);

        return false;
    }
    display_ = display;
    context_ = context;
    return true;
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

}  // namespace nebula
