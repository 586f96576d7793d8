#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "gravity/integrators/state_visitor.h"

/// Everhart's method of 15th order: the acceleration over a step is the polynomial through its
/// values at the eight Gauss-Radau nodes, found by iteration and integrated twice.
namespace nebula::radau {

inline constexpr std::size_t degree = 7;

/// As shares of the step: the roots of P7 + P8.
inline constexpr std::array<double, degree + 1> nodes{0,
                                                      0.05626256053692214647,
                                                      0.18024069173689236499,
                                                      0.35262471711316963737,
                                                      0.54715362633055538300,
                                                      0.73421017721541053152,
                                                      0.88532094683909576809,
                                                      0.97752061356128750189};

using Matrix = std::array<std::array<double, degree + 1>, degree + 1>;

/// About Newton's basis, N_k(s) = (s - nodes[0]) ... (s - nodes[k - 1]).
struct Tables {
    Matrix power{};        ///< [k][j]: the coefficient of s^j in N_k.
    Matrix once{};         ///< [i][k]: N_k integrated up to node i.
    Matrix twice{};        ///< [i][k]: integrated twice.
    Matrix inverse_gap{};  ///< [i][k]: 1 / (nodes[i] - nodes[k]).
};

constexpr Tables make_tables() {
    Tables t;
    t.power[0][0] = 1;
    for (std::size_t k = 1; k <= degree; ++k) {
        for (std::size_t j = 1; j <= k; ++j)
            t.power[k][j] = t.power[k - 1][j - 1] - nodes[k - 1] * t.power[k - 1][j];
    }
    for (std::size_t i = 1; i <= degree; ++i) {
        for (std::size_t k = 0; k <= degree; ++k) {
            if (k < i) t.inverse_gap[i][k] = 1 / (nodes[i] - nodes[k]);
            double reached = nodes[i];
            for (std::size_t j = 0; j <= k; ++j, reached *= nodes[i]) {
                t.once[i][k] += t.power[k][j] * reached / static_cast<double>(j + 1);
                t.twice[i][k] +=
                    t.power[k][j] * reached * nodes[i] / static_cast<double>((j + 1) * (j + 2));
            }
        }
    }
    return t;
}

inline constexpr Tables tables = make_tables();

/// A step is this many times the shortest time scale of any pair. The error then lies near
/// 16^-15, below rounding; on a circle that is 36 steps an orbit.
inline constexpr double step_share = 0.25;

/// One over the square of a pair's time scale: how soon it passes, or falls together.
inline double rate_squared(const State& relative, double gm) {
    const double squared = length_squared(relative.position);
    return gm == 0 ? 0 : (length_squared(relative.velocity) + gm / std::sqrt(squared)) / squared;
}

/// `Numbers` is a std::array or std::vector of doubles, with one for each coordinate.
template <class Numbers>
class Scheme {
public:
    explicit Scheme(const Numbers& zeros = {}) : position_rest_(zeros), velocity_rest_(zeros) {
        coefficients_.fill(zeros);
    }

    /// Room for one step's work, which need not outlive it.
    struct Scratch {
        std::array<Numbers, degree + 1> differences;
        Numbers term;
    };

    struct Coordinates {
        double* position;
        double* velocity;
        double* acceleration;
    };

    /// `forces(node)` fills at.acceleration from at.position and at.velocity; the velocity is kept
    /// up only if `uses_velocity`. On return `at` holds the state at the end.
    template <class Forces>
    void advance(const double* position, const double* velocity, double duration,
                 bool uses_velocity, const Coordinates& at, Scratch& scratch,
                 const Forces& forces) {
        const std::size_t count = position_rest_.size();
        scratch.term = position_rest_;
        std::copy_n(position, count, at.position);
        std::copy_n(velocity, count, at.velocity);
        forces(0);
        predict(duration, at.acceleration, scratch);
        double size = 0;
        for (const double a : scratch.differences[0]) size = std::max(size, std::abs(a));

        double last_change = 0;
        for (int round = 0; round < 12; ++round) {
            double change = 0;
            for (std::size_t node = 1; node <= degree; ++node) {
                move_to_node(node, position, velocity, uses_velocity, at, scratch);
                forces(node);
                change = fit_node(node, at.acceleration, scratch);
            }
            // Each round shrinks the change by about the same factor, which tells what is left.
            const double left = round == 0 ? change : change * change / last_change;
            if (!(left > 1e-16 * size) || (round > 1 && change >= last_change)) break;
            last_change = change;
        }
        finish(position, velocity, at, scratch);
    }

    /// A body's state at a share of the last step. Its x is coordinate `first`, and y and z follow
    /// `stride` apart.
    State state_at(const State& start, std::size_t first, std::size_t stride, double share) const {
        Vec3 once(0);
        Vec3 twice(0);
#pragma GCC unroll 8
        for (std::size_t j = degree + 1; j > 0; --j) {
            const Numbers& all = coefficients_[j - 1];
            const Vec3 coefficient(all[first], all[first + stride], all[first + 2 * stride]);
            const auto order = static_cast<double>(j);
            once = once * share + coefficient * (1 / order);
            twice = twice * share + coefficient * (1 / (order * (order + 1)));
        }
        const double time = share * duration_;
        return start + State{(start.velocity + twice * time) * time, once * time};
    }

