#include "noise/simplex.h"

#include "core/math/hash.h"
#include "noise/lattice_hash.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "noise/simplex.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nebula::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, 16>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;
constexpr FloatTag floats;
constexpr WordTag words;

// The 12 gradients point to a cube's edges. Components are 0 or +-2: floats whose three low bytes
// are zero, so that one byte shuffle looks up a component for every lane.
constexpr std::uint8_t plus = 0x40;
constexpr std::uint8_t minus = 0xC0;
using GradientTable = std::array<std::uint8_t, 16>;
alignas(16) constexpr GradientTable gradient_x{plus, minus, plus, minus, plus, minus, plus, minus};
alignas(16) constexpr GradientTable gradient_y{plus, plus, minus, minus, 0,    0,
                                               0,    0,    plus,  minus, plus, minus};
alignas(16) constexpr GradientTable gradient_z{0,     0,     0,    0,    plus,  plus,
                                               minus, minus, plus, plus, minus, minus};

// Just under one over the largest sum that four corners can make.
constexpr float normalizer = 38.44F;

HWY_INLINE Floats splat(float value) {
    return hn::Set(floats, value);
}
HWY_INLINE Words word(std::uint32_t value) {
    return hn::Set(words, value);
}

/// The component of gradient number floor(12 * (the hash's upper 16 bits) / 65536).
HWY_INLINE Floats component(const GradientTable& table, Words hashed) {
#if HWY_TARGET == HWY_SCALAR
    const std::uint32_t index = ((hn::GetLane(hashed) >> 16U) * 12U) >> 16U;
    return hn::BitCast(floats, word(std::uint32_t{table[index]} << 24U));
#elif HWY_TARGET == HWY_WASM
    // It has no MulHigh of its own, and any index beyond the table gives 0.
    const hn::Repartition<std::uint8_t, FloatTag> bytes;
    const Words upper = hn::ShiftRight<16>(hashed);
    const Words index = hn::Or(hn::ShiftLeft<10>(upper + upper + upper), word(0x00808080));
    return hn::BitCast(
        floats, hn::TableLookupBytes(hn::Load(bytes, table.data()), hn::BitCast(bytes, index)));
#else
    const hn::Repartition<std::uint16_t, FloatTag> halves;
    const hn::Repartition<std::uint8_t, FloatTag> bytes;
    const auto in_top_byte = hn::MulHigh(hn::BitCast(halves, hashed), hn::Set(halves, 12 * 256));
    const auto entries = hn::LoadDup128(bytes, table.data());
    if constexpr (HWY_TARGET <= HWY_AVX3) {
        // A mask register clears the other bytes at no cost.
        const auto top = hn::BitCast(bytes, word(0xFF000000)) != hn::Zero(bytes);
        return hn::BitCast(
            floats, hn::IfThenElseZero(
                        top, hn::TableLookupBytes(entries, hn::BitCast(bytes, in_top_byte))));
    }
    const auto index = hn::Or(hn::BitCast(words, in_top_byte), word(0x00808080));
    return hn::BitCast(floats, hn::TableLookupBytesOr0(entries, hn::BitCast(bytes, index)));
#endif
}

/// `falloff` is 0.5 less the squared distance. At 0.5, the square of a cell's height, a corner's
/// reach ends just where its cells do; the common 0.6 leaves small cliffs.
HWY_INLINE Floats corner(Words linear_hash, Floats falloff, Floats x, Floats y, Floats z) {
    const Words hashed = hn::Xor(linear_hash, hn::ShiftRight<15>(linear_hash)) * word(scrambler);
    // These products are exact, so fusing them changes no bit.
    const Floats slope =
        hn::MulAdd(component(gradient_z, hashed), z,
                   hn::MulAdd(component(gradient_y, hashed), y, component(gradient_x, hashed) * x));
    const Floats inside = hn::Max(falloff, hn::Zero(floats));
    const Floats squared = inside * inside;
    return squared * squared * slope;
}

HWY_INLINE Words cell_number(Floats whole) {
    return hn::BitCast(words, whole + splat(cell_number_bias));
}

