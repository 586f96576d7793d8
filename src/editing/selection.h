#pragma once

#include <cstddef>
#include <optional>

namespace nebula {

struct Selection {
    enum class Kind { nothing, system, body, belt, swarm };
    Kind kind = Kind::nothing;
    std::size_t index = 0;  ///< Of the body, belt or swarm, in the file.

    static Selection of_body(std::size_t body) { return {Kind::body, body}; }
    std::optional<std::size_t> body() const {
        return kind == Kind::body ? std::optional(index) : std::nullopt;
    }
    bool operator==(const Selection&) const = default;
};

}  // namespace nebula
