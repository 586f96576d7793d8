#include "population/models/prop_models.h"

#include <fmt/core.h>

#include "population/models/model_recipes.h"

namespace nebula {

PropMesh built_in_mesh(PropModel model, std::size_t shape) {
    constexpr std::array recipes{build_pine, build_broadleaf, build_mushroom,  build_cactus,
                                 build_rock, build_peak,      build_house,     build_tower,
                                 build_boat, build_platform,  build_satellite, build_rocket};
    MeshBuilder builder(hash(static_cast<std::uint64_t>(model), shape));
    recipes.at(static_cast<std::size_t>(model))(builder, static_cast<int>(shape));
    return builder.finish(mesh_name({.meshes = {{model}}}, {0, shape}));
}

MeshChoice choose_mesh(const ElementSettings& element, std::uint32_t prop_id) {
    Random random(prop_id, 0);
    const std::size_t mesh = random.below(element.meshes.size());
    return {mesh, element.meshes[mesh].model
                      ? static_cast<std::size_t>(random.below(built_in_shapes))
                      : 0};
}

std::string mesh_name(const ElementSettings& element, const MeshChoice& choice) {
    const MeshSettings& mesh = element.meshes[choice.mesh];
    return mesh.model ? fmt::format("{} {}", name_of(*mesh.model), choice.shape + 1) : *mesh.file;
}

}  // namespace nebula
