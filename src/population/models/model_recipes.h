#pragma once

#include "population/models/mesh_builder.h"

/// The built-in models. `shape` is 0, 1 or 2. What stands on land reaches below its origin, so that
/// on a slope it does not hang in the air. Fronts face -Y.
namespace nebula {

// nature_models.cpp
void build_pine(MeshBuilder& b, int shape);
void build_broadleaf(MeshBuilder& b, int shape);
void build_mushroom(MeshBuilder& b, int shape);
void build_cactus(MeshBuilder& b, int shape);
void build_rock(MeshBuilder& b, int shape);
void build_peak(MeshBuilder& b, int shape);

// building_models.cpp
void build_house(MeshBuilder& b, int shape);
void build_tower(MeshBuilder& b, int shape);

// craft_models.cpp
void build_boat(MeshBuilder& b, int shape);
void build_platform(MeshBuilder& b, int shape);
void build_satellite(MeshBuilder& b, int shape);
void build_rocket(MeshBuilder& b, int shape);

}  // namespace nebula
