#include "editing/sculpt/globe_surface.h"

#include "editing/view/pointer.h"
#include "planet/shape/ray_cast.h"

namespace nebula {

GlobeSurface::GlobeSurface(const Session& session, double scale)
    : camera_(session.view().navigator().camera()), scale_(scale) {
    const auto selected = session.selection().body();
    if (!selected || !session.sculptor().is_active() || session.view().navigator().is_flying())
        return;
    for (const DrawnBody& body : session.view().visible_bodies()) {
        // From afar a click is meant for the body as a whole.
        if (body.id != session.player().live_number(*selected) ||
            camera_.pixel_radius(body.position, body.radius) < 40 * scale)
            continue;
        body_ = body;
        eye_ = (camera_.position - body.position) * body.axes / body.radius;
    }
}

std::optional<Aim> GlobeSurface::aim(const Vec2& pixel) const {
    if (!body_) return std::nullopt;
    const auto hit = cast_ray(body_->surface->shape(), Sea::filled, eye_,
                              ray_at(camera_, pixel) * body_->axes, HUGE_VAL);
    if (!hit) return std::nullopt;
    return Aim{normalize(*hit),
               scale_ * distance(eye_, *hit) / (camera_.focal_length() * length(*hit))};
}

double GlobeSurface::pixel_size() const {
    return body_ ? scale_ * altitude_over(*body_, camera_.position) / camera_.focal_length() : 0;
}

std::vector<std::optional<Vec2>> GlobeSurface::pixels_at(std::span<const Vec3> directions) const {
    std::vector<std::optional<Vec2>> pixels(directions.size());
    if (!body_) return pixels;
    std::vector<float> heights(directions.size());
    body_->surface->shape().heights(directions, Sea::filled, heights, pixel_size());
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const Vec3 point = directions[i] * (1.0 + heights[i]);
        if (dot(directions[i], eye_ - point) > 0)
            pixels[i] = pixel_at(camera_, body_->position + body_->axes * point * body_->radius);
    }
    return pixels;
}

}  // namespace nebula
