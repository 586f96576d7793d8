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

/// All have one material, whose small textures are a palette of their swatches and their own
/// colors.
void add_props(const PopulationSettings& settings, PropBatches props, PropLayout layout,
               const PartSink& sink, const Progress& progress);

}  // namespace nebula
