#include "platform/graphics/graphics_devices.h"

#include <algorithm>

#define EGL_NO_X11
#include <epoxy/egl.h>

namespace nebula {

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

}  // namespace nebula
