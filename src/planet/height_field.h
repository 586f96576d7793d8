#pragma once

#include <optional>
#include <span>
#include <vector>

#include "noise/simplex.h"
#include "planet/planet_settings.h"

namespace nebula {

/// The sum of a planet's layers, as a function of direction.
class HeightField {
public:
    /// The settings must have no conflicts.
    explicit HeightField(const PlanetSettings& settings);

    /// Heights, as fractions of the radius, in unit directions. A direction's bits depend neither
    /// on its place in the list nor on threads or processor.
    void sample(std::span<const Vec3f> directions, std::span<float> heights) const;

private:
    struct Term {
        Layer layer;
        std::vector<Octave> octaves;
        std::optional<std::size_t> mask;  ///< An earlier term.
        bool needed = false;              ///< It is enabled, or masks a term that is needed.
    };

    void evaluate(const Term& term, const PointBatch& points, std::span<const FloatBatch> earlier,
                  FloatBatch& values) const;

    std::vector<Term> terms_;
};

}  // namespace nebula
