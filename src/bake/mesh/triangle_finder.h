#pragma once

#include <functional>

#include <glm/mat2x2.hpp>

#include "bake/mesh/surface_mesh.h"

namespace nebula {

/// Finds the triangle at a place on one face of a mesh, which must outlive it.
class TriangleFinder {
public:
    /// `place_of(vertex)` lays the face out from -1 to 1.
    TriangleFinder(const SurfaceMesh& mesh, std::size_t face,
                   const std::function<Vec2(std::uint32_t)>& place_of);

    struct Spot {
        const std::uint32_t* corners = nullptr;
        Vec3f weights{0};

        Vec3f blend(const std::vector<Vec3f>& values) const {
            return values[corners[0]] * weights.x + values[corners[1]] * weights.y +
                   values[corners[2]] * weights.z;
        }
    };

    /// A place beyond the face counts as on its edge.
    Spot find(const Vec2& place) const;

    /// Places in a row that lie in one triangle.
    struct Run {
        Spot first;
        Spot change;  ///< Of the weights, from each to the next.
        std::size_t count = 1;
    };

    /// From a place on, in steps to the right.
    Run find_run(const Vec2& place, double step) const;

private:
    struct Triangle {
        const std::uint32_t* corners = nullptr;
        Vec2f origin{0};
        glm::mat2 to_weights{0};
    };

    std::pair<const Triangle*, Vec3f> nearest(const Vec2& place) const;
    glm::uvec2 bin_of(const Vec2& place) const;

    std::vector<Triangle> triangles_;
    std::uint32_t bins_across_ = 1;
    std::vector<std::uint32_t> bin_starts_;
    std::vector<std::uint32_t> binned_;
};

/// The mesh's heights in unit directions, on its flat triangles.
std::vector<float> heights_on(const SurfaceMesh& mesh, std::span<const Vec3f> directions);

}  // namespace nebula
