#pragma once

#include <functional>

#include <nebula/nebula.h>

#include "core/work/parallel.h"
#include "core/work/progress.h"
#include "scene/scene.h"
#include "streaming/prop_catalog.h"

/// What every function of the C API does on the way in and out.
struct nebula_planet {  // NOLINT(readability-identifier-naming)
    nebula_planet(nebula::PlanetPointer own, double size)
        : planet(std::move(own)),
          radius(size),
          props(std::make_shared<nebula::PropCatalog>(planet)) {}

    nebula::PlanetPointer planet;
    double radius = 0;  ///< A body's may differ from its planet file's.
    std::shared_ptr<const nebula::PropCatalog> props;
};

namespace nebula::api {

/// Cut short between characters if it must be.
void set_message(nebula_call* call, std::string_view message) noexcept;

/// Call it while an exception is being handled.
nebula_status status_of_exception(nebula_call* call) noexcept;

void run_with_threads(const nebula_call* call, const std::function<void()>& work);

/// Turns whatever the work throws into a status and a message.
template <class Work>
nebula_status guarded(nebula_call* call, const Work& work) noexcept {
    try {
        set_message(call, "");
        run_with_threads(call, std::cref(work));
        return NEBULA_OK;
    } catch (...) {
        return status_of_exception(call);
    }
}

template <class Item>
Item& given(Item* pointer, const char* name) {
    if (pointer == nullptr) throw InputError(std::string(name) + " is NULL");
    return *pointer;
}

inline std::string given_text(const char* text, const char* name) {
    return &given(text, name);
}

/// `make()` returns a unique_ptr to `Made` or to a class derived from it.
template <class Made, class Make>
nebula_status created(Made** result, nebula_call* call, const Make& make) noexcept {
    if (result != nullptr) *result = nullptr;
    return guarded(call, [&] {
        Made*& place = given(result, "the pointer for the result");
        place = make().release();
    });
}

/// Throws InputError unless it is from `low` to `high`.
std::size_t whole_between(const char* name, std::int64_t value, std::int64_t low,
                          std::int64_t high);

/// Throws InputError unless all three are finite.
Vec3 given_vector(const double* numbers, const char* name);

/// A unit vector. Throws InputError for 0 too.
Vec3 given_direction(const double* numbers);

Sea sea_of(nebula_layer layer);

/// Calls task(first, count) on all threads, with a report after every few batches.
template <class Task>
void in_batches(std::size_t count, const Progress& progress, const Task& task) {
    constexpr std::size_t stretch = 1U << 17U;
    for (std::size_t start = 0; start < count; start += stretch) {
        const std::size_t size = std::min(stretch, count - start);
        parallel_for(size, 2048,
                     [&](std::size_t begin, std::size_t end) { task(start + begin, end - begin); });
        progress.item(start + size - 1, count).report(1);
    }
}

template <class Vector, class Number>
void store(const Vector& vector, Number* numbers) {
    for (int i = 0; i < Vector::length(); ++i) numbers[i] = static_cast<Number>(vector[i]);
}

inline void store_rotation(const glm::dquat& turn, auto* numbers) {
    store(glm::dvec4(turn.x, turn.y, turn.z, turn.w), numbers);
}

/// The disk, with the importers if this build has them. A game writes no cache unless it is told
/// where.
Sources library_sources();

Progress progress_of(const nebula_call* call);
std::vector<Assignment> assignments_of(const char* const* settings);
void set_notices(nebula_call* call, const std::vector<std::string>& notices);

}  // namespace nebula::api
