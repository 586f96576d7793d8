#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/math/hash.h"
#include "noise/signed_noise.h"
#include "planet/shape/craters.h"
#include "planet/shape/height_map.h"
#include "planet/shape/remap.h"

namespace nebula {

class FeatureMask;
class Features;

/// What a layer's noise or craters are drawn with.
inline std::uint64_t seed_of(const Layer& layer, std::uint64_t planet_seed) {
    return hash(planet_seed, static_cast<std::uint64_t>(layer.seed));
}

/// The sum of some layers, as a function of direction.
class HeightField {
public:
    /// The layers must have no conflicts, and their images must be loaded. `features` has those
    /// that they name.
    HeightField(const std::vector<Layer>& layers, std::int64_t planet_seed,
                const Progress& progress = {}, const Features* features = nullptr);

    /// Heights, as fractions of the radius, in unit directions. A direction's bits depend neither
    /// on its place in the list nor on threads or processor. `ejecta` may be empty.
    void sample(std::span<const Vec3f> directions, std::span<float> heights,
                std::span<float> ejecta = {}) const;

    FloatBatch sample(const PointBatch& points, FloatBatch* ejecta = nullptr) const;

    /// What the layer of this name adds, or would if it were enabled; 0 if there is none.
    FloatBatch values_of(std::string_view name, const PointBatch& points) const;

    /// The heights in survey_directions(). It reuses, and frees, what the layers found there.
    std::vector<float> survey(const Progress& progress = {});

private:
    struct Term {
        Layer layer;
        Spectrum spectrum;
        std::vector<Octave> octaves;
        std::array<SignedNoise, 3> warp;
        std::optional<CraterField> craters;
        std::optional<HeightMap> map;
        Remap remap;
        std::vector<float> surveyed;      ///< The sums that gave it its range, until survey().
        std::optional<std::size_t> mask;  ///< An earlier term.
        std::shared_ptr<const FeatureMask> within;
        std::shared_ptr<const FeatureMask> avoided;
        bool needed = false;  ///< It is enabled, or masks a term that is needed.
    };

    static Term make_term(const Layer& layer, std::uint64_t planet_seed, const Progress& progress);

    /// Before curve, ground level and strength.
    static void find_sums(const Term& term, const PointBatch& unwarped, FloatBatch& sums,
                          FloatBatch* ejecta);

    /// After the curve. Where `mask`, if there is one, is 0, so are the values.
    static void find_remapped(const Term& term, const PointBatch& points, const FloatBatch* mask,
                              FloatBatch& values, FloatBatch* ejecta);

    /// `first` is the points' place in the survey, if they are of it. With `only`, it gives that
    /// term's values.
    FloatBatch add_up(const PointBatch& points, FloatBatch* ejecta,
                      std::optional<std::size_t> first, std::optional<std::size_t> only = {}) const;

    std::vector<Term> terms_;
};

}  // namespace nebula
