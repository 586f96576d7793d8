#pragma once

#include "bake/maps/contours.h"
#include "core/math/places.h"
#include "export/atlas/atlas_options.h"

namespace nebula {

/// Between directions on a planet and the pixels of a map, from its top left.
class MapView {
public:
    /// `extent` is the side of a region in radii, or nothing for the whole. Throws InputError for a
    /// region that the projection cannot show.
    MapView(const AtlasOptions& options, double width, std::optional<double> extent);

    Vec2 size() const { return size_; }

    /// In a radian, at the middle.
    double pixels() const { return scale_; }
    bool is_whole() const { return is_whole_; }

    /// Nothing on a globe's far side. It may lie off the map.
    std::optional<Vec2> point_of(const Vec3& direction) const;

    /// It carries on a little past the outline.
    Vec3 direction_of(const Vec2& point) const;

    bool shows(const Vec2& point, double margin = 0) const;
    Line outline() const;

    /// In the pieces that can be seen.
    std::vector<Line> lines_of(std::span<const Vec3f> directions) const;

private:
    /// How long a radian of longitude is drawn at a latitude, and how far up that is.
    Vec2 parallel(double latitude) const;
    double latitude_at(double up) const;

    MapProjection projection_;
    double longitude_;
    glm::dmat3 axes_;
    bool is_whole_;
    double farthest_ = 90;  ///< The latitude that the map ends at.
    double middle_ = 0;     ///< How far up it is.
    double scale_ = 1;
    Vec2 size_{0};
    std::vector<double> ups_;  ///< For each tenth of a degree north.
};

}  // namespace nebula
