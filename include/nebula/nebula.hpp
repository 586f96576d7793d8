// Nebula Forge's C++ API, for C++17 and later: the C API with ownership and exceptions. nebula.h
// states the units, the frames and the rules for threads. It is all in this header, so it works
// with any compiler and standard library.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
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
using Instances = std::shared_ptr<const nebula_instances>;
using Model = std::shared_ptr<const nebula_model>;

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
    static Planet open(const std::string& path, const std::vector<std::string>& settings = {},
                       const Options& options = {}) {
        return Planet(detail::result_of<nebula_planet*>(options, nebula_planet_open, path.c_str(),
                                                        detail::listed(settings).data()));
    }

    static Planet read(const std::string& text, const std::string& path = "planet.toml",
                       const std::vector<std::string>& settings = {}) {
        return Planet(detail::result_of<nebula_planet*>(
            {}, nebula_planet_read, text.c_str(), path.c_str(), detail::listed(settings).data()));
    }

    static Planet make(const std::string& preset, std::int64_t seed,
                       const std::vector<std::string>& settings = {}, const Options& options = {}) {
        return Planet(detail::result_of<nebula_planet*>(options, nebula_planet_make, preset.c_str(),
                                                        seed, detail::listed(settings).data()));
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

    std::vector<nebula_place> places(const std::vector<Vector>& directions,
                                     const Options& options = {}) const {
        std::vector<nebula_place> found(directions.size());
        detail::call(options, nebula_planet_places, handle(),
                     reinterpret_cast<const double*>(directions.data()), found.size(),
                     found.data());
        return found;
    }

    nebula_place place(const Vector& direction) const { return places({direction}).front(); }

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

    Instances props_near(const Vector& direction, double within, bool ground_cover = false,
                         const Options& options = {}) const {
        return {
            detail::result_of<nebula_instances*>(options, nebula_planet_props_near, handle(),
                                                 direction.data(), within, ground_cover ? 1 : 0),
            nebula_instances_free};
    }

    Model model(std::uint32_t number) const {
        return {detail::result_of<nebula_model*>({}, nebula_planet_model, handle(), number),
                nebula_model_free};
    }

    const nebula_planet* handle() const { return handle_.get(); }

private:
    friend class System;
    explicit Planet(nebula_planet* owned) : handle_(owned, nebula_planet_free) {}

    std::shared_ptr<const nebula_planet> handle_;
};

class Stream {
public:
    explicit Stream(const Planet& planet, const nebula_stream_options& options = {})
        : handle_(
              detail::result_of<nebula_stream*>({}, nebula_stream_open, planet.handle(), &options),
              nebula_stream_free) {}

    struct Changes {
        std::vector<const nebula_piece*> added;
        std::vector<const nebula_piece*> dropped;
        std::size_t missing = 0;
    };

    /// With what is ready.
    Changes update(const Vector& camera) { return changes(camera, 0, {}); }

    /// With all that this camera needs, however long that takes.
    Changes complete(const Vector& camera, const Options& options = {}) {
        return changes(camera, 1, options);
    }

    nebula_stream* handle() { return handle_.get(); }

private:
    Changes changes(const Vector& camera, int wait, const Options& options) {
        const auto found = detail::result_of<nebula_stream_changes>(options, nebula_stream_update,
                                                                    handle(), camera.data(), wait);
        return {{found.added, found.added + found.added_count},
                {found.dropped, found.dropped + found.dropped_count},
                found.missing};
    }

    std::unique_ptr<nebula_stream, void (*)(nebula_stream*)> handle_;
};

