#include "platform/graphics/headless_context.h"
#include "platform/processes.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/text.h"

namespace nebula {
namespace {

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
    if (!open_next()) throw Failure(advice_on_opengl());
}

void HeadlessContext::run_with_retries(const std::function<void()>& work,
                                       const std::function<void(const std::string&)>& leave) {
    for (int attempt = 1;; ++attempt) {
        if (context_->is_lost()) {
            leave("the browser took the graphics away; starting them again");
            reopen();
        }
        try {
            return work();
        } catch (const GraphicsFailure& failure) {
            // The work itself may be what the driver cannot bear.
            if (attempt < 3 && context_->is_lost()) continue;
            if (untried_.empty()) throw;
            leave(fmt::format("{} failed ({}); trying {}", name_, failure.what(),
                              untried_.front().software ? "in software" : "another GPU"));
            if (!open_next()) throw;
        }
    }
}

void HeadlessContext::reopen() {
    untried_.insert(untried_.begin(), device_);
    if (!open_next())
        throw Failure(
            "the browser took the graphics away, and has not given them back; if the picture does "
            "not return, reload the page");
}

/// The old context stays if there is no new one.
bool HeadlessContext::open_next() {
    while (!untried_.empty()) {
        const GraphicsDevice device = untried_.front();
        untried_.erase(untried_.begin());
        std::unique_ptr<DeviceContext> next = open_device(device);
        if (!next || !next->make_current()) continue;
        name_ = next->device_name();
        device_ = device;
        context_ = std::move(next);
        return true;
    }
    if (context_) context_->make_current();
    return false;
}

std::vector<std::optional<std::string>> device_names() {
    std::vector<std::optional<std::string>> names;
    for (const GraphicsDevice& device : graphics_devices()) names.push_back(name_of_device(device));
    return names;
}

std::vector<GraphicsDevice> devices_for(const std::optional<std::string>& wish) {
    const std::string written = wish.value_or(environment_variable("NEBULA_DEVICE"));
    const std::string wanted = ascii_lowercase(trim(written));
    std::vector<GraphicsDevice> all = graphics_devices();
    if (wanted.empty() || all.empty()) {
        // Mesa ignores its own variable once a device is named to it.
        const std::string forced = environment_variable("LIBGL_ALWAYS_SOFTWARE");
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
