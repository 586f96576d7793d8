#pragma once

#include <array>

#include "core/image.h"
#include "population/scatter/lifelike_mesh.h"

namespace nebula {

/// All that one kind of plant is painted with, side by side: its sprig, its bark, plain leaf and
/// stem, and a picture of each of its shapes. The bark is as high as the whole, so it can repeat.
class PlantTexture {
public:
    PlantTexture(const std::array<LifelikeMesh, lifelike_shapes>& shapes, const Color& color);

    const Image& image() const { return image_; }

    static Vec2f coordinates(const LifelikeVertex& vertex);

    /// `corner` runs from 0 to 1, rightward and upward over the shape's cylinder.
    static Vec2f picture_coordinates(std::size_t shape, const Vec2f& corner);

    /// Linear, and at most 1. It multiplies the texture.
    static float brightness(const LifelikeVertex& vertex);

private:
    void paint_strips(const LifelikeMesh& plant, const Color& color);
    void photograph(const LifelikeMesh& plant, std::size_t shape);

    Image image_;
};

}  // namespace nebula
