#include "bake/textures/surface_grid.h"

#include <algorithm>

#include "bake/textures/grid_slopes.h"
#include "planet/paint/painter.h"

namespace nebula {
namespace {

/// Steps along the sphere and steps in height are taken apart, which keeps their digits.
Vec3f step_on_ground(const Vec3f& level, const Vec3f& up, float height, float rise) {
    return level * (1 + height) + up * (rise - dot(level, up) * (1 + height));
}

Vec3f bumped(const Vec3f& smooth, const Vec3f& bump) {
    return normalize(smooth + bump - smooth * dot(bump, smooth));
}

}  // namespace

SurfaceGrid::SurfaceGrid(const Shape& shape, const Layout& layout, std::size_t first_row,
                         std::size_t end_row, bool for_paint)
    : shape_(shape),
      stride_(layout.width + 2),
      first_row_(first_row),
      wraps_(layout.wraps),
      directions_(stride_ * (end_row - first_row + 2)),
      exact_(shape_.fine() != nullptr ? directions_.size() : 0),
      heights_(directions_.size()),
      water_(shape_.has_inland_water() ? directions_.size() : 0),
      footprint_(layout.footprint),
      ejecta_(for_paint ? directions_.size() : 0),
      lies_(for_paint ? exact_.size() : 0) {
    std::vector<Vec3> line(stride_);
    for (std::size_t first = 0, row = first_row; row < end_row + 2; ++row, first += stride_) {
        layout.projection.fill(-1, static_cast<double>(row) - 1, line);
        for (std::size_t i = 0; i < line.size(); ++i) directions_[first + i] = line[i];
        for (std::size_t i = 0; !exact_.empty() && i < line.size(); ++i)
            exact_[first + i] = normalize(line[i]);
    }
    exact_.empty() ? shape_.ground(directions_, heights_, ejecta_, water_)
                   : shape_.sample(exact_, {heights_, ejecta_, water_, lies_}, footprint_);
    if (layout.true_heights && !exact_.empty()) {
        true_heights_.resize(exact_.size());
        shape_.sample(exact_, {true_heights_});
    }
}

SurfaceGrid::SurfaceGrid(const Planet& planet, const Layout& layout, std::size_t first_row,
                         std::size_t end_row, bool painted)
    : SurfaceGrid(planet.shape(), layout, first_row, end_row, painted) {
    if (painted) paint(planet.painter(), layout, stride_, directions_.size() - stride_);
}

void SurfaceGrid::for_painted_rows(
    const Planet& planet, const Layout& layout, std::size_t first_row, std::size_t end_row,
    const std::function<void(const SurfaceGrid&, std::size_t)>& task) {
    SurfaceGrid grid(planet.shape(), layout, first_row, end_row, true);
    for (std::size_t row = first_row; row < end_row; ++row) {
        grid.paint(planet.painter(), layout, grid.index(0, row), grid.index(layout.width, row));
        task(grid, row);
    }
}

void SurfaceGrid::paint(const Painter& painter, const Layout& layout, std::size_t first,
                        std::size_t end) {
    first_painted_ = first;
    materials_.resize(end - first);
    std::vector<float> spreads(materials_.size());
    vectorized([&] {
        for (std::size_t i = 0; i < spreads.size(); ++i) spreads[i] = spread(first + i);
    });
    const std::vector<Vec3f> normals =
        painter.needs_normals() ? normals_to_paint(layout, first, spreads) : std::vector<Vec3f>();
    const auto part = [&](const auto& values) {
        return std::span(values).subspan(values.empty() ? 0 : first,
                                         values.empty() ? 0 : materials_.size());
    };
    painter.paint({part(directions_), part(heights_), part(ejecta_), spreads, footprint_,
                   layout.drained, true, part(water_), normals, part(lies_)},
                  materials_);
}

/// None if the painter is to find them.
std::vector<Vec3f> SurfaceGrid::normals_to_paint(const Layout& layout, std::size_t first,
                                                 std::span<const float> spreads) const {
    if (shape_.geography() == nullptr && exact_.empty()) {
        // The slopes' baseline must span some pixels, and leave room within the rows.
        const float span = shape_.slope_baseline() / footprint_;
        const std::size_t rows = directions_.size() / stride_;
        if (!layout.quick_slopes || span < 2 || 2 * span > static_cast<float>(rows)) return {};
        return normals_between_pixels(shape_, {directions_, heights_, stride_}, first, spreads);
    }
    // A geography's own would take two more samples for each pixel.
    std::vector<Vec3f> normals(spreads.size());
    for (std::size_t done = 0, count = 0; done < normals.size(); done += count) {
        const std::size_t at = first + done;
        const std::size_t column = at % stride_;
        // The outer columns take their neighbors'.
        const std::size_t inner = std::clamp<std::size_t>(column, 1, stride_ - 2);
        count = inner != column
                    ? 1
                    : std::min({batch_size, stride_ - 1 - column, normals.size() - done});
        const PointBatch found = ground_normals(at - column + inner, count);
        for (std::size_t i = 0; i < count; ++i) normals[done + i] = found[i];
    }
    return normals;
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
    const auto step = [&](std::size_t from, std::size_t to) {
        const Vec3f level =
            exact_.empty() ? directions_[to] - directions_[from] : Vec3f(exact_[to] - exact_[from]);
        return step_on_ground(level, directions_[at], height(at), height(to) - height(from));
    };
    const auto [left, right] = beside(at);
    return normalize(cross(step(left, right), step(at + stride_, at - stride_)));
}

PointBatch SurfaceGrid::slope_normals(std::size_t first, std::size_t count, bool flooded) const {
    if (wraps_) {
        PointBatch found{.count = count};
        for (std::size_t i = 0; i < count; ++i) found.set(i, slope_normal(first + i, flooded));
        return found;
    }
    return vectorized([&] {
        const float sea = flooded ? shape_.sea_level().value_or(-HUGE_VALF) : -HUGE_VALF;
        const auto heights_from = [&](std::size_t start) {
            FloatBatch heights;
            for (std::size_t i = 0; i < count; ++i) heights[i] = std::max(heights_[start + i], sea);
            for (std::size_t i = 0; flooded && !water_.empty() && i < count; ++i)
                heights[i] = std::max(heights[i], water_[start + i].level);
            return heights;
        };
        const FloatBatch middles = heights_from(first);
        const Vec3f* const ups = &directions_[first];
        const auto steps = [&](std::size_t from, std::size_t to) {
            const FloatBatch lows = heights_from(from);
            const FloatBatch highs = heights_from(to);
            PointBatch found;
            if (exact_.empty()) {
                for (std::size_t i = 0; i < count; ++i)
                    found.set(i, directions_[to + i] - directions_[from + i]);
            } else {
                for (std::size_t i = 0; i < count; ++i)
                    found.set(i, exact_[to + i] - exact_[from + i]);
            }
            for (std::size_t i = 0; i < count; ++i)
                found.set(i, step_on_ground(found[i], ups[i], middles[i], highs[i] - lows[i]));
            return found;
        };
        PointBatch found = steps(first - 1, first + 1);
        const PointBatch upward = steps(first + stride_, first - stride_);
        for (std::size_t i = 0; i < count; ++i) found.set(i, normalize(cross(found[i], upward[i])));
        found.count = count;
        return found;
    });
}

PointBatch SurfaceGrid::normals(std::size_t first, std::size_t count) const {
    return vectorized([&] {
        PointBatch found = slope_normals(first, count, true);
        PointBatch bumps;
        for (std::size_t i = 0; i < count; ++i) bumps.set(i, material(first + i).bump);
        for (std::size_t i = 0; i < count; ++i) found.set(i, bumped(found[i], bumps[i]));
        return found;
    });
}

Vec3f SurfaceGrid::normal(std::size_t at) const {
    return bumped(slope_normal(at, true), material(at).bump);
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
