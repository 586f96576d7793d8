#include "web/core/picture/overlay.h"

#include "editing/sculpt/globe_surface.h"

namespace nebula::web {
namespace {

const char* const edge_color = "#000a";

/// A shape at the tip of a shaft, with +X pointing on.
void draw_head(Shapes& shapes, const Vec2& tail, const Vec2& tip, std::vector<Vec2> corners,
               const std::string& color) {
    const Vec2 on = distance(tail, tip) > 0 ? normalize(tip - tail) : Vec2(1, 0);
    for (Vec2& corner : corners) corner = tip + corner.x * on + corner.y * Vec2(-on.y, on.x);
    shapes.polygon(corners, {edge_color, 1, color});
}

void draw_shaft(Shapes& shapes, const Vec2& tail, const Vec2& tip, const Shapes::Pen& pen) {
    if (distance(tail, tip) <= 16) return;
    const Vec2 on = normalize(tip - tail);
    shapes.line({tail + 10.0 * on, tip - 4.0 * on}, pen);
}

void draw_arrow(Shapes& shapes, const Vec2& tail, const Vec2& tip, const std::string& color,
                double width = 2) {
    draw_shaft(shapes, tail, tip, {color, width});
    draw_head(shapes, tail, tip, {{8, 0}, {-7, 6.5}, {-4, 0}, {-7, -6.5}}, color);
}

void draw_stroke(Shapes& shapes, const Sketch::Stroke& stroke, const Projection& projection) {
    using enum Sketch::Style;
    std::vector<std::optional<Vec2>> points;
    points.reserve(stroke.points.size());
    for (const Vec3& place : stroke.points) points.push_back(sketched_pixel(projection, place));
    const std::string color = to_hex(stroke.color);
    if (stroke.style < filled) return shapes.line(points, {color, 1.2, "", stroke.style == dashed});
    if (points.empty() || std::ranges::count(points, std::optional<Vec2>()) > 0) return;
    stroke.style == arrow ? draw_arrow(shapes, *points.front(), *points.back(), color)
                          : shapes.line(points, {.fill = color + "46"});
}

void draw_note(Shapes& shapes, const Sketch::Note& note, const Projection& projection) {
    using enum Sketch::Mark;
    const Vec2 screen = projection.size / projection.scale - Vec2(0, 22);
    const auto at = sketched_pixel(projection, note.at);
    if (!at || glm::clamp(*at, Vec2(0), screen) != *at) return;
    const std::string color = to_hex(note.color);
    const Shapes::Pen pen{color, 1.5};
    if (note.mark == dot) shapes.circle(*at, 3, {.fill = color});
    if (note.mark == cross) {
        for (const Vec2& arm : {Vec2(5, 0), Vec2(0, 5)}) shapes.line({*at - arm, *at + arm}, pen);
    }
    if (note.mark == up || note.mark == down)
        shapes.line({*at - Vec2(5, 0), *at + Vec2(0, note.mark == up ? -5 : 5), *at + Vec2(5, 0)},
                    pen);
    if (note.text.empty()) return;
    const Vec2 size = Shapes::label_size(note.text, note.mark == card);
    // Under it or else over it, and always on the screen.
    for (const double drop : {8.0, -8 - size.y}) {
        if (shapes.label(max(min(*at + Vec2(6, drop), screen - size), 0.0), note.text, color,
                         note.mark == card))
            return;
    }
}

void draw_gizmo(Shapes& shapes, const Gizmo& gizmo, const PlannerSettings& settings, double scale) {
    const Vec2 node = gizmo.node / scale;
    for (const Gizmo::Handle& handle : gizmo.handles) {
        // The negative ends are dimmer.
        const std::string color =
            handle.lit ? "#fff" : shaded(handle.color, handle.sign > 0 ? 1 : 0.6F);
        const Vec2 at = handle.at / scale;
        draw_shaft(shapes, node, at, {color, 1.6});
        if (settings.handle_model == HandleModel::ball)
            shapes.circle(at, 8, {edge_color, 1, color});
        if (settings.handle_model == HandleModel::cube)
            draw_head(shapes, node, at, {{7, 7}, {-7, 7}, {-7, -7}, {7, -7}}, color);
        if (settings.handle_model == HandleModel::cone)
            draw_head(shapes, node, at, {{12, 0}, {-8, 7.5}, {-10, 0}, {-8, -7.5}}, color);
    }
    const auto at_most = [](const Vec2& way, double most) {
        return way * std::min(1.0, most / length(way));
    };
    if (gizmo.arrow_tip)
        draw_arrow(shapes, node, node + at_most(*gizmo.arrow_tip / scale - node, 4000),
                   to_hex(settings.arrow_color), settings.arrow_width);
    draw_arrow(shapes, node - gizmo.heading, node, gizmo.ghost ? "#fff8" : "#fff");
    if (gizmo.toward)
        shapes.line({node, node + at_most(*gizmo.toward, 500) / scale}, {"#fff", 1, "", true});
    if (gizmo.node_lit) shapes.circle(node, 13, {"#fff", 2});
    if (gizmo.candidate) shapes.circle(*gizmo.candidate / scale, 6, {"#fff", 2});
}

}  // namespace

void draw_sculpting(Shapes& shapes, const SculptOverlay& overlay, const PlaceDirections& place,
                    double longest) {
    const char* bright = "#ffd25e";
    for (const std::vector<Vec3>& line : overlay.lines) {
        const auto points = place(line);
        shapes.line(points, {edge_color, 3}, longest);
        shapes.line(points, {bright, 1.2}, longest);
    }
    for (const SculptOverlay::Dot& dot : overlay.dots) {
        const auto at = place({&dot.at, 1}).front();
        if (!at) continue;
        shapes.circle(*at, 3, {edge_color, 1, "#fff"});
        shapes.label(*at + Vec2(6, 5), dot.name, "#fff", false);
    }
    for (const FeatureHandle& handle : overlay.handles) {
        using enum FeatureHandle::Role;
        const auto at = place({&handle.at, 1}).front();
        if (!at) continue;
        const Shapes::Pen pen = handle.role == turn ? Shapes::Pen{bright, 2, edge_color}
                                                    : Shapes::Pen{edge_color, 1, bright};
        handle.role == size || handle.role == width ? shapes.rectangle(*at - 4.5, Vec2(9), pen)
                                                    : shapes.circle(*at, 5, pen);
    }
}

Shapes picture_overlay(const Workbench& bench, const LivePicture::Overlay& overlay) {
    const Session& session = bench.session();
    const Projection& projection = overlay.projection;
    const double scale = projection.scale;
    Shapes shapes;
    for (const Sketch::Stroke& stroke : overlay.sketch.strokes)
        draw_stroke(shapes, stroke, projection);
    for (const Sketch::Note& note : overlay.sketch.notes) draw_note(shapes, note, projection);
    if (const auto& arrow = overlay.arrow)
        draw_arrow(shapes, arrow->tail / scale, arrow->tip / scale,
                   arrow->lit ? "#fff" : "#6ee7a0");
    if (const auto gizmo = session.flight().planner().gizmo(projection))
        draw_gizmo(shapes, *gizmo, session.flight().planner().settings(), scale);
    if (session.sculptor().is_active()) {
        const GlobeSurface globe(session, scale);
        const auto place = [&](std::span<const Vec3> directions) {
            auto pixels = globe.pixels_at(directions);
            for (auto& pixel : pixels) {
                if (pixel) *pixel /= scale;
            }
            return pixels;
        };
        draw_sculpting(shapes, session.sculptor().overlay(globe.pixel_size()), place, HUGE_VAL);
    }
    if (bench.pointer().picks_by_dot() && !session.view().navigator().is_watching())
        shapes.circle(projection.size / (2 * scale), 3, {edge_color, 1, "#fff"});
    return shapes;
}

}  // namespace nebula::web
