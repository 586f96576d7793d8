#pragma once

#include "bake/prop_batches.h"
#include "export/model/export_options.h"
#include "export/model/parts/part_sink.h"

namespace nebula {

struct PropCount {
    std::size_t props = 0;
    std::size_t triangles = 0;
};

PropCount count_props(const Population& population);

/// Keeps the same share of every element, so that they have no more triangles than this.
void thin_props(Population& population, std::size_t triangles);

/// Those of one model that look alike.
struct PropLikeness {
    AssetMesh mesh;
    std::vector<Placement> placements;
};

/// All have one material, whose small textures are a palette of their swatches and their own
/// colors.
struct PropLooks {
    std::vector<PropLikeness> kinds;
    AssetMaterial material;  ///< With no name.
};

/// It adds only the textures to the sink.
PropLooks prop_looks(const PopulationSettings& settings, PropBatches props, const PartSink& sink,
                     const Progress& progress);

void add_props(const PopulationSettings& settings, PropBatches props, PropLayout layout,
               const PartSink& sink, const Progress& progress);

/// Moves the landmarks out of a population.
Population take_landmarks(Population& population);

/// A node for each of the planet's landmarks, by its name. Those in `models` have their meshes, and
/// the rest only mark a place.
void add_landmarks(const Planet& planet, const Population& models, const StandingHeights& standing,
                   Engine target, const PartSink& sink);

}  // namespace nebula