/// With mask registers, a sum in some lanes is one instruction; without, clearing the term is
/// quicker.
template <class Vector>
HWY_INLINE Vector plus_if(hn::Mask<FloatTag> condition, Vector value, Vector term) {
    const auto mask = hn::RebindMask(hn::DFromV<Vector>(), condition);
    if constexpr (HWY_TARGET <= HWY_AVX3) return hn::IfThenElse(mask, value + term, value);
    return value + hn::IfThenElseZero(mask, term);
}

/// Where a vector of points lies in the lattice: the hash of its cell's first corner, and the
/// offset from there.
struct Cell {
    Words first;
    Floats sum;
    Floats x;
    Floats y;
    Floats z;
};

/// The lattice is body-centered cubic, with the coordinates u = y + z, v = x + z, w = x + y.
HWY_INLINE Cell cell_at(const Octave& octave, const PointBatch& lattice, std::size_t at) {
    const Floats frequency = splat(octave.frequency);
    const Floats u = hn::Load(floats, &lattice.x[at]) * frequency + splat(octave.shift.x);
    const Floats v = hn::Load(floats, &lattice.y[at]) * frequency + splat(octave.shift.y);
    const Floats w = hn::Load(floats, &lattice.z[at]) * frequency + splat(octave.shift.z);
    const Floats cell_u = hn::Floor(u);
    const Floats cell_v = hn::Floor(v);
    const Floats cell_w = hn::Floor(w);
    const Floats sum = ((u - cell_u) + (v - cell_v) + (w - cell_w)) * splat(0.5F);
    return {cell_number(cell_u) * word(stride_u) + cell_number(cell_v) * word(stride_v) +
                cell_number(cell_w) * word(stride_w) + word(octave.key),
            sum, sum - (u - cell_u), sum - (v - cell_v), sum - (w - cell_w)};
}

HWY_INLINE Floats noise(const Cell& cell) {
    const auto& [first, sum, x0, y0, z0] = cell;
    const Words last = first + word(stride_u + stride_v + stride_w);

    // The last corner is at (1, 1, 1) / 2.
    const Floats half = splat(0.5F);
    const Floats one = splat(1);
    const Floats x3 = x0 - half;
    const Floats y3 = y0 - half;
    const Floats z3 = z0 - half;
    const Floats falloff0 = half - (x0 * x0 + y0 * y0 + z0 * z0);
    const Floats falloff3 = falloff0 + (sum - splat(0.75F));
    Floats total = corner(first, falloff0, x0, y0, z0) + corner(last, falloff3, x3, y3, z3);

    // The second corner is one unit back from the last along the axis of the least offset; the
    // third is one unit on from the first along that of the greatest.
    const Floats lesser = hn::Min(x0, y0);
    const Floats least = hn::Min(lesser, z0);
    const auto x_least = x0 <= least;
    const auto z_least = z0 < lesser;
    const auto y_least = hn::ExclusiveNeither(x_least, z_least);
    total +=
        corner(plus_if(y_least, plus_if(x_least, first + word(stride_w), word(stride_u - stride_w)),
                       word(stride_v - stride_w)),
               hn::NegMulAdd(splat(2), least - half, falloff3) - one, plus_if(x_least, x3, one),
               plus_if(y_least, y3, one), plus_if(z_least, z3, one));

    const Floats greater = hn::Max(y0, z0);
    const Floats most = hn::Max(x0, greater);
    const auto x_most = x0 > greater;
    const auto z_most = z0 >= most;
    const auto y_most = hn::ExclusiveNeither(x_most, z_most);
    const Floats back = splat(-1);
    total += corner(
        plus_if(z_most,
                plus_if(y_most, first + word(stride_v + stride_w), word(stride_u - stride_v)),
                word(stride_u - stride_w)),
        hn::MulAdd(splat(2), most, falloff0) - one, plus_if(x_most, x0, back),
        plus_if(y_most, y0, back), plus_if(z_most, z0, back));
    return total * splat(normalizer);
}

