#include "render/passes/point_pass.h"

#include "core/math/curve.h"
#include "render/cache/body_cache.h"
#include "render/passes/rock_pass.h"

namespace nebula {
namespace {

class Points {
public:
    explicit Points(const Frame& frame) : frame_(frame) {}

    void add(const Vec3& position, double radius, const Vec3f& light, float opacity) {
        add_point(position, radius, glm::vec4(light, 1) * opacity);
    }

    /// It hides nothing.
    void add_light(const Vec3& position, double radius, const Vec3f& light) {
        add_point(position, radius, {light, 0});
    }

    void draw() const {
        if (points_.empty()) return;
        frame_.aim(frame_.programs.use("point.vert", "point.frag"), 1);
        gl::Geometry geometry;
        geometry.add_instances(points_);
        const gl::Blending blending(GL_ONE_MINUS_SRC_ALPHA);
        geometry.draw_quads();
    }

private:
    void add_point(const Vec3& position, double radius, const glm::vec4& light) {
        const Camera& camera = frame_.camera;
        const Vec3 seen = camera.to_view(position);
        if (!camera.sees(seen, -seen.z * 8 / camera.focal_length())) return;
        const Vec3 screen = camera.to_screen(seen);
        points_.push_back(
            {{screen.x, screen.y, frame_.near / screen.z, radius * camera.pixel_scale()}, light});
    }

    struct Point {
        glm::vec4 place;
        glm::vec4 light;
    };
    const Frame& frame_;
    std::vector<Point> points_;
};

}  // namespace

void draw_rock_points(const Frame& frame) {
    Points points(frame);
    const RockShadows shadows(frame.view);
    for (const DrawnRock& rock : frame.view.rocks) {
        if (frame.camera.pixel_radius(rock.position, rock.radius) >= least_rock) continue;
        const float heat = rock.heat;
        // Each shows a lighter or a darker side, or a heap of them would be one flat color.
        const float side = 0.2F + 1.6F * static_cast<float>(rock.seed % 256) / 255;
        points.add(rock.position, 0.6,
                   (0.04F + 0.66F * side * shadows.light_at(rock)) * to_linear(rock.color) +
                       heat * heat * Vec3f(7, 5 * heat, 3 * heat * heat * heat),
                   rock.opacity);
    }
    points.draw();
}

void draw_body_points(const Frame& frame, bool behind_air) {
    const Camera& camera = frame.camera;
    // In a crowd, points as large as usual would run together.
    const double size = frame.view.bodies.size() > 200 ? 1 : least_shape;
    Points points(frame);
    for (const DrawnBody& body : frame.view.bodies) {
        if (body.point_light.has_value() != behind_air) continue;
        // The point fades out over the shape, so that neither pops.
        const double pixels = camera.pixel_radius(body.position, body.radius);
        const auto opacity = static_cast<float>(1 - ramp(least_shape, 2 * least_shape, pixels));
        if (opacity == 0 || (body.glow == Glow::black_hole && pixels * 3 > 2 * least_shape))
            continue;
        const Vec3 front =
            body.position + normalize(camera.position - body.position) * (1.2 * body.radius);
        const bool star = body.glow == Glow::star;
        if (body.point_light) {
            points.add_light(
                front, 0.7 * size,
                glm::mix(to_linear(body.color), Vec3f(1), 0.5F) * (*body.point_light * opacity));
            continue;
        }
        points.add(front, size * (star ? 1.4 : 1),
                   to_linear(body.color) * body.tint * (star ? 16 : 0.8F), opacity);
    }
    points.draw();
}

}  // namespace nebula
