#include "gravity/forces/corrections.h"

#include <algorithm>

#include "core/math/vectorized.h"

namespace nebula {
namespace {

/// One over a length, and 0 for none.
inline double nearness_of(const Vec3& apart) {
    const double squared = length_squared(apart);
    return squared > 0 ? 1 / std::sqrt(squared) : 0;
}

}  // namespace

Vec3 bulge_pull(const Bulge& bulge, const Vec3& place) {
    const double nearness = nearness_of(place);
    const Vec3 outward = place * nearness;
    const double sine = dot(outward, bulge.pole);
    const double squared = nearness * nearness;
    return (outward * (5 * sine * sine - 1) - bulge.pole * (2 * sine)) *
           (1.5 * bulge.strength * squared * squared);
}

double bulge_potential(const Bulge& bulge, const Vec3& place) {
    const double nearness = nearness_of(place);
    const double sine = dot(place, bulge.pole) * nearness;
    return bulge.strength * (1.5 * sine * sine - 0.5) * nearness * nearness * nearness;
}

/// What one source adds to a body's acceleration. A depth is the sum of the others' gm over their
/// distances.
struct PostNewtonianField::Term {
    Vec3 position;
    Vec3 velocity;
    Vec3 pull;  ///< Newton's acceleration.
    double own_part;
    double strength;  ///< Its gm over the square of the speed of light.

    Vec3 on(const Vec3& place, const Vec3& own, double depth) const {
        const Vec3 toward = position - place;
        const double nearness = nearness_of(toward);
        const double ahead = dot(toward, velocity);
        const double factor = own_part + length_squared(own) - 4 * (dot(own, velocity) + depth) -
                              1.5 * ahead * ahead * nearness * nearness + 0.5 * dot(toward, pull);
        return ((toward * factor + (velocity - own) * (4 * dot(toward, own) - 3 * ahead)) *
                    (nearness * nearness) +
                pull * 3.5) *
               (strength * nearness);
    }
};

PostNewtonianField::Term PostNewtonianField::term_of(std::size_t source) const {
    const double light = gravity_->relativity->speed_of_light;
    return {vector(place, source), vector(speed, source),
            vector(pull, source) * gravity_->mobility[source],
            2 * length_squared(vector(speed, source)) - column(depth)[source],
            gravity_->gm[source] / (light * light)};
}

PostNewtonianField::PostNewtonianField(const Gravity& gravity, const Vec3Rows& position,
                                       const Vec3Rows& velocity)
    : gravity_(&gravity), stride_(position.stride()), values_(parts * stride_) {
    std::copy_n(position.data(), 3 * stride_, &values_[place * stride_]);
    std::copy_n(velocity.data(), 3 * stride_, &values_[speed * stride_]);
    double* const all = values_.data();
    const std::size_t stride = stride_;
    vectorized([&] {
        for (std::size_t source = 0; source < gravity.sources(); ++source) {
            const Vec3 from = position[source];
            const double gm = gravity.gm[source];
#pragma omp simd simdlen(row_block)
            for (std::size_t row = 0; row < stride; ++row) {
                const double x = from.x - all[row];
                const double y = from.y - all[stride + row];
                const double z = from.z - all[2 * stride + row];
                const double nearness = nearness_of({x, y, z});
                const double strength = gm * nearness * nearness * nearness;
                all[pull * stride + row] += x * strength;
                all[(pull + 1) * stride + row] += y * strength;
                all[(pull + 2) * stride + row] += z * strength;
                all[depth * stride + row] += gm * nearness;
            }
        }
    });
}

void PostNewtonianField::add_to(Vec3Rows& acceleration) const {
    const double* const all = values_.data();
    const double* const mobility = gravity_->mobility.data();
    double* const sums = acceleration.data();
    const std::size_t stride = stride_;
    vectorized([&] {
        for (std::size_t source = 0; source < gravity_->sources(); ++source) {
            const Term term = term_of(source);
            const auto add_row = [=](std::size_t row) {
                const auto at = [=](std::size_t part) {
                    return Vec3(all[part * stride + row], all[(part + 1) * stride + row],
                                all[(part + 2) * stride + row]);
                };
                const Vec3 extra =
                    term.on(at(place), at(speed), all[depth * stride + row]) * mobility[row];
                sums[row] += extra.x;
                sums[stride + row] += extra.y;
                sums[2 * stride + row] += extra.z;
            };
#pragma omp simd simdlen(row_block)
            for (std::size_t row = 0; row < stride; ++row) add_row(row);
        }
    });
}

Vec3 PostNewtonianField::on(const State& body) const {
    double own_depth = 0;
    for (std::size_t source = 0; source < gravity_->sources(); ++source)
        own_depth += gravity_->gm[source] * nearness_of(vector(place, source) - body.position);
    Vec3 sum(0);
    for (std::size_t source = 0; source < gravity_->sources(); ++source)
        sum += term_of(source).on(body.position, body.velocity, own_depth);
    return sum;
}

void add_corrections(const Gravity& gravity, const Vec3Rows& position, const Vec3Rows& velocity,
                     Vec3Rows& acceleration) {
    if (gravity.has_full_relativity())
        PostNewtonianField(gravity, position, velocity).add_to(acceleration);
    const auto add = [&](std::size_t row, const Vec3& extra) {
        acceleration.set(row, acceleration[row] + extra * gravity.mobility[row]);
    };
    for (const Bulge& bulge : gravity.bulges) {
        Vec3 recoil(0);
        for (std::size_t row = 0; row < position.size(); ++row) {
            const Vec3 pull = bulge_pull(bulge, position[row] - position[bulge.source]);
            add(row, pull * gravity.gm[bulge.source]);
            if (row < gravity.sources()) recoil -= pull * gravity.gm[row];
        }
        add(bulge.source, recoil);
    }
}

}  // namespace nebula
