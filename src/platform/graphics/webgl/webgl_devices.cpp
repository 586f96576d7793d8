#include "platform/graphics/graphics_devices.h"

#include <GLES3/gl3.h>
#include <emscripten/em_js.h>
#include <emscripten/html5_webgl.h>

#include "core/errors.h"

// Emscripten's own functions make a context only on a canvas of the page.
// clang-format off
EM_JS_DEPS(nebula_webgl, "$GL");

EM_JS(EMSCRIPTEN_WEBGL_CONTEXT_HANDLE, nebula_open_webgl, (), {
    const wishes = {antialias: false, depth: false, powerPreference: "high-performance"};
    try {
        const context = new OffscreenCanvas(1, 1).getContext("webgl2", wishes);
        return context ? GL.registerContext(context, {majorVersion: 2, enableExtensionsByDefault: false}) : 0;
    } catch {
        return 0;
    }
});

// Otherwise it would count against the browser's few contexts until garbage is collected.
EM_JS(void, nebula_release_webgl, (EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle), {
    GL.getContext(handle).GLctx.getExtension("WEBGL_lose_context")?.loseContext();
    GL.deleteContext(handle);
});
// clang-format on

namespace nebula {
namespace {

class WebglContext : public DeviceContext {
public:
    explicit WebglContext(EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle) : handle_(handle) {}
    WebglContext(const WebglContext&) = delete;
    WebglContext& operator=(const WebglContext&) = delete;
    ~WebglContext() override { nebula_release_webgl(handle_); }

    bool make_current() override {
        if (emscripten_webgl_make_context_current(handle_) != EMSCRIPTEN_RESULT_SUCCESS)
            return false;
        glGetError();  // Emscripten may still hold one from a context that was lost.
        return true;
    }

    std::string device_name() const override { return "WebGL 2"; }

    /// A thread that never returns to its event loop may not be told, so the driver is asked too.
    bool is_lost() const override {
        if (emscripten_is_webgl_context_lost(handle_)) return true;
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        return glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE;
    }

    bool enable(const char* extension) const {
        return emscripten_webgl_enable_extension(handle_, extension);
    }

private:
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle_;
};

}  // namespace

std::vector<GraphicsDevice> graphics_devices() {
    return {{}};
}

std::unique_ptr<DeviceContext> open_device(const GraphicsDevice& /*device*/) {
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle = nebula_open_webgl();
    if (handle == 0) return nullptr;
    auto context = std::make_unique<WebglContext>(handle);
    if (context->enable("EXT_color_buffer_float") || context->enable("EXT_color_buffer_half_float"))
        return context;
    if (emscripten_is_webgl_context_lost(handle)) return nullptr;
    throw Failure(
        "this browser's WebGL 2 cannot draw with floating-point colors (EXT_color_buffer_float), "
        "which the picture needs; try another browser or a newer graphics driver");
}

const char* advice_on_opengl() {
    return "the picture needs WebGL 2, and this browser offers none; turn on graphics "
           "acceleration in its settings, or try a recent Chrome, Edge, Firefox or Safari";
}

}  // namespace nebula
