#pragma once

#include "gravity/forces/forces.h"

/// What every body's relativity, and the bulges of spinning bodies, add to Newton's pulls.
namespace nebula {

/// On a body at this place relative to the bulge's center, for a source with a gm of 1.
Vec3 bulge_pull(const Bulge& bulge, const Vec3& place);

/// The potential that goes with it.
double bulge_potential(const Bulge& bulge, const Vec3& place);

/// The sources at one moment, for the equations of Einstein, Infeld and Hoffmann.
class PostNewtonianField {
public:
    /// `gravity` must have relativity. Rows after its sources are massless.
    PostNewtonianField(const Gravity& gravity, const Vec3Rows& position, const Vec3Rows& velocity);

    /// Adds the term of each of those rows.
    void add_to(Vec3Rows& acceleration) const;
    /// That of another massless body.
    Vec3 on(const State& body) const;

private:
    struct Term;

    /// Each has a number for every row: three for a vector.
    enum Part : std::size_t { place = 0, speed = 3, pull = 6, depth = 9, parts };
    const double* column(std::size_t part) const { return &values_[part * stride_]; }
    Vec3 vector(Part part, std::size_t row) const {
        return {column(part)[row], column(part + 1)[row], column(part + 2)[row]};
    }
    Term term_of(std::size_t source) const;

    const Gravity* gravity_;
    std::size_t stride_;
    std::vector<double> values_;
};

/// Adds the bulges' pulls, and relativity if that is every body's.
void add_corrections(const Gravity& gravity, const Vec3Rows& position, const Vec3Rows& velocity,
                     Vec3Rows& acceleration);

}  // namespace nebula
