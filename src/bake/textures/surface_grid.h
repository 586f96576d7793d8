#pragma once

#include <functional>
#include <vector>

#include "planet/planet.h"

namespace nebula {

/// Some rows of a picture of a planet's surface. It is where textures and maps sample the planet.
class SurfaceGrid {
public:
    /// The unit direction of a pixel's center. It is also asked one pixel beyond each edge.
    using Projection = std::function<Vec3(double column, double row)>;

    struct Layout {
        Projection projection;
        std::size_t width = 0;
        std::size_t height = 0;
        float footprint = 0;        ///< Radians between pixels.
        bool wraps = false;         ///< Its rows are whole circles of latitude.
        bool drained = false;       ///< As in Ground.
        bool true_heights = false;  ///< For true_ground(), which is slow on a fine ground.
    };

    /// Without `painted` there are only directions and heights.
    SurfaceGrid(const Planet& planet, const Layout& layout, std::size_t first_row,
                std::size_t end_row, bool painted = true);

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

    const Material& material(std::size_t at) const { return materials_[at - stride_]; }

    /// Of the visible surface, with the material's bumps; or of the bare ground, sea floor
    /// included.
    Vec3f normal(std::size_t at) const;
    Vec3f ground_normal(std::size_t at) const { return slope_normal(at, false); }

    /// In the picture's own frame: right, up, and out.
    Vec3f on_the_page(std::size_t at, const Vec3f& normal) const;

private:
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
    std::vector<Material> materials_;
};

}  // namespace nebula