/// Calls use(first point, noise) for each vector. Cells are found in a loop of their own, since a
/// processor cannot overlap enough chains as long as the whole.
template <class Use>
HWY_INLINE void for_noise(const Octave& octave, const PointBatch& lattice, std::size_t count,
                          const Use& use) {
    constexpr std::size_t lanes = hn::MaxLanes(floats);
    std::array<Cell, batch_size / lanes> cells;
    for (std::size_t i = 0; i < count; i += lanes) cells[i / lanes] = cell_at(octave, lattice, i);
    for (std::size_t i = 0; i < count; i += lanes) use(i, noise(cells[i / lanes]));
}

PointBatch in_lattice_coordinates(const PointBatch& points) {
    PointBatch lattice;
    for (std::size_t i = 0; i < batch_size; ++i) {
        lattice.x[i] = points.y[i] + points.z[i];
        lattice.y[i] = points.x[i] + points.z[i];
        lattice.z[i] = points.x[i] + points.y[i];
    }
    return lattice;
}

}  // namespace

void fractal_kernel(std::span<const Octave> octaves, const PointBatch& points, FloatBatch& sums) {
    const PointBatch lattice = in_lattice_coordinates(points);
    sums.fill(0);
    for (const Octave octave : octaves) {
        const Floats half_amplitude = splat(octave.amplitude * 0.5F);
        for_noise(octave, lattice, points.count, [&](std::size_t i, Floats signal) HWY_ATTR {
            const Floats term = half_amplitude * (signal + splat(1));
            hn::Store(hn::Load(floats, &sums[i]) + term, floats, &sums[i]);
        });
    }
}

void ridged_kernel(std::span<const Octave> octaves, float ridge_weight, const PointBatch& points,
                   FloatBatch& sums) {
    const PointBatch lattice = in_lattice_coordinates(points);
    const Floats gain = splat(ridge_weight > 0 ? ridge_weight : 0);
    FloatBatch weights;
    weights.fill(1);
    sums.fill(0);
    for (const Octave octave : octaves) {
        for_noise(octave, lattice, points.count, [&](std::size_t i, Floats signal) HWY_ATTR {
            const Floats ridge = splat(1) - hn::Abs(signal);
            const Floats value = ridge * ridge * hn::Load(floats, &weights[i]);
            hn::Store(hn::Min(value * gain, splat(1)), floats, &weights[i]);
            hn::Store(hn::Load(floats, &sums[i]) + splat(octave.amplitude) * value, floats,
                      &sums[i]);
        });
    }
}

}  // namespace nebula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nebula {

HWY_EXPORT(fractal_kernel);
HWY_EXPORT(ridged_kernel);

std::vector<Octave> make_octaves(const Spectrum& spectrum) {
    const Vec3& offset = spectrum.offset;
    const Vec3 lattice_offset(offset.y + offset.z, offset.x + offset.z, offset.x + offset.y);
    std::vector<Octave> octaves;
    double frequency = spectrum.frequency;
    double amplitude = 1;
    for (int number = 0; number < spectrum.octaves; ++number) {
        Random random(spectrum.seed, static_cast<std::uint64_t>(number));
        // Noise is zero at lattice points; the shift keeps the octaves' zeros apart.
        const Vec3 shift{random.uniform(), random.uniform(), random.uniform()};
        octaves.push_back({static_cast<float>(frequency), static_cast<float>(amplitude),
                           Vec3f(lattice_offset + shift),
                           static_cast<std::uint32_t>(random.bits())});
        frequency *= spectrum.lacunarity;
        amplitude *= spectrum.persistence;
    }
    return octaves;
}

void fractal_noise(std::span<const Octave> octaves, const PointBatch& points, FloatBatch& sums) {
    HWY_DYNAMIC_DISPATCH(fractal_kernel)(octaves, points, sums);
}

void ridged_noise(std::span<const Octave> octaves, float ridge_weight, const PointBatch& points,
                  FloatBatch& sums) {
    HWY_DYNAMIC_DISPATCH(ridged_kernel)(octaves, ridge_weight, points, sums);
}

}  // namespace nebula
#endif