/// A copy runs on by itself, with no listener.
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

    static System make(std::int64_t seed, const std::vector<std::string>& settings = {},
                       const Options& options = {}) {
        return System(detail::result_of<nebula_system*>(options, nebula_system_make, seed,
                                                        detail::listed(settings).data()));
    }

    static System load(const std::string& saved, const std::optional<std::string>& path = {}) {
        return System(detail::result_of<nebula_system*>({}, nebula_system_load, saved.c_str(),
                                                        path ? path->c_str() : nullptr));
    }

    std::string save() const {
        const std::shared_ptr<nebula_text> saved(
            detail::result_of<nebula_text*>({}, nebula_system_save, handle()), nebula_text_free);
        return {saved->text, saved->size};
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

    Planet planet(std::size_t index, const Options& options = {}) const {
        return Planet(
            detail::result_of<nebula_planet*>(options, nebula_system_planet, handle(), index));
    }

    std::size_t add_body(const std::string& name, const std::vector<std::string>& settings,
                         const std::optional<Planet>& planet = {}) {
        return detail::result_of<std::size_t>({}, nebula_system_add_body, handle(), name.c_str(),
                                              detail::listed(settings).data(),
                                              planet ? planet->handle() : nullptr);
    }

    void set_body(std::size_t index, const std::vector<std::string>& settings) {
        detail::call({}, nebula_system_set_body, handle(), index, detail::listed(settings).data());
    }

    void move_body(std::size_t index, const Vector& position, const Vector& velocity) {
        detail::call({}, nebula_system_move_body, handle(), index, position.data(),
                     velocity.data());
    }

    void remove_body(std::size_t index) {
        detail::call({}, nebula_system_remove_body, handle(), index);
    }

    /// What a listener throws comes out of here, once the clock has got there.
    void advance_to(double time, const Options& options = {}) {
        detail::call(options, nebula_system_advance, handle(), time);
        if (listener_ && listener_->thrown)
            std::rethrow_exception(std::exchange(listener_->thrown, nullptr));
    }

    nebula_ship ship(std::size_t index) const {
        return detail::result_of<nebula_ship>({}, nebula_system_ship, handle(), index);
    }

    void set_throttle(std::size_t index, const Vector& acceleration,
                      nebula_frame frame = NEBULA_FRAME_WORLD) {
        detail::call({}, nebula_system_set_throttle, handle(), index, acceleration.data(), frame);
    }

    void turn_ship(std::size_t index, const std::array<double, 4>& rotation) {
        detail::call({}, nebula_system_turn_ship, handle(), index, rotation.data());
    }

    std::vector<nebula_planned> plan(std::size_t index) const {
        std::vector<nebula_planned> left(ship(index).maneuver_count);
        for (std::size_t i = 0; i < left.size(); ++i)
            detail::call({}, nebula_system_maneuver, handle(), index, i, &left[i]);
        return left;
    }

    void cancel_maneuver(std::uint64_t id) {
        detail::call({}, nebula_system_cancel_maneuver, handle(), id);
    }

    /// An empty function goes back to polling.
    void listen(std::function<void(const nebula_event&)> function) {
        const nebula_listener relay = [](nebula_system* /*system*/, const nebula_event* event,
                                         void* user) {
            auto& own = *static_cast<Listener*>(user);
            try {
                // A copy, since it may replace itself.
                if (const auto call = own.function; !own.thrown) (*call)(*event);
            } catch (...) {
                own.thrown = std::current_exception();
            }
        };
        if (!listener_) listener_ = std::make_unique<Listener>();
        detail::call({}, nebula_system_listen, handle(), function ? relay : nullptr,
                     listener_.get());
        listener_->function =
            std::make_shared<std::function<void(const nebula_event&)>>(std::move(function));
    }

    /// Returns its id.
    std::uint64_t add_maneuver(const nebula_maneuver& maneuver) {
        detail::call({}, nebula_system_add_maneuver, handle(), &maneuver);
        return plan(find(maneuver.ship)).back().id;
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

    struct Listener {
        std::shared_ptr<std::function<void(const nebula_event&)>> function;
        std::exception_ptr thrown;
    };

    std::unique_ptr<nebula_system, void (*)(nebula_system*)> handle_;
    std::unique_ptr<Listener> listener_;
};

}  // namespace v1
}  // namespace nebula
