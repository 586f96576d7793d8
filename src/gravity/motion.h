#pragma once

#include <cstddef>
#include <new>
#include <optional>
#include <vector>

#include "orbit/state.h"

namespace nebula {

/// The kernels take this many rows at a time.
inline constexpr std::size_t row_block = 4;

constexpr std::size_t padded(std::size_t rows) {
    return (rows + row_block - 1) / row_block * row_block;
}

/// A load that straddles two cache lines cannot take its numbers from a store still on its way.
template <class Value>
struct CacheLineAllocator {
    using value_type = Value;
    static constexpr std::align_val_t line{64};

    Value* allocate(std::size_t count) {
        return static_cast<Value*>(::operator new(count * sizeof(Value), line));
    }
    void deallocate(Value* values, std::size_t /*count*/) { ::operator delete(values, line); }
    bool operator==(const CacheLineAllocator&) const = default;
};

/// One number for each row, and for the padding.
using Column = std::vector<double, CacheLineAllocator<double>>;

/// One vector for each body, as all x, all y and all z, each padded with zeros to whole blocks.
class Vec3Rows {
public:
    Vec3Rows() = default;
    explicit Vec3Rows(std::size_t rows) : size_(rows), values_(3 * padded(rows)) {}

    std::size_t size() const { return size_; }
    std::size_t stride() const { return padded(size_); }
    double* data() { return values_.data(); }
    const double* data() const { return values_.data(); }

    Vec3 operator[](std::size_t row) const {
        return {values_[row], values_[row + stride()], values_[row + 2 * stride()]};
    }
    void set(std::size_t row, const Vec3& value) {
        values_[row] = value.x;
        values_[row + stride()] = value.y;
        values_[row + 2 * stride()] = value.z;
    }

    void swap(Vec3Rows& other) noexcept {
        std::swap(size_, other.size_);
        values_.swap(other.values_);
    }

private:
    std::size_t size_ = 0;
    Column values_;
};

/// The states of many bodies at one time.
struct Motion {
    Vec3Rows position;
    Vec3Rows velocity;

    Motion() = default;
    explicit Motion(std::size_t rows) : position(rows), velocity(rows) {}

    std::size_t size() const { return position.size(); }
    State operator[](std::size_t row) const { return {position[row], velocity[row]}; }
    void set(std::size_t row, const State& state) {
        position.set(row, state.position);
        velocity.set(row, state.velocity);
    }
    void swap(Motion& other) noexcept {
        position.swap(other.position);
        velocity.swap(other.velocity);
    }
};

/// One step of an integrator. When time runs backwards, `end` is before `start`.
struct Step {
    double start = 0;
    double end = 0;
    double duration = 0;  ///< As integrated; end - start may differ by rounding.
    Motion before;
    Motion after;

    double share(double time) const { return (time - start) / (end - start); }

    std::optional<State> at_either_end(std::size_t row, double time) const {
        if (time != start && time != end) return std::nullopt;
        return time == end ? after[row] : before[row];
    }
};

}  // namespace nebula
