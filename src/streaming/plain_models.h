#pragma once

#include "streaming/prop_catalog.h"

/// The renderer's props, as plain meshes and textures.
namespace nebula {

std::vector<ModelPart> plain_model(ScatterModel model, std::size_t shape);

/// `column` is how far across its swatches its colors are taken, from 0 up to 1.
std::vector<ModelPart> plain_model(const PropMesh& mesh, const PopulationSettings& population,
                                   SwatchSet set, float column);

}  // namespace nebula
