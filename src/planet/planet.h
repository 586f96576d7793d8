#pragma once

#include <memory>
#include <span>
#include <vector>

#include "planet/paint/material.h"
#include "planet/shape/shape.h"

namespace nebula {

class Painter;

/// A shape, and what it looks like. It is immutable, so any thread may sample it.
class Planet {
public:
    /// The settings must have no conflicts. Given a shape, or a shape and its painter, it shares
    /// them, whatever the settings say. Throws InputError as Shape does.
    explicit Planet(PlanetSettings settings, std::shared_ptr<const Shape> shape = nullptr,
                    std::shared_ptr<const Painter> painter = nullptr);

    const PlanetSettings& settings() const { return settings_; }
    const Shape& shape() const { return *shape_; }
    const std::shared_ptr<const Shape>& shared_shape() const { return shape_; }
    const Painter& painter() const { return *painter_; }
    const std::shared_ptr<const Painter>& shared_painter() const { return painter_; }

    bool glows() const { return settings_.color.star || settings_.color.lava; }

    /// One color all over a smooth sphere, which needs hardly any mesh or texture.
    bool is_plain() const;

    /// For a few places; grids of them go through painter(). `footprint` is as for Shape::sample().
    std::vector<Material> materials(std::span<const Vec3f> directions, Sea sea = Sea::filled,
                                    double footprint = 0) const;

    /// The same where the ground is known. Without `normals`, it finds them if it needs them.
    std::vector<Material> materials(std::span<const Vec3> directions, const GroundSamples& ground,
                                    Sea sea, double footprint,
                                    std::span<const Vec3f> normals = {}) const;

    /// `heights` are the ground's there.
    std::vector<Biome> biomes(std::span<const Vec3f> directions,
                              std::span<const float> heights) const;

private:
    PlanetSettings settings_;
    std::shared_ptr<const Shape> shape_;
    std::shared_ptr<const Painter> painter_;
};

using PlanetPointer = std::shared_ptr<const Planet>;

}  // namespace nebula
