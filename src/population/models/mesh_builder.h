#pragma once

#include <initializer_list>

#include <glm/mat3x3.hpp>

#include "core/math/hash.h"
#include "planet/settings/population_settings.h"

namespace nebula {

/// Makes flat-shaded models out of simple solids, with +Z up.
class MeshBuilder {
public:
    explicit MeshBuilder(std::uint64_t seed) : random_(seed, 0) {}

    float between(float low, float high) { return static_cast<float>(random_.uniform(low, high)); }

    /// What follows has this swatch, this much darker.
    MeshBuilder& paint(BasicSwatch swatch, float shade = 1);

    /// What follows is leaned from +Z toward +X, turned about Z (both in degrees), and then moved.
    MeshBuilder& at(const Vec3f& origin, float turn = 0, float lean = 0);

    /// Convex, and counterclockwise from outside.
    void face(std::initializer_list<Vec3f> corners);
    void box(const Vec3f& low, const Vec3f& high);

    /// A polygon in X and Z, counterclockwise seen from -Y, pulled out between two values of Y.
    void prism(std::initializer_list<Vec2f> outline, float front, float back);

    struct Lathe {
        std::size_t sides = 6;
        float roughness = 0;  ///< How far each vertex may stray, as a share of its ring's radius.
        float underside = 1;  ///< The shade of the lowest ring; the highest has 1.
        Vec2f stretch{1};
    };

    /// A closed solid through rings, each a radius and a height, from the bottom up.
    void lathe(std::initializer_list<Vec2f> rings, const Lathe& style);

    /// A rough ball.
    void lump(const Vec3f& radii, float roughness, float underside = 0.7F);
    void strut(const Vec3f& from, const Vec3f& to, float radius, std::size_t sides = 4);

    /// Repaints the triangles whose middles are above a height.
    void repaint_above(float height, BasicSwatch swatch);

    PropMesh finish(std::string name);

private:
    void triangle(const Vec3f& a, const Vec3f& b, const Vec3f& c, const Vec3f& shades = Vec3f(1));

    Random random_;
    PropMesh mesh_;
    BasicSwatch swatch_ = BasicSwatch::wall;
    float shade_ = 1;
    Vec3f origin_{0};
    glm::mat3 axes_{1};
};

/// Scales a mesh about its origin to the size that PropMesh asks for. False if it has no size.
bool normalize_size(PropMesh& mesh);

/// Two tiles to the model's size, along whichever axis the normal is nearest.
Vec2f box_uv(const PropVertex& vertex);

}  // namespace nebula
