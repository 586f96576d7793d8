#include "platform/graphics/headless_context.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#define EGL_NO_X11
#include <epoxy/egl.h>
#include <fmt/core.h>

#include "core/text.h"

namespace nebula {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::optional<std::string> name_of_device(const GraphicsDevice& device) {
    try {
        return HeadlessContext(std::vector{device}).device_name();
    } catch (const Failure&) {
        return std::nullopt;
    }
}

/// A device is opened only if it must be, since the wish may be to keep off one that hangs.
bool is_wished(const GraphicsDevice& device, std::size_t number, const std::string& wish) {
    if (wish == "software") return device.software && name_of_device(device);
    // A longer number is part of a name, as in "4090".
    if (wish.size() <= 2 && parse_number(wish))
        return wish == std::to_string(number) && name_of_device(device);
    return ascii_lowercase(name_of_device(device).value_or("")).find(wish) != std::string::npos;
}

}  // namespace

HeadlessContext::HeadlessContext() : HeadlessContext(devices_for(std::nullopt)) {}

HeadlessContext::HeadlessContext(std::vector<GraphicsDevice> devices)
    : untried_(std::move(devices)) {
    if (open_next()) return;
    throw Failure(
        "rendering needs OpenGL 4.1 through EGL, and there is none; on Debian, install "
        "libegl1, libegl-mesa0, libopengl0 and libgl1-mesa-dri (no GPU or display is needed)");
}

void HeadlessContext::run_with_retries(const std::function<void()>& work,
                                       const std::function<void(const std::string&)>& leave) {
    while (true) {
        try {
            return work();
        } catch (const GraphicsFailure& failure) {
            if (untried_.empty()) throw;
            leave(fmt::format("{} failed ({}); trying {}", name_, failure.what(),
                              untried_.front().software ? "in software" : "another GPU"));
            if (!open_next()) throw;
        }
    }
}

/// The old context stays if there is no new one.
bool HeadlessContext::open_next() {
    while (!untried_.empty()) {
        void* const display = untried_.front().display;
        untried_.erase(untried_.begin());
        if (try_display(display)) return true;
    }
    if (context_ != nullptr) eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
    return false;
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
    if (context_ != nullptr) eglDestroyContext(display_, context_);
    display_ = display;
    context_ = context;
    name_ = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return true;
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

std::vector<std::optional<std::string>> device_names() {
    std::vector<std::optional<std::string>> names;
    for (const GraphicsDevice& device : graphics_devices()) names.push_back(name_of_device(device));
    return names;
}

std::vector<GraphicsDevice> devices_for(const std::optional<std::string>& wish) {
    const std::string written = wish.value_or(variable("NEBULA_DEVICE"));
    const std::string wanted = ascii_lowercase(trim(written));
    std::vector<GraphicsDevice> all = graphics_devices();
    if (wanted.empty() || all.empty()) {
        // Mesa ignores its own variable once a device is named to it.
        const std::string forced = variable("LIBGL_ALWAYS_SOFTWARE");
        if (forced == "1" || forced == "true")
            std::ranges::stable_sort(all, std::greater(), &GraphicsDevice::software);
        return all;
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (is_wished(all[i], i + 1, wanted)) return {all[i]};
    }
    std::vector<std::string> choices;
    const auto names = device_names();
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i]) choices.push_back(fmt::format("{} for {}", i + 1, *names[i]));
    }
    throw InputError(fmt::format(
        "{} is {}, and no such device has OpenGL 4.1; {}", wish ? "--device" : "NEBULA_DEVICE",
        quote(written), choices.empty() ? "nor has any other" : "choose " + list_of(choices)));
}

}  // namespace nebula
