#include "noise/cellular.h"

#include "noise/lattice_hash.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise/cellular.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void cellular_kernel(std::span<const Octave> octaves, CellPattern pattern, const PointBatch& points,
                     FloatBatch& sums) {
    // Points keep 0.1 from their cube's walls, so none beyond the 27 cubes searched is nearer than
    // 1.1. Distances stop there, which makes the field continuous.
    constexpr float jitter = 0.8F;
    constexpr float farthest = 1.1F;
    const hn::CappedTag<float, 16> f;
    const hn::RebindToUnsigned<decltype(f)> u;
    const hn::RebindToSigned<decltype(f)> s;
    sums.fill(0);
    for (const Octave& octave : octaves) {
        // From lattice coordinates back to plain ones.
        const Vec3f shift =
            (octave.shift.x + octave.shift.y + octave.shift.z) * 0.5F - octave.shift;
        for (std::size_t i = 0; i < points.count; i += hn::Lanes(f)) {
            auto x = hn::Load(f, &points.x[i]) * hn::Set(f, octave.frequency) + hn::Set(f, shift.x);
            auto y = hn::Load(f, &points.y[i]) * hn::Set(f, octave.frequency) + hn::Set(f, shift.y);
            auto z = hn::Load(f, &points.z[i]) * hn::Set(f, octave.frequency) + hn::Set(f, shift.z);
            const auto whole = hn::Set(f, cell_number_bias);
            const auto home = hn::BitCast(u, hn::Floor(x) + whole) * hn::Set(u, stride_u) +
                              hn::BitCast(u, hn::Floor(y) + whole) * hn::Set(u, stride_v) +
                              hn::BitCast(u, hn::Floor(z) + whole) * hn::Set(u, stride_w) +
                              hn::Set(u, octave.key);
            x -= hn::Floor(x);
            y -= hn::Floor(y);
            z -= hn::Floor(z);
            auto nearest = hn::Set(f, farthest * farthest);
            auto second = nearest;
            auto nearest_hash = hn::Zero(f);
            for (std::uint32_t a = 0; a < 3; ++a) {
                for (std::uint32_t b = 0; b < 3; ++b) {
                    const auto to_x = hn::Set(f, static_cast<float>(a) - 0.5F) - x;
                    const auto to_y = hn::Set(f, static_cast<float>(b) - 0.5F) - y;
                    for (std::uint32_t c = 0; c < 3; ++c) {
                        const auto linear =
                            home + hn::Set(u, a * stride_u + b * stride_v + c * stride_w);
                        auto bits =
                            hn::Xor(linear, hn::ShiftRight<15>(linear)) * hn::Set(u, scrambler);
                        bits = hn::Xor(bits, hn::ShiftRight<16>(bits));
                        const auto scale = hn::Set(f, jitter * 0x1p-32F);
                        const auto dx = to_x + hn::ConvertTo(f, hn::BitCast(s, bits)) * scale;
                        const auto dy =
                            to_y +
                            hn::ConvertTo(f, hn::BitCast(s, hn::ShiftLeft<10>(bits))) * scale;
                        const auto dz =
                            (hn::Set(f, static_cast<float>(c) - 0.5F) - z) +
                            hn::ConvertTo(f, hn::BitCast(s, hn::ShiftLeft<21>(bits))) * scale;
                        const auto squared = dx * dx + dy * dy + dz * dz;
                        nearest_hash =
                            hn::IfThenElse(squared < nearest,
                                           hn::BitCast(f, hn::ShiftRight<2>(bits)), nearest_hash);
                        second = hn::Min(second, hn::Max(nearest, squared));
                        nearest = hn::Min(nearest, squared);
                    }
                }
            }
            auto value = hn::Sqrt(nearest);
            if (pattern == CellPattern::edges) value = hn::Sqrt(second) - value;
            value *= hn::Set(f, 1 / farthest);
            if (pattern == CellPattern::cells) {
                const auto bits =
                    hn::ShiftRight<8>(hn::BitCast(u, nearest_hash) * hn::Set(u, stride_u));
                value = hn::ConvertTo(f, hn::BitCast(s, bits)) * hn::Set(f, 0x1p-24F);
            }
            hn::Store(hn::Load(f, &sums[i]) + value * hn::Set(f, octave.amplitude), f, &sums[i]);
        }
    }
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(cellular_kernel);

void cellular_noise(std::span<const Octave> octaves, CellPattern pattern, const PointBatch& points,
                    FloatBatch& sums) {
    HWY_DYNAMIC_DISPATCH(cellular_kernel)(octaves, pattern, points, sums);
}

}  // namespace nebula
#endif
