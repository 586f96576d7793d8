#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/graphics_context.h"
#include "platform/graphics/graphics_devices.h"

namespace nebula {

/// An OpenGL 4.1 core context with no window, current on this thread while it lives. In a browser
/// it is WebGL 2, and run_with_retries() makes it anew if it was lost.
class HeadlessContext : public GraphicsContext {
public:
    /// On the first of devices_for(NEBULA_DEVICE) that works.
    HeadlessContext();

    /// On the first of these that works. Throws Failure, saying what to install, if none does.
    explicit HeadlessContext(std::vector<GraphicsDevice> devices);

    /// As the driver gives it, such as "llvmpipe (LLVM 15.0.6, 256 bits)".
    const std::string& device_name() const { return name_; }

    void run_with_retries(const std::function<void()>& work,
                          const std::function<void(const std::string&)>& leave) override;

private:
    bool open_next();
    void reopen();

    std::vector<GraphicsDevice> untried_;
    GraphicsDevice device_;
    std::unique_ptr<DeviceContext> context_;
    std::string name_;
};

/// For each of graphics_devices(), its name, or nothing if it has no OpenGL 4.1. No context may be
/// current on this thread.
std::vector<std::optional<std::string>> device_names();

/// The devices to try for a user's wish, which is "software", a number from 1, or part of a name.
/// With none it is the variable NEBULA_DEVICE, or else all of them. Throws InputError.
std::vector<GraphicsDevice> devices_for(const std::optional<std::string>& wish);

}  // namespace nebula
