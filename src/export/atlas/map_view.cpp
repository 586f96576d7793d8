#include "export/atlas/map_view.h"

#include <algorithm>

#include "core/errors.h"

namespace nebula {

MapView::MapView(const AtlasOptions& options, double width, std::optional<double> extent)
    : projection_(options.projection),
      longitude_(options.longitude),
      axes_(local_axes(direction_at(options.longitude, options.latitude))),
      is_whole_(!extent) {
    // Those two would shear a region, which looks best from straight above.
    if (extent && projection_ != MapProjection::mercator) projection_ = MapProjection::globe;
    if (projection_ == MapProjection::mercator) farthest_ = extent ? 89 : 78;
    for (int tenth = 0; tenth <= 900; ++tenth)
        ups_.push_back(parallel(std::min(tenth / 10.0, 89.99)).y);
    if (extent) {
        if (projection_ == MapProjection::mercator && std::abs(options.latitude) > 80)
            throw InputError(
                "Mercator's map cannot show a region at a pole; choose another projection");
        if (projection_ == MapProjection::mercator) middle_ = parallel(options.latitude).y;
        size_ = Vec2(width);
        scale_ = width / *extent *
                 (projection_ == MapProjection::mercator ? std::cos(options.latitude * degree) : 1);
    } else {
        const Vec2 half = projection_ == MapProjection::globe
                              ? Vec2(1)
                              : Vec2(pi * parallel(0).x, parallel(farthest_).y);
        scale_ = width / (2 * half.x);
        size_ = glm::round(2 * scale_ * half);
    }
}

Vec2 MapView::parallel(double latitude) const {
    const double x = latitude * degree;
    if (projection_ == MapProjection::mercator) return {1, std::asinh(std::tan(x))};
    if (projection_ == MapProjection::equal_area) {
        // Equal Earth (Šavrič, Patterson and Jenny, 2019).
        const double t = std::asin(std::sqrt(0.75) * std::sin(x));
        const double t2 = t * t;
        const double t6 = t2 * t2 * t2;
        return {std::cos(t) / (std::sqrt(0.75) * (1.340264 - 3 * 0.081106 * t2 +
                                                  t6 * (7 * 0.000893 + 9 * 0.003796 * t2))),
                t * (1.340264 - 0.081106 * t2 + t6 * (0.000893 + 0.003796 * t2))};
    }
    // Canters and Decleir's (1989) polynomials for Robinson's table.
    const double x2 = x * x;
    return {0.8507 - x2 * (0.1450 + 0.0104 * x2), x * (0.9642 - x2 * (0.0013 + 0.0129 * x2))};
}

double MapView::latitude_at(double up) const {
    const auto above =
        std::clamp(std::ranges::upper_bound(ups_, std::abs(up)), ups_.begin() + 1, ups_.end() - 1);
    const double tenths = static_cast<double>(above - ups_.begin()) -
                          (*above - std::abs(up)) / (*above - *(above - 1));
    return std::copysign(tenths / 10, up);
}

std::optional<Vec2> MapView::point_of(const Vec3& direction) const {
    Vec2 flat(0);
    if (projection_ == MapProjection::globe) {
        const Vec3 seen = direction * axes_;
        if (seen.z < 0) return std::nullopt;
        flat = seen;
    } else {
        const Vec2 place = place_of_direction(direction);
        flat = parallel(std::clamp(place.y, -89.99, 89.99)) *
                   Vec2(std::remainder(place.x - longitude_, 360) * degree, 1) -
               Vec2(0, middle_);
    }
    return size_ / 2.0 + flat * Vec2(scale_, -scale_);
}

Vec3 MapView::direction_of(const Vec2& point) const {
    const Vec2 flat = (point - size_ / 2.0) / Vec2(scale_, -scale_);
    if (projection_ == MapProjection::globe)
        return normalize(axes_ * Vec3(flat, std::copysign(std::sqrt(std::abs(1 - dot(flat, flat))),
                                                          1 - dot(flat, flat))));
    const double latitude = latitude_at(flat.y + middle_);
    return direction_at(
        longitude_ + flat.x / parallel(std::clamp(latitude, -89.99, 89.99)).x / degree, latitude);
}

bool MapView::shows(const Vec2& point, double margin) const {
    const Vec2 out = glm::abs(point - size_ / 2.0) + margin;
    if (out.x > size_.x / 2 || out.y > size_.y / 2) return false;
    return !is_whole_ ||
           (projection_ == MapProjection::globe
                ? length(out) < scale_
                : out.x < pi * scale_ * parallel(std::min(latitude_at(out.y / scale_), 89.99)).x);
}

Line MapView::outline() const {
    if (!is_whole_) return {{0, 0}, {size_.x, 0}, size_, {0, size_.y}, {0, 0}};
    Line line;
    for (const double side : {1, -1}) {
        for (int step = -90; step <= 90; ++step) {
            const Vec2 flat = projection_ == MapProjection::globe
                                  ? Vec2(std::cos(step * degree), std::sin(step * degree))
                                  : parallel(step * farthest_ / 90) * Vec2(pi, 1);
            line.push_back(size_ / 2.0 + flat * (side * scale_));
        }
    }
    line.push_back(line.front());
    return line;
}

std::vector<Line> MapView::lines_of(std::span<const Vec3f> directions) const {
    std::vector<Line> lines(1);
    for (const Vec3f& direction : directions) {
        const auto point = point_of(direction);
        const bool is_near = point && std::max(std::abs(point->x / size_.x - 0.5),
                                               std::abs(point->y / size_.y - 0.5)) < 0.8;
        // A leap is from one edge of the world to the other.
        if (!lines.back().empty() &&
            (!is_near || (projection_ != MapProjection::globe &&
                          std::abs(point->x - lines.back().back().x) > scale_)))
            lines.emplace_back();
        if (is_near) lines.back().push_back(*point);
    }
    std::erase_if(lines, [](const Line& line) { return line.size() < 2; });
    return lines;
}

}  // namespace nebula
