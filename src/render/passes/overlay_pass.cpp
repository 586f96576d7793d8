#include "render/passes/overlay_pass.h"

namespace nebula {
namespace {

Vec3f outline_color(Highlight highlight) {
    return highlight == Highlight::selected ? Vec3f(1, 0.66F, 0.18F) : Vec3f(0.8F, 0.88F, 1);
}

/// Cuts a segment of the view down to the part inside a pyramid somewhat wider than the picture.
bool clip(const Camera& camera, Vec3& from, Vec3& to) {
    const Vec2 slope = camera.size() * (0.6 / camera.focal_length());
    for (const Vec3& outward :
         {Vec3(1, 0, slope.x), Vec3(-1, 0, slope.x), Vec3(0, 1, slope.y), Vec3(0, -1, slope.y)}) {
        const double a = dot(outward, from);
        const double b = dot(outward, to);
        if (a > 0 && b > 0) return false;
        if (a > 0 || b > 0) (a > 0 ? from : to) = glm::mix(from, to, a / (a - b));
    }
    return from.z < 0 && to.z < 0;
}

/// Lines as strips whose segments share their corners, so that joints show neither gaps nor beads.
class Ribbons {
public:
    explicit Ribbons(const Frame& frame)
        : frame_(frame), half_width_(0.65 * frame.camera.pixel_scale()) {}

    void add(const DrawnPath& path) {
        const Camera& camera = frame_.camera;
        std::vector<Vec3> run;
        for (std::size_t i = 1; i < path.points.size(); ++i) {
            const Vec3 end = camera.to_view(path.points[i]);
            Vec3 from = camera.to_view(path.points[i - 1]);
            Vec3 to = end;
            if (!clip(camera, from, to)) continue;
            if (run.empty()) run.push_back(camera.to_screen(from));
            const Vec3 next = camera.to_screen(to);
            if (distance(Vec2(next), Vec2(run.back())) > 0.75) run.push_back(next);
            if (to != end) add_run(std::exchange(run, {}), path.color);
        }
        add_run(run, path.color);
    }

    void draw() const {
        if (triangles_.empty()) return;
        gl::Program& program = frame_.programs.use("line.vert", "line.frag");
        frame_.aim(program, 1);
        program.set("half_width", half_width_);
        gl::Geometry geometry;
        geometry.add_vertices(vertices_);
        geometry.set_triangles(triangles_);
        geometry.draw_triangles();
    }

private:
    void add_run(const std::vector<Vec3>& run, const Color& color) {
        for (std::size_t i = 0; run.size() > 1 && i < run.size(); ++i) {
            const auto heading = [&](std::size_t to) {
                return normalize(Vec2(run[to] - run[to - 1]));
            };
            const Vec2 middle =
                (heading(std::max<std::size_t>(i, 1)) + heading(std::min(i + 1, run.size() - 1))) /
                2.0;
            const Vec2 side = Vec2(-middle.y, middle.x) / std::max(dot(middle, middle), 0.3);
            const auto left = static_cast<std::uint32_t>(vertices_.size());
            for (const double across : {half_width_ + 1, -half_width_ - 1}) {
                vertices_.push_back(
                    {{Vec2(run[i]) + side * across, frame_.near / run[i].z, across}, color.rgb});
            }
            if (i > 0)
                triangles_.insert(triangles_.end(),
                                  {left - 2, left - 1, left, left, left - 1, left + 1});
        }
    }

    struct Vertex {
        glm::vec4 place;
        Vec3f color;
    };
    const Frame& frame_;
    double half_width_;
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> triangles_;
};

}  // namespace

void draw_paths(const Frame& frame) {
    Ribbons ribbons(frame);
    for (const DrawnPath& path : frame.view.paths) ribbons.add(path);
    ribbons.draw();
}

void draw_markers(const Frame& frame) {
    constexpr int ring = -1;  // Other shapes are numbered as the kinds of event.
    const Camera& camera = frame.camera;
    std::vector<std::array<glm::vec4, 2>> markers;
    const auto add = [&](const Vec3& position, double radius, const Vec3f& color, int shape) {
        const Vec3 seen = camera.to_view(position);
        if (!camera.sees(seen, -seen.z * (radius + 2) / camera.focal_length())) return;
        const Vec3 screen = camera.to_screen(seen);
        // An orbit that is tiny on screen would be buried under its own markers.
        const auto is_beside = [&](const auto& other) {
            return distance(Vec2(other[0]), Vec2(screen)) < 2.5 * radius;
        };
        if (shape > 0 && std::ranges::any_of(markers, is_beside)) return;
        markers.push_back({glm::vec4(screen.x, screen.y, frame.near / screen.z, radius),
                           glm::vec4(color, shape)});
    };
    for (const DrawnMarker& marker : frame.view.markers)
        add(marker.position, 5.5 * camera.pixel_scale(), marker.color.rgb,
            static_cast<int>(marker.kind));
    for (const DrawnBody& body : frame.view.bodies) {
        const double pixels = camera.pixel_radius(body.position, body.radius);
        const bool hole = body.glow == Glow::black_hole;
        if (body.highlight == Highlight::none || (pixels >= least_shape && !hole)) continue;
        add(body.position, 2.6 * pixels + 6 * camera.pixel_scale(), outline_color(body.highlight),
            ring);
    }
    if (markers.empty()) return;
    gl::Program& program = frame.programs.use("point.vert", "marker.frag");
    frame.aim(program, 1);
    program.set("half_width", 0.8 * camera.pixel_scale());
    gl::Geometry geometry;
    geometry.add_instances(markers);
    geometry.draw_quads();
}

void draw_outline(const BodyFrame& body) {
    const Frame& frame = body.frame();
    const Highlight highlight = body.body().highlight;
    if (highlight == Highlight::none || body.ready().tiles.empty()) return;
    const double width =
        (highlight == Highlight::selected ? 2.5 : 1.8) * frame.camera.pixel_scale();
    gl::Program& program = frame.programs.use("outline.frag");
    place_frame(program, frame, body.body().position, body.body().axes, body.body().radius);
    program.set("reach", body.ground_bound());
    program.set("width", width);
    program.set("color", outline_color(highlight));
    frame.fill_sphere(body.body().position, body.body().radius * body.ground_bound(), width + 2);
}

}  // namespace nebula
