#pragma once

#include <optional>

#include "core/math/vec.h"

namespace nebula {

struct Ball {
    Vec3 center{0};
    double radius = 0;
};

/// The two cones behind a ball that stands in the light of another.
class Shadow {
public:
    Shadow(const Ball& light, const Ball& caster);

    /// Of a point from the axis.
    Vec3 offset(const Vec3& point) const {
        return point - origin_ - axis_ * dot(point - origin_, axis_);
    }
    double miss(const Vec3& point) const { return length(offset(point)); }
    /// The cones' radii beside a point. The umbra's is negative past its tip, where a ring is seen.
    double umbra(const Vec3& point) const { return umbra_.radius_at(dot(point - origin_, axis_)); }
    double penumbra(const Vec3& point) const {
        return penumbra_.radius_at(dot(point - origin_, axis_));
    }

    bool touches(const Ball& ball) const;
    /// The umbra or the cone past its tip.
    bool core_touches(const Ball& ball) const;
    bool core_holds(const Ball& ball) const;

    /// Where the axis first meets a ball.
    std::optional<Vec3> landing(const Ball& ball) const;
    /// That, or else the point of the ball that is nearest to it.
    Vec3 deepest(const Ball& ball) const;

private:
    struct Cone {
        Cone(double radius, double sine);
        double radius_at(double behind) const { return start + slope * behind; }
        double secant, start, slope;
    };

    Vec3 origin_;
    Vec3 axis_;
    Cone umbra_;
    Cone penumbra_;
};

/// The share of a disc that another hides, when their centers are so far apart.
double share_hidden(double radius, double other_radius, double apart);

/// The same for two balls as they look from a point.
double share_hidden(const Ball& far, const Ball& near, const Vec3& eye);

}  // namespace nebula
