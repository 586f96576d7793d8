#pragma once

#include "planet/climate/globe_grid.h"

namespace nebula {

/// How something moves between the cells of a grid, on a sphere of radius 1.
struct Transport {
    explicit Transport(const GlobeGrid& globe)
        : grid(globe), from(globe.size()), loss(globe.size()) {}

    /// Adds diffusion, which east and west is `eastward` times as strong.
    void mix(const GlobeField& strengths, double eastward);

    /// Adds a flow. If it `heaps`, what it carries gathers where it converges.
    void carry(const std::vector<Vec2>& velocities, bool heaps);

    struct Sides {
        double west = 0;
        double east = 0;
        double south = 0;
        double north = 0;
    };
    const GlobeGrid& grid;
    std::vector<Sides> from;  ///< What a cell gains for each unit in its neighbors,
    GlobeField loss;          ///< and loses for each of its own.
};

/// The size and phase of a swing. The standard library's would spend its time on infinities.
struct Swing {
    double real = 0;
    double imaginary = 0;

    Swing operator+(const Swing& b) const { return {real + b.real, imaginary + b.imaginary}; }
    Swing operator-(const Swing& b) const { return {real - b.real, imaginary - b.imaginary}; }
    Swing operator*(double b) const { return {real * b, imaginary * b}; }
    Swing operator*(const Swing& b) const {
        return {real * b.real - imaginary * b.imaginary, real * b.imaginary + imaginary * b.real};
    }
};

/// Finds the field at which a transport, a decay and a source cancel in every cell. Each row is
/// solved exactly for its neighbors as they stand, so east and west count alike.
template <class Number>
class Balance {
public:
    /// The transport must outlive it.
    Balance(const Transport& transport, const std::vector<Number>& decays);

    /// Brings `field` nearer. `haste`, from 1 to 2, overshoots, which helps where mixing outweighs
    /// decay.
    void relax(const std::vector<Number>& sources, std::vector<Number>& field, int sweeps,
               double haste = 1) const;

private:
    void relax_row(std::size_t row, const std::vector<Number>& sources, std::vector<Number>& field,
                   double haste, std::vector<Number>& own) const;

    const Transport& transport_;
    std::vector<Number> pivots_;  ///< Inverted.
    std::vector<Number> ties_;    ///< What each cell owes to the first of its row.
};

}  // namespace nebula
