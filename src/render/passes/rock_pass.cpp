#include "render/passes/rock_pass.h"

#include "bake/mesh/cube_sphere.h"
#include "bake/mesh/mesh.h"
#include "core/math/curve.h"

namespace nebula {
namespace {

/// In the view, with the frame's near distance as the unit.
struct RockInstance {
    Vec3f center;
    float radius;
    Vec3f color;
    float seed;
    Vec3f to_light;
    float turns;
    Vec3f light;
    float heat;
    glm::vec4 roundness;
};

void draw_instances(const std::vector<RockInstance>& rocks, std::uint32_t cells) {
    if (rocks.empty()) return;
    const PlanetMesh grid{.resolution = cells + 1};
    std::vector<Vec3f> directions;
    for (std::size_t face = 0; face < face_count; ++face) {
        for (std::uint32_t i = 0; i < (cells + 1) * (cells + 1); ++i)
            directions.push_back(face_direction(
                face, Vec2(glm::uvec2(i % (cells + 1), i / (cells + 1))) * (2.0 / cells) - 1.0));
    }
    gl::Geometry geometry;
    geometry.add_vertices(directions);
    geometry.add_instances(rocks);
    geometry.set_triangles(mesh_triangles(grid));
    geometry.draw_triangles();
}

}  // namespace

RockShadows::RockShadows(const View& view) {
    if (view.rocks.empty() || view.lights.empty() || !view.eclipses) return;
    std::vector<const DrawnBody*> dark;
    for (const DrawnBody& body : view.bodies) {
        if (body.glow == Glow::none && body.radius > 0) dark.push_back(&body);
    }
    std::ranges::stable_sort(dark, std::greater(), [&](const DrawnBody* body) {
        return view.camera.pixel_radius(body->position, body->radius);
    });
    for (const DrawnBody* body : std::span(dark).first(std::min<std::size_t>(dark.size(), 2)))
        casters_.push_back(
            {body->position,
             normalize(body->position - lights_near(view, body->position).front().position),
             body->radius});
}

float RockShadows::light_at(const DrawnRock& rock) const {
    double light = rock.sunlight;
    for (const auto& [center, away, radius] : casters_) {
        const double behind = dot(rock.position - center, away);
        if (behind > 0 && behind < 100 * radius)
            light *= ramp(0.97 * radius - rock.radius, 1.03 * radius + rock.radius,
                          distance(rock.position, center + away * behind));
    }
    return static_cast<float>(light);
}

void draw_rocks(const Frame& frame) {
    const View& view = frame.view;
    const Camera& camera = frame.camera;
    const RockShadows shadows(view);
    std::vector<RockInstance> small;
    std::vector<RockInstance> large;
    for (const DrawnRock& rock : view.rocks) {
        const double pixels = camera.pixel_radius(rock.position, rock.radius);
        const Vec3 seen = camera.to_view(rock.position);
        if (pixels < least_rock || !camera.sees(seen, rock.radius)) continue;
        const auto nearest = std::ranges::min_element(view.lights, {}, [&](const Light& light) {
            return length_squared(light.position - rock.position);
        });
        const bool lit = nearest != view.lights.end();
        // One of a pixel or two is lit more from the front, as it was while it was a point.
        const Vec3 to_light =
            !lit ? Vec3(0)
                 : direction_of(
                       normalize(nearest->position - rock.position) * camera.axes -
                       normalize(seen) *
                           (1.5 *
                            (1 - ramp(least_rock, (3 + 9 * rock.roundness) * least_rock, pixels))) +
                       1e-9);
        (pixels < (rock.roundness > 0 ? 3 : 8) ? small : large)
            .push_back({seen / frame.near, static_cast<float>(rock.radius / frame.near),
                        to_linear(rock.color), static_cast<float>(rock.seed & 0xffffffU), to_light,
                        rock.turns, lit ? nearest->color * shadows.light_at(rock) : Vec3f(0),
                        rock.heat, glm::vec4(rock.roundness)});
    }
    if (small.empty() && large.empty()) return;
    gl::Program& program = frame.programs.use("rock.vert", "rock.frag");
    frame.aim(program, frame.near);
    program.set("world_to_view", glm::mat3(glm::transpose(camera.axes)));
    program.set("fill_light", view.fill_light);
    const gl::Enabled culling(GL_CULL_FACE);
    draw_instances(small, 2);
    draw_instances(large, 8);
}

}  // namespace nebula
