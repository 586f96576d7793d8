#include "render/cache/prop_set.h"

#include <algorithm>

#include "core/math/curve.h"
#include "planet/paint/detail_texture.h"
#include "population/swatches.h"

namespace nebula {
namespace {

constexpr std::size_t map_size = 256;

/// An own color goes as a negative number, whose 24 bits a float holds exactly. That keeps the
/// vertices small, which software drivers need.
float shade_or_color(const PropVertex& vertex) {
    if (!vertex.color) return vertex.shade;
    const Vec3f& rgb = vertex.color->rgb;
    return static_cast<float>(-1 -
                              (to_byte(rgb.r) * 65536 + to_byte(rgb.g) * 256 + to_byte(rgb.b)));
}

gl::Geometry geometry_of(const PropMesh& mesh) {
    std::vector<std::array<glm::vec4, 3>> vertices;
    std::vector<std::uint32_t> triangles;
    triangles.reserve(mesh.vertices.size());
    for (const PropVertex& v : mesh.vertices) {
        const std::array vertex{glm::vec4(v.position, shade_or_color(v)),
                                glm::vec4(v.normal, v.swatch), glm::vec4(v.normal_uv, v.detail_uv)};
        // A face's triangles follow one another, and can share their corners.
        const auto recent = vertices.end() - std::min<std::ptrdiff_t>(std::ssize(vertices), 8);
        const auto same = std::find_if(recent, vertices.end(), [&](const auto& other) {
            return other[0] == vertex[0] && other[2] == vertex[2] &&
                   distance(other[1], vertex[1]) < 1e-3F;
        });
        triangles.push_back(static_cast<std::uint32_t>(same - vertices.begin()));
        if (same == vertices.end()) vertices.push_back(vertex);
    }
    gl::Geometry geometry;
    geometry.add_vertices(vertices);
    geometry.set_triangles(triangles);
    geometry.add_instances(std::vector<PropInstance>());
    return geometry;
}

/// Which spheres, in a body's frame, may be seen or may shade what is seen.
class Sight {
public:
    Sight(const DrawnBody& body, const Camera& camera)
        : camera_(camera),
          eye_((camera.position - body.position) * body.axes / body.radius),
          to_view_(glm::transpose(camera.axes) * body.axes),
          focal_length_(camera.focal_length()),
          core_(0.98 * (1 + body.surface->shape().surface(body.surface->shape().lowest()))) {}

    /// How many pixels something of size 1 covers there at most, or 0 if it is behind the horizon,
    /// or more than `margin` outside the picture.
    double pixels(const Vec3& center, double radius, double margin) const {
        if (distance_from_origin(eye_, center) < core_ - radius ||
            !camera_.sees(to_view_ * (center - eye_), radius + margin))
            return 0;
        return focal_length_ / std::max(distance(center, eye_) - radius, 1e-9);
    }

private:
    const Camera& camera_;
    Vec3 eye_;
    glm::dmat3 to_view_;
    double focal_length_;
    double core_;
};

}  // namespace

PropSet::PropSet(PropBatches batches, const PopulationSettings& settings)
    : batches_(std::move(batches)) {
    for (const PropBatch& batch : batches_.batches) geometries_.push_back(geometry_of(*batch.mesh));
    const SwatchTables tables = bake_swatches(settings);
    colors_.emplace(GL_RGBA8, tables.color_width, tables.maps.size(), gl::texels_of(tables.colors));
    values_.emplace(GL_RGBA8, tables.value_width, tables.maps.size(), gl::texels_of(tables.values));

    // The first two layers stand in where a swatch has no map: a level one, and a white one.
    std::vector<Vec3f> texels(map_size * map_size, Vec3f(0.5F, 0.5F, 1));
    texels.resize(2 * texels.size(), Vec3f(1));
    std::vector<Vec3f> layers(tables.maps.size(), Vec3f(0, 1, 0));
    for (std::size_t i = 0; i < 2 * layers.size(); ++i) {
        const auto& map = tables.maps[i / 2][i % 2];
        if (!map) continue;
        const std::size_t layer = texels.size() / (map_size * map_size);
        layers[i / 2][static_cast<int>(i % 2)] = static_cast<float>(layer);
        for (std::size_t texel = 0; texel < map_size * map_size; ++texel)
            texels.push_back(resampled(*map, texel % map_size, texel / map_size, map_size));
    }
    const std::size_t count = texels.size() / (map_size * map_size);
    if (count == 2) return;
    map_layers_.emplace(GL_RGBA32F, 1, layers.size(), gl::texels_of(layers));
    maps_.emplace(GL_TEXTURE_2D_ARRAY, GL_RGBA8, glm::ivec3(map_size, map_size, count),
                  gl::texels_of(texels));
    maps_->repeat();
    maps_->make_mipmaps();
}

std::size_t PropSet::cull(const DrawnBody& body, const Camera& camera, double least_pixels) {
    // Beyond the picture's edge by this many sizes, a prop may still cast its shadow into it.
    constexpr double margin = 1;
    const Sight sight(body, camera);
    std::vector<PropInstance> chosen;
    const auto consider = [&](PropInstance instance) {
        const double pixels =
            instance.size * sight.pixels(instance.position, instance.size, margin * instance.size);
        instance.opacity = static_cast<float>(ramp(least_pixels, 2 * least_pixels, pixels));
        if (instance.opacity > 0) chosen.push_back(instance);
    };
    std::size_t total = 0;
    in_sight_.clear();
    for (std::size_t i = 0; i < geometries_.size(); ++i) {
        const PropBatch& batch = batches_.batches[i];
        chosen.clear();
        for (const PropBatch::Run& run : batch.runs) {
            if (run.largest *
                    sight.pixels(run.center, run.radius + run.largest, margin * run.largest) <=
                least_pixels)
                continue;
            std::ranges::for_each(std::span(batch.instances).subspan(run.first, run.count),
                                  consider);
        }
        for (const auto& [element, prop] : batch.orbiting)
            consider(batches_.instance(element, prop, body.days));
        if (chosen.empty()) continue;
        geometries_[i].replace_instances(chosen);
        in_sight_.push_back(i);
        total += chosen.size();
    }
    return total;
}

void PropSet::apply(gl::Program& program) const {
    program.set("swatch_colors", *colors_);
    program.set("swatch_values", *values_);
    program.set("own_color_smoothness", own_color_smoothness);
    if (!maps_) return;
    program.set("map_layers", *map_layers_);
    program.set("maps", *maps_);
}

void PropSet::draw() const {
    for (const std::size_t batch : in_sight_) geometries_[batch].draw_triangles();
}

}  // namespace nebula
