// Vectors in space, one in each SIMD lane. Highway includes this once for every target.
#if defined(NEBULA_GRAVITY_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NEBULA_GRAVITY_LANES_INL_H
#undef NEBULA_GRAVITY_LANES_INL_H
#else
#define NEBULA_GRAVITY_LANES_INL_H
#endif

#include <hwy/highway.h>

#include "gravity/motion.h"
#include "gravity/twins-inl.h"

// For lambdas in kernels, which see the constants of for_rows() only if they are inlined.
#define NEBULA_INLINED HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {

/// Rows are padded for the narrow kind. The wide kind may be the same, or two blocks.
using Narrow = hn::CappedTag<double, row_block>;
using Wide = hn::CappedTag<double, 2 * row_block>;

/// Two blocks on AVX2 as well, and a whole one in WebAssembly, for long chains of arithmetic.
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_WASM
using Broad = hn::TwinTag;
#else
using Broad = Wide;
#endif

template <class Tag>
inline constexpr std::size_t lanes = hn::MaxLanes(Tag());

template <class Tag>
HWY_INLINE hn::Vec<Tag> splat(double value) {
    return hn::Set(Tag(), value);
}

template <class Tag>
struct Vectors {
    hn::Vec<Tag> x;
    hn::Vec<Tag> y;
    hn::Vec<Tag> z;

    HWY_INLINE Vectors operator+(const Vectors& b) const { return {x + b.x, y + b.y, z + b.z}; }
    HWY_INLINE Vectors operator-(const Vectors& b) const { return {x - b.x, y - b.y, z - b.z}; }
    HWY_INLINE Vectors operator*(hn::Vec<Tag> factor) const {
        return {x * factor, y * factor, z * factor};
    }
    HWY_INLINE Vectors operator*(double factor) const { return *this * splat<Tag>(factor); }
    HWY_INLINE hn::Vec<Tag> dot(const Vectors& b) const { return x * b.x + y * b.y + z * b.z; }
    HWY_INLINE Vectors only_if(hn::Mask<Tag> condition) const {
        return {hn::IfThenElseZero(condition, x), hn::IfThenElseZero(condition, y),
                hn::IfThenElseZero(condition, z)};
    }
    HWY_INLINE Vectors if_else(hn::Mask<Tag> condition, const Vectors& b) const {
        return {hn::IfThenElse(condition, x, b.x), hn::IfThenElse(condition, y, b.y),
                hn::IfThenElse(condition, z, b.z)};
    }
};

template <class Tag>
HWY_INLINE Vectors<Tag> splat(const Vec3& value) {
    return {splat<Tag>(value.x), splat<Tag>(value.y), splat<Tag>(value.z)};
}

/// Whole blocks of rows, in arrays with this stride.
struct Rows {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t stride = 0;
};

/// Calls task(rows). A small system is always one range, and gets code of its own with that as
/// constants: otherwise a third of its step goes to working out addresses.
template <class Task>
HWY_INLINE auto for_rows(const Rows& rows, const Task& task) {
    if constexpr (lanes<Broad> >= row_block) {
        if (rows.stride == row_block) return task(Rows{0, row_block, row_block});
        if (rows.stride == 2 * row_block) return task(Rows{0, 2 * row_block, 2 * row_block});
        if (rows.stride == 3 * row_block) return task(Rows{0, 3 * row_block, 3 * row_block});
    }
    return task(rows);
}

/// A Vec3Rows as a plain pointer, which the compiler can keep in a register across stores.
template <class Number>
struct Columns {
    template <class Values>
    HWY_INLINE Columns(Values& values, const Rows& rows) : x(values.data()), stride(rows.stride) {}

    template <class Tag>
    HWY_INLINE Vectors<Tag> load(Tag tag, std::size_t row) const {
        return {hn::LoadU(tag, x + row), hn::LoadU(tag, x + stride + row),
                hn::LoadU(tag, x + 2 * stride + row)};
    }
    template <class Tag>
    HWY_INLINE Vectors<Tag> in_every_lane(Tag tag, std::size_t row) const {
        return {hn::Set(tag, x[row]), hn::Set(tag, x[stride + row]),
                hn::Set(tag, x[2 * stride + row])};
    }
    template <class Tag>
    HWY_INLINE void store(std::size_t row, const Vectors<Tag>& values) const {
        hn::StoreU(values.x, Tag(), x + row);
        hn::StoreU(values.y, Tag(), x + stride + row);
        hn::StoreU(values.z, Tag(), x + 2 * stride + row);
    }

    Number* x;
    std::size_t stride;
};

using Input = Columns<const double>;
using Output = Columns<double>;

/// Calls task(tag, row) for whole blocks of rows. Every kernel cuts them alike, so that each load
/// finds its numbers in one earlier store.
template <class Tag = Wide, class Task>
HWY_INLINE void for_blocks(const Rows& rows, const Task& task) {
    // The odd block goes first, so that its waiting overlaps with the others' work.
    if (rows.begin < rows.end && (rows.end - rows.begin) % lanes<Tag> != 0)
        task(Narrow(), rows.end - lanes<Narrow>);
    for (std::size_t row = rows.begin; row + lanes<Tag> <= rows.end; row += lanes<Tag>)
        task(Tag(), row);
}

enum class Order { outward, inward };

/// The blocks of for_blocks(), in order.
template <Order Way, class Tag = Wide, class Task>
HWY_INLINE void for_blocks_in(const Rows& rows, const Task& task) {
    const std::size_t wide = rows.end - rows.end % lanes<Tag>;
    if (Way == Order::inward && wide < rows.end) task(Narrow(), wide);
    for (std::size_t done = 0; done < wide; done += lanes<Tag>)
        task(Tag(), Way == Order::outward ? done : wide - lanes<Tag> - done);
    if (Way == Order::outward && wide < rows.end) task(Narrow(), wide);
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
