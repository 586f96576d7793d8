#include "api/boundary.h"

#include <fmt/format.h>

#include "core/text.h"

const char* nebula_version() {
    return NEBULA_VERSION;
}

namespace nebula::api {

void set_message(nebula_call* call, std::string_view message) noexcept {
    if (call == nullptr) return;
    std::size_t size = std::min(message.size(), sizeof call->message - 1);
    while (size < message.size() && size > 0 && !starts_character(message[size])) --size;
    call->message[message.copy(call->message, size)] = '\0';
}

nebula_status status_of_exception(nebula_call* call) noexcept {
    const auto fail = [&](nebula_status status, const char* message) {
        set_message(call, message);
        return status;
    };
    try {
        throw;
    } catch (const InputError& error) {
        return fail(NEBULA_BAD_INPUT, error.what());
    } catch (const Canceled& error) {
        return fail(NEBULA_CANCELED, error.what());
    } catch (const std::bad_alloc&) {
        return fail(NEBULA_OUT_OF_MEMORY, "there is not enough memory for this");
    } catch (const std::exception& error) {
        return fail(NEBULA_FAILED, error.what());
    } catch (...) {
        return fail(NEBULA_FAILED, "a callback threw");
    }
}

void run_with_threads(const nebula_call* call, const std::function<void()>& work) {
    if (call == nullptr || call->threads == 0) return work();
    with_threads(static_cast<int>(whole_between("threads", call->threads, 0, 4096)), work);
}

std::size_t whole_between(const char* name, std::int64_t value, std::int64_t low,
                          std::int64_t high) {
    if (value < low || value > high)
        throw InputError(fmt::format("{} is {}; choose from {} to {}", name, value, low, high));
    return static_cast<std::size_t>(value);
}

Vec3 given_vector(const double* numbers, const char* name) {
    given(numbers, name);
    const Vec3 vector(numbers[0], numbers[1], numbers[2]);
    if (!is_finite(vector))
        throw InputError(fmt::format("{} is {}, {}, {}; choose finite numbers", name, vector.x,
                                     vector.y, vector.z));
    return vector;
}

Sea sea_of(nebula_layer layer) {
    return whole_between("the layer", layer, NEBULA_SURFACE, NEBULA_GROUND) == NEBULA_GROUND
               ? Sea::drained
               : Sea::filled;
}

Vec3 given_direction(const double* numbers) {
    const Vec3 vector = given_vector(numbers, "a direction");
    if (vector == Vec3(0)) throw InputError("0, 0, 0 is no direction; make one of them nonzero");
    return direction_of(vector);
}

Progress progress_of(const nebula_call* call) {
    if (call == nullptr || call->progress == nullptr) return {};
    return Progress([call](double done) { return call->progress(done, call->user) == 0; });
}

std::vector<Assignment> assignments_of(const char* const* settings) {
    std::vector<Assignment> assignments;
    for (; settings != nullptr && *settings != nullptr; ++settings)
        assignments.push_back({*settings, fmt::format("the setting {}", *settings)});
    return assignments;
}

void set_notices(nebula_call* call, const std::vector<std::string>& notices) {
    set_message(call, fmt::format("{}", fmt::join(notices, "\n")));
}

}  // namespace nebula::api
