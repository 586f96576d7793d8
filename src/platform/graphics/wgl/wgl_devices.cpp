#include "platform/graphics/graphics_devices.h"

#include <algorithm>
#include <array>

// Not epoxy's wgl.h, whose wglMakeCurrent() works only when epoxy is a DLL.
#include "platform/windows/win32.h"

#include <GL/gl.h>
#include <GL/wglext.h>

// By these, a laptop's drivers pick the faster of its two GPUs.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;
}
// NOLINTEND(readability-identifier-naming)

namespace nebula {
namespace {

/// WGL needs a window, though it is never shown. The context starts as the driver's oldest kind.
class WglContext : public DeviceContext {
public:
    WglContext()
        : window_(CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr,
                                nullptr)),
          surface_(window_ == nullptr ? nullptr : GetDC(window_)) {
        const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                           .nVersion = 1,
                                           .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                           .cColorBits = 24};
        if (surface_ != nullptr &&
            SetPixelFormat(surface_, ChoosePixelFormat(surface_, &format), &format) != FALSE)
            context_ = wglCreateContext(surface_);
    }
    WglContext(const WglContext&) = delete;
    WglContext& operator=(const WglContext&) = delete;

    ~WglContext() override {
        drop_context();
        if (surface_ != nullptr) ReleaseDC(window_, surface_);
        if (window_ != nullptr) DestroyWindow(window_);
    }

    bool make_current() override {
        return context_ != nullptr && wglMakeCurrent(surface_, context_) != FALSE;
    }

    std::string device_name() const override {
        return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    }

    /// Only a current context can give the function that makes a newer one.
    bool upgrade() {
        if (!make_current()) return false;
        const auto create = reinterpret_cast<PFNWGLCREATECONTEXTATTRIBSARBPROC>(
            reinterpret_cast<void (*)()>(wglGetProcAddress("wglCreateContextAttribsARB")));
        const std::array attributes{WGL_CONTEXT_MAJOR_VERSION_ARB,
                                    4,
                                    WGL_CONTEXT_MINOR_VERSION_ARB,
                                    1,
                                    WGL_CONTEXT_PROFILE_MASK_ARB,
                                    WGL_CONTEXT_CORE_PROFILE_BIT_ARB,
                                    0};
        HGLRC newer = create == nullptr ? nullptr : create(surface_, nullptr, attributes.data());
        drop_context();
        context_ = newer;
        return context_ != nullptr;
    }

private:
    void drop_context() {
        if (context_ == nullptr) return;
        if (wglGetCurrentContext() == context_) wglMakeCurrent(nullptr, nullptr);
        wglDeleteContext(context_);
    }

    HWND window_;
    HDC surface_;
    HGLRC context_ = nullptr;
};

/// Windows tells this only by the name that a context has.
bool draws_in_software() {
    HDC surface = wglGetCurrentDC();
    HGLRC current = wglGetCurrentContext();
    WglContext probe;
    const std::string name = probe.make_current() ? probe.device_name() : "";
    if (current != nullptr) wglMakeCurrent(surface, current);
    return name.empty() ||
           std::ranges::any_of(std::array{"llvmpipe", "softpipe", "GDI Generic", "Basic Render"},
                               [&](const char* part) { return name.find(part) != name.npos; });
}

}  // namespace

std::vector<GraphicsDevice> graphics_devices() {
    static const bool software = draws_in_software();
    return {{.software = software}};
}

std::unique_ptr<DeviceContext> open_device(const GraphicsDevice& /*device*/) {
    auto context = std::make_unique<WglContext>();
    return context->upgrade() ? std::move(context) : nullptr;
}

const char* advice_on_opengl() {
    return "rendering needs OpenGL 4.1, and there is none; install your graphics card's driver, or "
           "put the opengl32.dll of Mesa beside nebula.exe to draw without a GPU";
}

}  // namespace nebula
