// Two vectors worked as one. Highway includes this once for every target.
#if defined(NEBULA_GRAVITY_TWINS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NEBULA_GRAVITY_TWINS_INL_H
#undef NEBULA_GRAVITY_TWINS_INL_H
#else
#define NEBULA_GRAVITY_TWINS_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
/// Highway's operations, and on AVX2 and WebAssembly the same for twins. A processor overlaps two
/// long chains only if their instructions come by turns; and twins fill one vector of floats.
namespace nebula::HWY_NAMESPACE::hn {

using namespace hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_WASM
struct TwinTag {};

template <class Half>
struct Twins {
    Half low;
    Half high;
};

using OneTwin = ScalableTag<double>;
using TwinVec = Twins<Vec<OneTwin>>;
using TwinFloats = ScalableTag<float>;
inline constexpr OneTwin one_twin;

// NOLINTBEGIN(readability-identifier-naming): the names are Highway's.
using hwy::HWY_NAMESPACE::MaxLanes;
constexpr std::size_t MaxLanes(TwinTag /*tag*/) {
    return 2 * MaxLanes(one_twin);
}

using hwy::HWY_NAMESPACE::Set;
HWY_INLINE TwinVec Set(TwinTag /*tag*/, double value) {
    return {Set(one_twin, value), Set(one_twin, value)};
}

using hwy::HWY_NAMESPACE::Zero;
HWY_INLINE TwinVec Zero(TwinTag tag) {
    return Set(tag, 0);
}

using hwy::HWY_NAMESPACE::LoadU;
HWY_INLINE TwinVec LoadU(TwinTag /*tag*/, const double* from) {
    return {LoadU(one_twin, from), LoadU(one_twin, from + MaxLanes(one_twin))};
}

using hwy::HWY_NAMESPACE::StoreU;
HWY_INLINE void StoreU(const TwinVec& values, TwinTag /*tag*/, double* to) {
    StoreU(values.low, one_twin, to);
    StoreU(values.high, one_twin, to + MaxLanes(one_twin));
}

using hwy::HWY_NAMESPACE::DemoteTo;
HWY_INLINE Vec<TwinFloats> DemoteTo(TwinFloats floats, const TwinVec& values) {
    const Half<TwinFloats> half;
    return Combine(floats, DemoteTo(half, values.high), DemoteTo(half, values.low));
}

using hwy::HWY_NAMESPACE::PromoteTo;
HWY_INLINE TwinVec PromoteTo(TwinTag /*tag*/, Vec<TwinFloats> floats) {
    return {PromoteTo(one_twin, LowerHalf(floats)),
            PromoteTo(one_twin, UpperHalf(Half<TwinFloats>(), floats))};
}

using hwy::HWY_NAMESPACE::AllTrue;
HWY_INLINE bool AllTrue(TwinTag /*tag*/, const Twins<Mask<OneTwin>>& mask) {
    return AllTrue(one_twin, And(mask.low, mask.high));
}

#define NEBULA_TWIN_FUNCTION(name)                             \
    using hwy::HWY_NAMESPACE::name;                            \
    template <class... Halves>                                 \
    HWY_INLINE auto name(const Twins<Halves>&... twins) {      \
        return Twins{name(twins.low...), name(twins.high...)}; \
    }
NEBULA_TWIN_FUNCTION(Abs)
NEBULA_TWIN_FUNCTION(And)
NEBULA_TWIN_FUNCTION(IfThenElse)
NEBULA_TWIN_FUNCTION(IfThenElseZero)
NEBULA_TWIN_FUNCTION(IfThenZeroElse)
NEBULA_TWIN_FUNCTION(MaskFromVec)
NEBULA_TWIN_FUNCTION(MulAdd)
NEBULA_TWIN_FUNCTION(Neg)
NEBULA_TWIN_FUNCTION(Sqrt)
#undef NEBULA_TWIN_FUNCTION
// NOLINTEND(readability-identifier-naming)

#define NEBULA_TWIN_OPERATOR(sign)                                      \
    HWY_INLINE auto operator sign(const TwinVec& a, const TwinVec& b) { \
        return Twins{a.low sign b.low, a.high sign b.high};             \
    }
NEBULA_TWIN_OPERATOR(+)
NEBULA_TWIN_OPERATOR(-)
NEBULA_TWIN_OPERATOR(*)
NEBULA_TWIN_OPERATOR(/)
NEBULA_TWIN_OPERATOR(==)
NEBULA_TWIN_OPERATOR(!=)
NEBULA_TWIN_OPERATOR(<)
NEBULA_TWIN_OPERATOR(<=)
#undef NEBULA_TWIN_OPERATOR
#endif

}  // namespace nebula::HWY_NAMESPACE::hn
HWY_AFTER_NAMESPACE();

#endif
