#include "planet/ground/exact_noise.h"

#include <glm/gtc/quaternion.hpp>

#include "core/math/curve.h"
#include "core/math/hash.h"
#include "core/math/vectorized.h"

namespace nebula {
namespace {

/// What a step along each axis adds to a cell's key.
constexpr std::array<std::uint32_t, 3> key_steps{0x8da6b343U, 0xd8163841U, 0xcb1ab31fU};

struct CellCorner {
    explicit CellCorner(std::uint32_t number)
        : place(number & 1U, number >> 1U & 1U, number >> 2U),
          key((number & 1U) * key_steps[0] + (number >> 1U & 1U) * key_steps[1] +
              (number >> 2U) * key_steps[2]) {}

    Vec3f place;
    std::uint32_t key;
};

std::uint32_t scrambled(std::uint32_t key) {
    key = (key ^ key >> 15U) * 0x2c1b3c6dU;
    key = (key ^ key >> 13U) * 0x297a2d39U;
    return key ^ key >> 16U;
}

/// From -1 to 1, out of one of a hash's three fields.
float tenth_bits(std::uint32_t bits, std::uint32_t field) {
    return static_cast<float>(static_cast<std::int32_t>(bits >> 10U * field & 1023U)) *
               (1 / 511.5F) -
           1;
}

Vec3f hashed_vector(std::uint32_t bits) {
    return {tenth_bits(bits, 0), tenth_bits(bits, 1), tenth_bits(bits, 2)};
}

/// A corner's share of a place that is `offset` from it. The eight add up to 1.
float corner_weight(const Vec3f& offset) {
    const auto along = [](float x) {
        const float t = 1 - std::abs(x);
        return t * t * t * (10 + t * (6 * t - 15));
    };
    return along(offset.x) * along(offset.y) * along(offset.z);
}

/// Within a thousandth.
float sine_of_turns(float turns) {
    const float t = turns - std::floor(turns + 0.5F);
    const float parabola = 8 * t * (1 - 2 * std::abs(t));
    return parabola * (0.775F + 0.225F * std::abs(parabola));
}

glm::dmat3 random_turn(std::uint64_t seed) {
    Random random(seed, 0);
    const std::array parts{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1),
                           random.uniform(-1, 1)};
    return glm::mat3_cast(normalize(glm::dquat(parts[0], parts[1], parts[2], parts[3])));
}

}  // namespace

NoiseLattice::NoiseLattice(std::uint64_t seed, double cell_size)
    : size(cell_size), turn(random_turn(seed)), key(static_cast<std::uint32_t>(hash(seed, 1))) {}

float NoiseLattice::shown(double footprint) const {
    return static_cast<float>(1 - ramp(0.25, 0.6, footprint / size));
}

std::vector<NoiseLattice> lattice_ladder(std::uint64_t seed, double largest, double finest,
                                         double ratio) {
    std::vector<NoiseLattice> ladder;
    for (double size = largest; size >= finest;) {
        ladder.emplace_back(hash(seed, ladder.size()), size);
        size /= ratio;
    }
    return ladder;
}

LatticeCells::LatticeCells(const ExactBatch& places, const NoiseLattice& lattice)
    : turn_(lattice.turn) {
    within_.count = places.count;
    keys_.fill(lattice.key);
    const glm::dmat3 to_cells = glm::transpose(lattice.turn) / lattice.size;
    const std::array fractions{&within_.x, &within_.y, &within_.z};
    vectorized([&] {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Vec3 row = to_cells[static_cast<int>(axis)];
            FloatBatch& fraction = *fractions[axis];
            for (std::size_t i = 0; i < places.count; ++i) {
                const double cells =
                    row.x * places.x[i] + row.y * places.y[i] + row.z * places.z[i];
                const double whole = std::floor(cells);
                fraction[i] = static_cast<float>(cells - whole);
                keys_[i] +=
                    static_cast<std::uint32_t>(static_cast<std::int32_t>(whole)) * key_steps[axis];
            }
        }
    });
}

PointBatch LatticeCells::turned(const PointBatch& vectors) const {
    PointBatch found;
    const glm::mat3 turn = turn_;
    for (std::size_t i = 0; i < within_.count; ++i) found.set(i, turn * vectors[i]);
    return found;
}

