#include "bake/textures/surface_grid.h"

#include <algorithm>

#include "planet/paint/painter.h"

namespace nebula {

SurfaceGrid::SurfaceGrid(const Planet& planet, const Layout& layout, std::size_t first_row,
                         std::size_t end_row, bool painted)
    : shape_(planet.shape()),
      stride_(layout.width + 2),
      first_row_(first_row),
      wraps_(layout.wraps),
      directions_(stride_ * (end_row - first_row + 2)),
      exact_(shape_.fine() != nullptr ? directions_.size() : 0),
      heights_(directions_.size()),
      water_(shape_.has_inland_water() ? directions_.size() : 0),
      footprint_(layout.footprint) {
    for (std::size_t i = 0, row = first_row; row < end_row + 2; ++row) {
        for (std::size_t column = 0; column < stride_; ++column, ++i) {
            const Vec3 direction =
                layout.projection(static_cast<double>(column) - 1, static_cast<double>(row) - 1);
            directions_[i] = direction;
            if (!exact_.empty()) exact_[i] = normalize(direction);
        }
    }
    std::vector<float> ejecta(painted ? directions_.size() : 0);
    std::vector<Lie> lies(painted ? exact_.size() : 0);
    exact_.empty() ? shape_.ground(directions_, heights_, ejecta, water_)
                   : shape_.sample(exact_, {heights_, ejecta, water_, lies}, footprint_);
    if (layout.true_heights && !exact_.empty()) {
        true_heights_.resize(exact_.size());
        shape_.sample(exact_, {true_heights_});
    }
    if (!painted) return;
    materials_.resize(directions_.size() - 2 * stride_);
    std::vector<float> spreads(materials_.size());
    for (std::size_t i = 0; i < spreads.size(); ++i) spreads[i] = spread(i + stride_);
    // A geography's own would take two more samples for each pixel.
    std::vector<Vec3f> normals(shape_.geography() == nullptr && exact_.empty() ? 0
                                                                               : materials_.size());
    for (std::size_t i = 0; i < normals.size(); ++i) {
        const std::size_t column = std::clamp<std::size_t>(i % stride_, 1, stride_ - 2);
        normals[i] = ground_normal(i - i % stride_ + column + stride_);
    }
    const auto inner = [&](const auto& values) {
        return std::span(values).subspan(values.empty() ? 0 : stride_,
                                         values.empty() ? 0 : materials_.size());
    };
    planet.painter().paint(
        {inner(directions_), inner(heights_), inner(ejecta), spreads, layout.footprint,
         layout.drained, true, inner(water_), normals, inner(lies)},
        materials_);
}

float SurfaceGrid::spread(std::size_t at) const {
    return 0.25F * length(Vec2f(heights_[at + 1] - heights_[at - 1],
                                heights_[at + stride_] - heights_[at - stride_]));
}

std::pair<std::size_t, std::size_t> SurfaceGrid::beside(std::size_t at) const {
    const float ring = wraps_ ? length(Vec2f(directions_[at])) : 1;
    if (ring > 0.25F) return {at - 1, at + 1};
    // Toward a pole the pixels crowd together, and their differences would be all rounding.
    const std::size_t width = stride_ - 2;
    const std::size_t reach = std::clamp<std::size_t>(static_cast<std::size_t>(0.5F / ring), 1,
                                                      std::max<std::size_t>(width / 8, 1));
    const std::size_t column = at % stride_ - 1;
    return {at - column + (column + width - reach) % width, at - column + (column + reach) % width};
}

Vec3f SurfaceGrid::slope_normal(std::size_t at, bool flooded) const {
    const auto height = [&](std::size_t i) { return flooded ? surface(i) : heights_[i]; };
    // Steps along the sphere and steps in height are taken apart, which keeps their digits.
    const auto step = [&](std::size_t from, std::size_t to) {
        const Vec3f level =
            exact_.empty() ? directions_[to] - directions_[from] : Vec3f(exact_[to] - exact_[from]);
        return level * (1 + height(at)) +
               directions_[at] *
                   (height(to) - height(from) - dot(level, directions_[at]) * (1 + height(at)));
    };
    const auto [left, right] = beside(at);
    return normalize(cross(step(left, right), step(at + stride_, at - stride_)));
}

Vec3f SurfaceGrid::normal(std::size_t at) const {
    const Vec3f smooth = slope_normal(at, true);
    const Vec3f& bump = material(at).bump;
    return normalize(smooth + bump - smooth * dot(bump, smooth));
}

Vec3f SurfaceGrid::on_the_page(std::size_t at, const Vec3f& normal) const {
    const Vec3f& out = directions_[at];
    const Vec3f right = rightward(at);
    return {dot(normal, right), dot(normal, cross(out, right)), dot(normal, out)};
}

Vec3f SurfaceGrid::rightward(std::size_t at) const {
    const auto [left, right] = beside(at);
    const Vec3f step = directions_[right] - directions_[left];
    return normalize(step - directions_[at] * dot(step, directions_[at]));
}

}  // namespace nebula
