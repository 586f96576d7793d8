// Nebula Forge's C++ API, for C++17 and later: the C API with ownership and exceptions. nebula.h
// states the units, the frames and the rules for threads. It is all in this header, so it works
// with any compiler and standard library.
#pragma once

#include <array>
#include <cmath>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "nebula.h"

namespace nebula {
inline namespace v1 {

using Vector = std::array<double, 3>;

class Error : public std::runtime_error {
public:
    Error(nebula_status status, const char* message)
        : std::runtime_error(message), status_(status) {}
    nebula_status status() const { return status_; }

private:
    nebula_status status_;
};

/// For long work.
struct Options {
    int threads = 0;                       ///< The most to use; 0 is one for each core.
    std::function<bool(double)> progress;  ///< Gets the share done, and returns false to cancel.
};

/// These own what they point to.
using Mesh = std::shared_ptr<const nebula_mesh>;
using Props = std::shared_ptr<const nebula_props>;
using Prediction = std::shared_ptr<const nebula_prediction>;

struct Samples {
    std::vector<double> ground;
    std::vector<double> surface;
    std::vector<std::array<float, 3>> normals;
    std::vector<std::array<float, 3>> colors;
};

namespace detail {

template <class Function, class... Arguments>
void call(const Options& options, Function function, Arguments... arguments) {
    struct Relay {
        const Options& options;
        std::exception_ptr thrown;
    } relay{options, nullptr};
    nebula_call context{options.threads, nullptr, &relay, {}, {}};
    if (options.progress) {
        context.progress = [](double done, void* user) {
            auto& own = *static_cast<Relay*>(user);
            try {
                return own.options.progress(done) ? 0 : 1;
            } catch (...) {
                own.thrown = std::current_exception();
                return 1;
            }
        };
    }
    const nebula_status status = function(arguments..., &context);
    if (relay.thrown) std::rethrow_exception(relay.thrown);
    if (status != NEBULA_OK) throw Error(status, context.message);
}

/// For the functions whose last argument but one receives their result.
template <class Result, class Function, class... Arguments>
Result result_of(const Options& options, Function function, Arguments... arguments) {
    Result result{};
    call(options, function, arguments..., &result);
    return result;
}

inline std::vector<const char*> listed(const std::vector<std::string>& settings) {
    std::vector<const char*> list(settings.size() + 1, nullptr);
    for (std::size_t i = 0; i < settings.size(); ++i) list[i] = settings[i].c_str();
    return list;
}

}  // namespace detail

/// Copies share one planet, which never changes.
class Planet {
public:
    static Planet open(const std::string& path, const std::vector<std::string>& settings = {}) {
        return Planet(detail::result_of<nebula_planet*>({}, nebula_planet_open, path.c_str(),
                                                        detail::listed(settings).data()));
    }

    static Planet read(const std::string& text, const std::string& path = "planet.toml",
                       const std::vector<std::string>& settings = {}) {
        return Planet(detail::result_of<nebula_planet*>(
            {}, nebula_planet_read, text.c_str(), path.c_str(), detail::listed(settings).data()));
    }

    nebula_planet_info info() const {
        return detail::result_of<nebula_planet_info>({}, nebula_planet_describe, handle());
    }

    /// Distances from the center; faster than sample().
    std::vector<double> heights(const std::vector<Vector>& directions,
                                nebula_layer layer = NEBULA_SURFACE,
                                const Options& options = {}) const {
        std::vector<double> found(directions.size());
        detail::call(options, nebula_planet_sample, handle(),
                     reinterpret_cast<const double*>(directions.data()), directions.size(),
                     layer == NEBULA_GROUND ? found.data() : nullptr,
                     layer == NEBULA_GROUND ? nullptr : found.data(), nullptr, nullptr);
        return found;
    }

    Samples sample(const std::vector<Vector>& directions, const Options& options = {}) const {
        const std::size_t count = directions.size();
        Samples found{std::vector<double>(count), std::vector<double>(count),
                      std::vector<std::array<float, 3>>(count),
                      std::vector<std::array<float, 3>>(count)};
        detail::call(options, nebula_planet_sample, handle(),
                     reinterpret_cast<const double*>(directions.data()), count, found.ground.data(),
                     found.surface.data(), reinterpret_cast<float*>(found.normals.data()),
                     reinterpret_cast<float*>(found.colors.data()));
        return found;
    }

    Mesh mesh(int resolution, nebula_layer layer = NEBULA_SURFACE,
              const Options& options = {}) const {
        return {detail::result_of<nebula_mesh*>(options, nebula_planet_mesh, handle(), nullptr,
                                                resolution, layer),
                nebula_mesh_free};
    }

    Mesh patch(const nebula_patch& place, int resolution, nebula_layer layer = NEBULA_SURFACE,
               const Options& options = {}) const {
        return {detail::result_of<nebula_mesh*>(options, nebula_planet_mesh, handle(), &place,
                                                resolution, layer),
                nebula_mesh_free};
    }

    std::optional<nebula_hit> raycast(const Vector& origin, const Vector& direction,
                                      double reach = HUGE_VAL,
                                      nebula_layer layer = NEBULA_SURFACE) const {
        const auto found = detail::result_of<nebula_hit>(
            {}, nebula_planet_raycast, handle(), origin.data(), direction.data(), reach, layer);
        return found.hit != 0 ? std::optional(found) : std::nullopt;
    }

    Props props(double days = 0, const Options& options = {}) const {
        return {detail::result_of<nebula_props*>(options, nebula_planet_props, handle(), days),
                nebula_props_free};
    }

    const nebula_planet* handle() const { return handle_.get(); }

private:
    friend class System;
    explicit Planet(nebula_planet* owned) : handle_(owned, nebula_planet_free) {}

    std::shared_ptr<const nebula_planet> handle_;
};

/// A copy runs on by itself.
class System {
public:
    static System open(const std::string& path, const std::vector<std::string>& settings = {}) {
        return System(detail::result_of<nebula_system*>({}, nebula_system_open, path.c_str(),
                                                        detail::listed(settings).data()));
    }

    static System read(const std::string& text, const std::string& path = "system.toml",
                       const std::vector<std::string>& settings = {}) {
        return System(detail::result_of<nebula_system*>(
            {}, nebula_system_read, text.c_str(), path.c_str(), detail::listed(settings).data()));
    }

    System(const System& other)
        : System(detail::result_of<nebula_system*>({}, nebula_system_copy, other.handle())) {}
    System(System&&) noexcept = default;
    System& operator=(const System& other) { return *this = System(other); }
    System& operator=(System&&) noexcept = default;
    ~System() = default;

    double time() const { return nebula_system_time(handle()); }
    std::size_t body_count() const { return nebula_system_body_count(handle()); }

    std::size_t find(const std::string& name) const {
        return detail::result_of<std::size_t>({}, nebula_system_find, handle(), name.c_str());
    }

    nebula_body body(std::size_t index) const {
        return detail::result_of<nebula_body>({}, nebula_system_body, handle(), index);
    }

    Planet planet(std::size_t index) const {
        return Planet(detail::result_of<nebula_planet*>({}, nebula_system_planet, handle(), index));
    }

    void advance_to(double time, const Options& options = {}) {
        detail::call(options, nebula_system_advance, handle(), time);
    }

    void add_maneuver(const nebula_maneuver& maneuver) {
        detail::call({}, nebula_system_add_maneuver, handle(), &maneuver);
    }

    void watch_orbits(bool on = true) {
        detail::call({}, nebula_system_watch_orbits, handle(), on ? 1 : 0);
    }

    std::optional<nebula_event> poll() {
        nebula_event event{};
        return nebula_system_poll(handle(), &event) != 0 ? std::optional(event) : std::nullopt;
    }

    Prediction predict(double span, std::size_t reference = NEBULA_NO_BODY,
                       const Options& options = {}) const {
        return {detail::result_of<nebula_prediction*>(options, nebula_system_predict, handle(),
                                                      span, reference),
                nebula_prediction_free};
    }

    const nebula_system* handle() const { return handle_.get(); }
    nebula_system* handle() { return handle_.get(); }

private:
    explicit System(nebula_system* owned) : handle_(owned, nebula_system_free) {}

    std::unique_ptr<nebula_system, void (*)(nebula_system*)> handle_;
};

}  // namespace v1
}  // namespace nebula
