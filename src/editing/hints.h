#pragma once

#include <bit>
#include <optional>

namespace nebula {

/// What a newcomer is taught, in this order.
enum class Lesson { pick, change, play, fly };

/// The first run's hints. Each waits until it is done; what is done early is not asked for.
class Hints {
public:
    /// A bit for each lesson that is done, to be kept from run to run.
    unsigned done = 0;

    static constexpr unsigned all = 15;

    void learn(Lesson lesson) { done |= 1U << static_cast<unsigned>(lesson); }

    std::optional<Lesson> current() const {
        if (done == all) return std::nullopt;
        return static_cast<Lesson>(std::countr_one(done));
    }
};

}  // namespace nebula
