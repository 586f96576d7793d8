#include "population/models/mesh_builder.h"

#include <algorithm>
#include <span>

namespace nebula {

MeshBuilder& MeshBuilder::paint(BasicSwatch swatch, float shade) {
    swatch_ = swatch;
    shade_ = shade;
    return *this;
}

MeshBuilder& MeshBuilder::at(const Vec3f& origin, float turn, float lean) {
    const Vec2f t(std::cos(turn * degree), std::sin(turn * degree));
    const Vec2f l(std::cos(lean * degree), std::sin(lean * degree));
    origin_ = origin;
    axes_ = glm::mat3(t.x, t.y, 0, -t.y, t.x, 0, 0, 0, 1) *
            glm::mat3(l.x, 0, -l.y, 0, 1, 0, l.y, 0, l.x);
    return *this;
}

void MeshBuilder::triangle(const Vec3f& a, const Vec3f& b, const Vec3f& c, const Vec3f& shades) {
    const Vec3f normal = axes_ * cross(b - a, c - a);
    if (length(normal) < 1e-9F) return;
    for (const auto& [corner, shade] : {std::pair(a, shades.x), {b, shades.y}, {c, shades.z}}) {
        mesh_.vertices.push_back({.position = origin_ + axes_ * corner,
                                  .normal = normalize(normal),
                                  .shade = shade_ * shade,
                                  .swatch = static_cast<std::uint32_t>(swatch_)});
    }
}

void MeshBuilder::face(std::initializer_list<Vec3f> corners) {
    const std::span points(corners);
    for (std::size_t i = 2; i < points.size(); ++i) triangle(points[0], points[i - 1], points[i]);
}

void MeshBuilder::box(const Vec3f& low, const Vec3f& high) {
    prism({{low.x, low.z}, {high.x, low.z}, {high.x, high.z}, {low.x, high.z}}, low.y, high.y);
}

void MeshBuilder::prism(std::initializer_list<Vec2f> outline, float front, float back) {
    const auto point = [&](std::size_t i, float y) {
        const Vec2f& corner = std::data(outline)[i % outline.size()];
        return Vec3f(corner.x, y, corner.y);
    };
    for (std::size_t i = 0; i < outline.size(); ++i) {
        face({point(i, front), point(i, back), point(i + 1, back), point(i + 1, front)});
        if (i < 2) continue;
        triangle(point(0, front), point(i - 1, front), point(i, front));
        triangle(point(0, back), point(i, back), point(i - 1, back));
    }
}

void MeshBuilder::lathe(std::initializer_list<Vec2f> rings, const Lathe& style) {
    std::vector<Vec2f> profile{{0, rings.begin()->y}};
    profile.insert(profile.end(), rings);
    profile.emplace_back(0, profile.back().y);
    std::vector<Vec3f> points;
    for (std::size_t ring = 0; ring < profile.size(); ++ring) {
        // Rough solids have their rings staggered, which gives them facets and not bands.
        const double stagger = style.roughness > 0 ? 0.5 * static_cast<double>(ring) : 0.5;
        for (std::size_t side = 0; side < style.sides; ++side) {
            const double angle =
                2 * pi * (static_cast<double>(side) + stagger) / static_cast<double>(style.sides);
            const Vec3f stray{between(-1, 1), between(-1, 1), between(-1, 1)};
            points.push_back(
                Vec3f(Vec2f(std::cos(angle), std::sin(angle)) * style.stretch * profile[ring].x,
                      profile[ring].y) +
                stray * (style.roughness * profile[ring].x));
        }
    }
    const auto shade = [&](std::size_t ring) {
        return std::lerp(style.underside, 1.0F,
                         (profile[ring].y - profile[0].y) / (profile.back().y - profile[0].y));
    };
    for (std::size_t ring = 1; ring < profile.size(); ++ring) {
        const Vec3f* low = &points[(ring - 1) * style.sides];
        const Vec3f* high = low + style.sides;
        for (std::size_t side = 0; side < style.sides; ++side) {
            const std::size_t next = (side + 1) % style.sides;
            triangle(low[side], low[next], high[side],
                     {shade(ring - 1), shade(ring - 1), shade(ring)});
            triangle(low[next], high[next], high[side],
                     {shade(ring - 1), shade(ring), shade(ring)});
        }
    }
}

void MeshBuilder::lump(const Vec3f& radii, float roughness, float underside) {
    const float r = radii.x;
    const float h = radii.z;
    lathe({{0, -h}, {0.72F * r, -0.62F * h}, {r, 0.05F * h}, {0.68F * r, 0.7F * h}, {0, h}},
          {6, roughness, underside, {1, radii.y / r}});
}

void MeshBuilder::strut(const Vec3f& from, const Vec3f& to, float radius, std::size_t sides) {
    const std::pair before(origin_, axes_);
    const Vec3f z = normalize(to - from);
    const Vec3f x = normalize(cross(std::abs(z.z) < 0.9F ? Vec3f(0, 0, 1) : Vec3f(0, 1, 0), z));
    origin_ += axes_ * from;
    axes_ *= glm::mat3(x, cross(z, x), z);
    lathe({{radius, 0}, {radius, distance(from, to)}}, {sides});
    std::tie(origin_, axes_) = before;
}

void MeshBuilder::repaint_above(float height, BasicSwatch swatch) {
    for (std::size_t i = 0; i < mesh_.vertices.size(); i += 3) {
        const std::span corners(&mesh_.vertices[i], 3);
        if (corners[0].position.z + corners[1].position.z + corners[2].position.z < 3 * height)
            continue;
        for (PropVertex& corner : corners) corner.swatch = static_cast<std::uint32_t>(swatch);
    }
}

PropMesh MeshBuilder::finish(std::string name) {
    mesh_.name = std::move(name);
    normalize_size(mesh_);
    for (PropVertex& vertex : mesh_.vertices) vertex.normal_uv = vertex.detail_uv = box_uv(vertex);
    return std::move(mesh_);
}

bool normalize_size(PropMesh& mesh) {
    double size = 0;
    for (const PropVertex& vertex : mesh.vertices)
        size = std::max({size, double{vertex.position.z}, 2 * length(Vec2(vertex.position))});
    if (size == 0) return false;
    for (PropVertex& vertex : mesh.vertices) vertex.position = Vec3(vertex.position) / size;
    return true;
}

Vec2f box_uv(const PropVertex& vertex) {
    const Vec3f& p = vertex.position;
    const Vec3f& n = vertex.normal;
    const Vec3f size = glm::abs(n);
    if (size.z > std::max(size.x, size.y)) return 2.0F * Vec2f(n.z > 0 ? p.x : -p.x, p.y);
    return 2.0F * Vec2f(size.x > size.y ? (n.x > 0 ? p.y : -p.y) : (n.y > 0 ? -p.x : p.x), p.z);
}

}  // namespace nebula
