#pragma once

#include "bake/models/prop_levels.h"
#include "planet/settings/ground_settings.h"
#include "planet/settings/population_settings.h"
#include "streaming/plain_mesh.h"

/// The props that exports have, as the library gives them.
namespace nebula {

/// It stands on its origin with +Z up, and has a size of 1.
struct PlainModel {
    std::array<PlainMesh, prop_level_count> levels;
    PlainMesh collider;    ///< It may be empty, as may the texture.
    PlainTexture texture;  ///< It repeats, and cuts the model out by its alpha.
};

/// One for each of its shapes.
std::vector<PlainModel> plain_models(ScatterModel model, const Color& color);

/// `column` is how far across its swatches its colors are taken, from 0 up to 1.
PlainModel plain_model(const PropMesh& mesh, const PopulationSettings& population, SwatchSet set,
                       float column);

}  // namespace nebula
