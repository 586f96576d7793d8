#pragma once

#include <functional>
#include <vector>

#include "bake/textures/pixel_directions.h"
#include "planet/planet.h"

namespace nebula {

/// Some rows of a picture of a planet's surface. It is where textures and maps sample the planet.
class SurfaceGrid {
public:
    struct Layout {
        PixelDirections projection;  ///< It is also asked one pixel beyond each edge.
        std::size_t width = 0;
        std::size_t height = 0;
        float footprint = 0;        ///< Radians between pixels.
        bool wraps = false;         ///< Its rows are whole circles of latitude.
        bool drained = false;       ///< As in Ground.
        bool true_heights = false;  ///< For true_ground(), which is slow on a fine ground.
        /// Lets the paint take its slopes from between the pixels, where those are close enough.
        /// That saves most of the land's noise, and changes a few colors a little.
        bool quick_slopes = false;
    };

    /// Without `painted` there are only directions and heights.
    SurfaceGrid(const Planet& planet, const Layout& layout, std::size_t first_row,
                std::size_t end_row, bool painted = true);

    /// Calls task(grid, row) with only that row painted, which then stays in the cache.
    static void for_painted_rows(const Planet& planet, const Layout& layout, std::size_t first_row,
                                 std::size_t end_row,
                                 const std::function<void(const SurfaceGrid&, std::size_t)>& task);

    std::size_t index(std::size_t column, std::size_t row) const {
        return (row - first_row_ + 1) * stride_ + column + 1;
    }

    const std::vector<Vec3f>& directions() const { return directions_; }
    Vec3 exact_direction(std::size_t at) const {
        return exact_.empty() ? Vec3(directions_[at]) : exact_[at];
    }
    float ground(std::size_t at) const { return heights_[at]; }
    /// With all of a fine ground's detail, as `sample` gives it, where ground() has what a pixel
    /// can show.
    float true_ground(std::size_t at) const {
        return true_heights_.empty() ? heights_[at] : true_heights_[at];
    }
    InlandWater water(std::size_t at) const { return water_.empty() ? InlandWater{} : water_[at]; }
    float surface(std::size_t at) const { return shape_.surface(heights_[at], water(at)); }

    /// How much of the pixel is lake, and how much to paint as river.
    float lake_share(std::size_t at) const {
        return water(at).lake_share(heights_[at], spread(at));
    }
    float river_share(std::size_t at) const { return water(at).river_share(footprint_); }
    float footprint() const { return footprint_; }

    /// Half of how much the ground changes across the pixel.
    float spread(std::size_t at) const;

    const Material& material(std::size_t at) const { return materials_[at - first_painted_]; }

    /// Of the visible surface, with the material's bumps; or of the bare ground, sea floor
    /// included.
    Vec3f normal(std::size_t at) const;
    Vec3f ground_normal(std::size_t at) const { return slope_normal(at, false); }

    /// The same for at most a batch of pixels in a row.
    PointBatch normals(std::size_t first, std::size_t count) const;
    PointBatch ground_normals(std::size_t first, std::size_t count) const {
        return slope_normals(first, count, false);
    }

    /// In the picture's own frame: right, up, and out.
    Vec3f on_the_page(std::size_t at, const Vec3f& normal) const;

private:
    SurfaceGrid(const Shape& shape, const Layout& layout, std::size_t first_row,
                std::size_t end_row, bool for_paint);
    void paint(const Painter& painter, const Layout& layout, std::size_t first, std::size_t end);
    std::vector<Vec3f> normals_to_paint(const Layout& layout, std::size_t first,
                                        std::span<const float> spreads) const;
    PointBatch slope_normals(std::size_t first, std::size_t count, bool flooded) const;
    Vec3f rightward(std::size_t at) const;
    std::pair<std::size_t, std::size_t> beside(std::size_t at) const;
    Vec3f slope_normal(std::size_t at, bool flooded) const;

    const Shape& shape_;
    std::size_t stride_;
    std::size_t first_row_;
    bool wraps_;
    std::vector<Vec3f> directions_;
    std::vector<Vec3> exact_;  ///< The same, for a fine ground alone.
    std::vector<float> heights_;
    std::vector<float> true_heights_;
    std::vector<InlandWater> water_;  ///< Empty with no geography.
    float footprint_;
    std::vector<float> ejecta_;  ///< This and the next are only for the paint.
    std::vector<Lie> lies_;
    std::size_t first_painted_ = 0;
    std::vector<Material> materials_;
};

}  // namespace nebula