FloatBatch LatticeCells::noise() const {
    return vectorized([&] {
        FloatBatch sum{};
        for (std::uint32_t number = 0; number < 8; ++number) {
            const CellCorner corner(number);
            for (std::size_t i = 0; i < within_.count; ++i) {
                const Vec3f offset = within_[i] - corner.place;
                const std::uint32_t bits = scrambled(keys_[i] + corner.key);
                // The value keeps the lattice from showing as a grid of zeros.
                sum[i] += corner_weight(offset) * (4 * dot(hashed_vector(bits), offset) +
                                                   1.7F * tenth_bits(bits * 0x9e3779b1U, 2));
            }
        }
        return sum;
    });
}

LatticeCells::Stripes LatticeCells::stripes(const PointBatch& across) const {
    return vectorized([&] {
        const PointBatch waves = turned(across);
        Stripes sum{};
        for (std::uint32_t number = 0; number < 8; ++number) {
            const CellCorner corner(number);
            for (std::size_t i = 0; i < within_.count; ++i) {
                const Vec3f offset = within_[i] - corner.place;
                const float phase =
                    dot(offset, waves[i]) + 0.5F * tenth_bits(scrambled(keys_[i] + corner.key), 1);
                const float weight = corner_weight(offset);
                sum.cos[i] += weight * sine_of_turns(phase + 0.25F);
                sum.sin[i] += weight * sine_of_turns(phase);
            }
        }
        return sum;
    });
}

FloatBatch LatticeCells::spots(const PointBatch& up, float blur) const {
    return vectorized([&] {
        const PointBatch ups = turned(up);
        FloatBatch sum{};
        for (std::uint32_t number = 0; number < 8; ++number) {
            const CellCorner corner(number);
            for (std::size_t i = 0; i < within_.count; ++i) {
                const std::uint32_t bits = scrambled(keys_[i] + corner.key);
                const Vec3f offset = within_[i] - corner.place - 0.35F * hashed_vector(bits);
                const float above = dot(offset, ups[i]);
                const float dice = tenth_bits(scrambled(bits), 0);
                const float own = (0.003F + 0.03F * dice * dice * dice * dice) *
                                  std::max(1 - 6.25F * above * above, 0.0F);
                const float blurred = std::min(own + 2 * blur * blur + 1e-9F, 0.25F);
                const float fade =
                    std::max(1 - (dot(offset, offset) - above * above) / blurred, 0.0F);
                sum[i] += fade * fade * fade * own / blurred;
            }
        }
        return sum;
    });
}

// A crater lies within 0.2 of its corner and reaches 0.8 from there, so no other cell sees it.
LatticeCells::Pits LatticeCells::craters(const PointBatch& up, float share) const {
    return vectorized([&] {
        constexpr float reach = 1.75F;
        const PointBatch ups = turned(up);
        Pits sum{};
        for (std::uint32_t number = 0; number < 8; ++number) {
            const CellCorner corner(number);
            for (std::size_t i = 0; i < within_.count; ++i) {
                const std::uint32_t bits = scrambled(keys_[i] + corner.key);
                const Vec3f dice = 0.5F + 0.5F * hashed_vector(scrambled(bits));
                const Vec3f offset = within_[i] - corner.place - 0.2F * hashed_vector(bits);
                const float above = dot(offset, ups[i]);
                const float radius = (0.2F + 0.25F * dice.x * dice.x) *
                                     std::sqrt(std::max(1 - 4 * above * above, 0.0F)) *
                                     (dice.y < share ? 1.0F : 0.0F);
                const float out =
                    std::min(std::sqrt(std::max(dot(offset, offset) - above * above, 0.0F)) /
                                 std::max(radius, 1e-6F),
                             reach);
                const float apron = std::min((reach - out) / (reach - 1), 1.0F);
                const float sharp = std::min(out * out - 0.78F, 0.22F * apron * apron * apron);
                const float fade = 1 - out * out / (reach * reach);
                const float worn = (out * out - 0.62F) * fade * fade * fade;
                // Most are old, and have slumped into soft dimples.
                const float fresh = dice.z * dice.z * dice.z;
                sum.height[i] += radius * (0.38F * fresh * sharp + 0.2F * (1 - fresh) * worn);
                sum.rubble[i] += fresh * fresh * fresh * apron * apron;
            }
        }
        return sum;
    });
}

}  // namespace nebula
