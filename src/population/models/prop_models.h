#pragma once

#include "planet/settings/population_settings.h"

namespace nebula {

inline constexpr std::size_t built_in_shapes = 3;

/// Generated, and the same on every call.
PropMesh built_in_mesh(PropModel model, std::size_t shape);

/// One of an element's meshes and, if that is a built-in model, one of its shapes.
struct MeshChoice {
    std::size_t mesh = 0;
    std::size_t shape = 0;
};
MeshChoice choose_mesh(const ElementSettings& element, std::uint32_t prop_id);

/// "pine 2", or the file as the planet names it.
std::string mesh_name(const ElementSettings& element, const MeshChoice& choice);

}  // namespace nebula
