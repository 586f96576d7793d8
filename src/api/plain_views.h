#pragma once

#include "api/boundary.h"

/// The C structs that point into what the streaming layer makes.
namespace nebula::api {

inline nebula_mesh view_of(const PlainMesh& mesh) {
    if (mesh.positions.empty()) return {};
    return {mesh.positions.size(), &mesh.positions[0].x,   &mesh.normals[0].x,
            &mesh.colors[0].x,     &mesh.coordinates[0].x, mesh.triangles.size() / 3,
            mesh.triangles.data()};
}

inline nebula_texture view_of(const PlainTexture& texture) {
    return {texture.width, texture.height, texture.width > 0 ? &texture.texels[0].x : nullptr};
}

inline std::vector<nebula_instance> instances_of(const std::vector<ListedProp>& props,
                                                 double radius) {
    std::vector<nebula_instance> rows;
    rows.reserve(props.size());
    for (const ListedProp& prop : props) {
        nebula_instance& row =
            rows.emplace_back(nebula_instance{.prop = {.group = prop.group,
                                                       .element = prop.element,
                                                       .mesh = prop.mesh,
                                                       .size = prop.size * radius,
                                                       .id = prop.id},
                                              .model = prop.model});
        store(prop.position * radius, row.prop.position);
        store_rotation(prop.rotation, row.prop.rotation);
        store(prop.tint, row.tint);
    }
    return rows;
}

}  // namespace nebula::api
