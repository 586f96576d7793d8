#pragma once

#include <map>

#include "support/orbit_cases.h"

namespace nebula::test {

/// Of the ground, from the planet's center and in its units.
double ground_under(const Planet& planet, const Vec3& point);

/// From the height function alone, with no mesh.
Vec3 true_normal(const Planet& planet, const Vec3& point);

double degrees_between(const Vec3& a, const Vec3& b);

/// What `nebula export` reports.
Json exported(const Workspace& folder, const std::string& arguments);

/// The questions are those of importers/blender_probe.py. Blender is Z up, as we are.
Json in_blender(const Workspace& folder, const std::string& model,
                const Json& questions = Json::object());

Json listed(const Vec3& v);

/// The pixel at a UV whose v runs up.
Color texel_at(const Bitmap& texture, const Vec2f& uv);

/// The JSON in a GLB file.
Json gltf_of(const Workspace& folder, const std::string& model);

/// The Khronos validator must find no errors and no warnings.
void expect_valid_gltf(const Workspace& folder, const std::string& model);

struct ReadMesh {
    std::vector<Vec3f> positions;

    std::vector<Vec2f> coordinates;  ///< With v running up, as are the second.
    std::vector<Vec2f> second_coordinates;
    std::vector<std::uint32_t> triangles;

    /// Whether each edge has one triangle on either side, with equal positions joined.
    bool is_watertight() const;
};

/// By their nodes' names, as Assimp reads them, in the file's own axes.
std::map<std::string, ReadMesh> meshes_in(const Workspace& folder, const std::string& model);

}  // namespace nebula::test