    /// Of the last step; 0 before the first.
    double duration() const { return duration_; }

    void visit(StateVisitor& visitor) {
        visitor.number(duration_);
        visitor.numbers(position_rest_);
        visitor.numbers(velocity_rest_);
        for (Numbers& numbers : coefficients_) visitor.numbers(numbers);
    }

private:
    /// The first guess carries the last step's polynomial on.
    void predict(double duration, const double* acceleration, Scratch& scratch) {
        const double stretch = duration / duration_;
        const bool near = std::abs(stretch) < 4;
        duration_ = duration;
        scratch.differences.fill(scratch.term);
        std::ranges::copy_n(acceleration, std::ssize(scratch.term), scratch.differences[0].begin());
        Numbers& guess = scratch.term;
        for (std::size_t node = 1; node <= degree; ++node) {
            guess = near ? coefficients_[degree] : scratch.differences[0];
            const double s = 1 + stretch * nodes[node];
            for (std::size_t j = near ? degree : 0; j-- > 0;) {
                for (std::size_t i = 0; i < guess.size(); ++i)
                    guess[i] = guess[i] * s + coefficients_[j][i];
            }
            fit_node(node, guess.data(), scratch);
        }
    }

    /// The polynomial with these weights on Newton's basis, small terms first.
    static double weigh(const std::array<double, degree + 1>& weights, const Scratch& scratch,
                        std::size_t i) {
        double sum = 0;
#pragma GCC unroll 8
        for (std::size_t k = degree + 1; k > 0; --k)
            sum += scratch.differences[k - 1][i] * weights[k - 1];
        return sum;
    }

    void move_to_node(std::size_t node, const double* position, const double* velocity,
                      bool uses_velocity, const Coordinates& at, const Scratch& scratch) const {
        const double h = duration_;
        const std::size_t count = position_rest_.size();
#pragma omp simd
        for (std::size_t i = 0; i < count; ++i) {
            const double moved =
                (velocity[i] * nodes[node] + weigh(tables.twice[node], scratch, i) * h) * h;
            at.position[i] = position[i] + (position_rest_[i] + moved);
        }
        for (std::size_t i = 0; uses_velocity && i < count; ++i) {
            at.velocity[i] = velocity[i] + weigh(tables.once[node], scratch, i) * h;
        }
    }

    /// Makes the polynomial pass through the values at a node, which it overwrites. For the last
    /// node, returns by how much its difference moved.
    static double fit_node(std::size_t node, double* values, Scratch& scratch) {
        const std::size_t count = scratch.term.size();
        for (std::size_t k = 0; k < node; ++k) {
            const double* lower = scratch.differences[k].data();
            const double inverse_gap = tables.inverse_gap[node][k];
#pragma omp simd
            for (std::size_t i = 0; i < count; ++i)
                values[i] = (values[i] - lower[i]) * inverse_gap;
        }
        double change = 0;
        for (std::size_t i = 0; node == degree && i < count; ++i) {
            change = std::max(change, std::abs(values[i] - scratch.differences[node][i]));
        }
        std::copy_n(values, count, scratch.differences[node].begin());
        return change;
    }

    /// Adds to a sum whose part below its last bit is kept in `rest`.
    static double add_compensated(double sum, double& rest, double term) {
        const double wanted = term + rest;
        const double total = sum + wanted;
        rest = wanted - (total - sum);
        return total;
    }

    void finish(const double* position, const double* velocity, const Coordinates& at,
                const Scratch& scratch) {
        for (std::size_t i = 0; i < position_rest_.size(); ++i) {
            double once = 0;
            double twice = 0;
            for (std::size_t j = degree + 1; j-- > 0;) {
                double coefficient = 0;
                for (std::size_t k = degree + 1; k-- > j;)
                    coefficient += scratch.differences[k][i] * tables.power[k][j];
                coefficients_[j][i] = coefficient;
                // Dividing, since a rounded reciprocal would err the same way at every step.
                once += coefficient / static_cast<double>(j + 1);
                twice += coefficient / static_cast<double>((j + 1) * (j + 2));
            }
            const double coasted =
                add_compensated(position[i], position_rest_[i], velocity[i] * duration_);
            at.position[i] = add_compensated(coasted, position_rest_[i],
                                             (twice * duration_ + velocity_rest_[i]) * duration_);
            at.velocity[i] = add_compensated(velocity[i], velocity_rest_[i], once * duration_);
        }
    }

    double duration_ = 0;
    Numbers position_rest_;
    Numbers velocity_rest_;
    std::array<Numbers, degree + 1>
        coefficients_;  ///< Of the acceleration, by powers of the share.
};

/// With nothing to limit them, steps grow fourfold from 1.
inline double next_duration(double rate_squared, double last_duration) {
    if (rate_squared > 0) return step_share / std::sqrt(rate_squared);
    return std::max(4 * std::abs(last_duration), 1.0);
}

}  // namespace nebula::radau
