#include "population/candidates.h"

#include <array>
#include <numeric>

#include "core/math/hash.h"
#include "core/math/places.h"
#include "core/math/vectorized.h"
#include "noise/points.h"

namespace nebula {
namespace {

/// Marsaglia's way to an even direction needs no sine. A draw outside the unit disc is repeated.
struct Draw {
    explicit Draw(Random& random) : x(random.uniform(-1, 1)), y(random.uniform(-1, 1)) {}

    double square() const { return x * x + y * y; }
    Vec3f direction() const {
        const double stretch = 2 * std::sqrt(std::max(1 - square(), 0.0));
        return {stretch * x, stretch * y, 1 - 2 * square()};
    }

    double x;
    double y;
};

/// At most a batch. All that still lack a direction draw together, so that the compiler can use
/// vectors and no branch is guessed wrong.
void draw_directions(std::uint64_t seed, std::uint64_t first, std::span<Vec3f> directions) {
    std::array<std::uint64_t, batch_size> lacking;
    std::iota(lacking.begin(), lacking.end(), first);
    std::array<FloatBatch, 3> drawn;
    std::array<double, batch_size> squares;
    for (std::size_t count = directions.size(), round = 0; count > 0; ++round) {
        for (std::size_t i = 0; i < count; ++i) {
            Random random(seed, lacking[i]);
            random.skip(2 * round);
            const Draw draw(random);
            const Vec3f direction = draw.direction();
            drawn[0][i] = direction.x;
            drawn[1][i] = direction.y;
            drawn[2][i] = direction.z;
            squares[i] = draw.square();
        }
        std::size_t left = 0;
        for (std::size_t i = 0; i < count; ++i) {
            directions[lacking[i] - first] = {drawn[0][i], drawn[1][i], drawn[2][i]};
            lacking[left] = lacking[i];
            left += squares[i] >= 1 ? 1U : 0U;
        }
        count = left;
    }
}

Vec3f direction_within(std::span<const Cap> caps, Random random) {
    const Cap& cap = caps[random.below(caps.size())];
    const double drop = random.uniform() * cap.reach * cap.reach / 2;
    const auto [sin, cos] = portable::sin_cos_degrees(random.uniform(0, 360));
    return local_axes(normalize(Vec3(cap.center))) *
           Vec3(Vec2(cos, sin) * std::sqrt(drop * (2 - drop)), 1 - drop);
}

}  // namespace

Prop Candidates::operator[](std::uint64_t number) const {
    Random random(seed, number);
    Draw draw(random);
    while (draw.square() >= 1) draw = Draw(random);
    const auto scale = static_cast<float>(random.uniform(element.min_scale, element.max_scale));
    const double altitude = random.uniform(group.min_altitude, group.max_altitude);
    return {within.empty() ? draw.direction() : direction_within(within, {~seed, number}),
            static_cast<float>(top + altitude), scale,
            static_cast<float>(*element.footprint * scale),
            static_cast<std::uint32_t>(random.bits())};
}

void Candidates::find_directions(std::uint64_t first, std::span<Vec3f> directions) const {
    if (!within.empty()) {
        for (std::size_t i = 0; i < directions.size(); ++i)
            directions[i] = direction_within(within, {~seed, first + i});
        return;
    }
    for (std::size_t done = 0; done < directions.size(); done += batch_size) {
        const std::span part =
            directions.subspan(done, std::min(batch_size, directions.size() - done));
        vectorized([&] { draw_directions(seed, first + done, part); });
    }
}

}  // namespace nebula
