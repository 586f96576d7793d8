#include "bake/sky/sky_air.h"

#include "core/math/curve.h"

namespace nebula {

std::optional<Vec2> SightLine::crossings(double radius) const {
    const double nearest = -dot(eye, direction);
    const double room = radius * radius - length_squared(at(nearest));
    if (room <= 0) return std::nullopt;
    return nearest + Vec2(-1, 1) * std::sqrt(room);
}

SkyAir::SkyAir(const Planet& planet, const Vec3& to_sun, bool with_air)
    : to_sun_(to_sun),
      floor_(air_floor(planet.shape())),
      is_close_(planet.shape().fine() != nullptr),
      settings_(planet.settings().atmosphere.value_or(AtmosphereSettings{})),
      medium_(settings_),
      profile_(settings_) {
    if (with_air && planet.settings().atmosphere) tables_ = bake_air(settings_);
}

Vec3f SkyAir::look_up(const AirTable& table, const Vec3& place) const {
    const double radius = length(place);
    return table.at(dot(place, to_sun_) / radius,
                    std::sqrt(std::max(radius / floor_ - 1, 0.0) / settings_.height));
}

Vec3f SkyAir::sunlight(const Vec3& place) const {
    return tables_ ? look_up(tables_->sunlight, place)
                   : Vec3f(Vec3(ramp(-0.12, 0.0, dot(normalize(place), to_sun_))));
}

Vec3f SkyAir::skylight(const Vec3& place) const {
    return tables_ ? look_up(tables_->skylight, place) : Vec3f(0);
}

Veil SkyAir::physical(const SightLine& line, const Vec2& stretch, int steps) const {
    // Rayleigh's phase function, and two lobes of Henyey and Greenstein's, each times pi.
    const double cosine = dot(line.direction, to_sun_);
    const auto lobe = [&](double g) {
        const double bend = 1 + g * g - 2 * g * cosine;
        return (1 - g * g) / (bend * std::sqrt(bend));
    };
    const Vec3 phases(0.1875 * (1 + cosine * cosine), 0.055 * lobe(0.85) + 0.195 * lobe(0.3), 0);
    Vec3 light(0);
    Vec3 through(1);
    for (int step = 0; step < steps; ++step) {
        // Steps crowd around the eye, where nearly all the air is.
        const Vec2 shares = Vec2(step, step + 1) / static_cast<double>(steps);
        const Vec2 ends = stretch.x + (stretch.y - stretch.x) * shares * shares;
        const Vec3 place = line.at((ends.x + ends.y) / 2);
        const Vec3 matter =
            medium_.densities(length(place) / floor_ - 1) * ((ends.y - ends.x) / floor_);
        const Vec3 depth = medium_.extinction(matter) + 1e-9;
        const Vec3 kept = glm::exp(-depth);
        light += through * (1.0 - kept) / depth *
                 (Vec3(sunlight(place)) * medium_.scattering(matter * phases) +
                  Vec3(skylight(place)) * medium_.scattering(matter));
        through *= kept;
    }
    // The renderer's liberty: long ways through the air glow.
    const double lost = 1 - std::min({through.r, through.g, through.b});
    return {light * (1 + 1.2 * lost * lost * lost * lost), through};
}

Veil SkyAir::stylized(const SightLine& line, const Vec2& stretch, bool to_ground) const {
    double depth = 0;
    double middle = 0;
    for (const auto& [share, weight] : {std::pair{0.0447, 0.2113}, {0.622, 0.7887}}) {
        const double way = std::lerp(stretch.x, stretch.y, share);
        const double left = 1 - (length(line.at(way)) / floor_ - 1) / settings_.height;
        const double part = std::pow(std::clamp(left, 1e-4, 1.0), profile_.sharpness) * weight *
                            (stretch.y - stretch.x) * profile_.thickness / floor_;
        depth += part;
        middle += part * way;
    }
    const double opacity = 1 - std::exp(-depth * (to_ground ? profile_.ground_veil : 1));
    const Vec3 up = normalize(line.at(middle / std::max(depth, 1e-12)));
    return {tables_->glow.at(dot(up, to_sun_), opacity) * opacity, Vec3(1 - opacity)};
}

Veil SkyAir::along(const SightLine& line, double reach, int steps) const {
    const auto inside = tables_ ? line.crossings(floor_ * (1 + settings_.height)) : std::nullopt;
    if (!inside) return {};
    Vec2 stretch(std::max(inside->x, 0.0), std::min(inside->y, reach));
    if (const auto ground = line.crossings(floor_ * (1 - 0.15 * settings_.height));
        ground && ground->x > 0)
        stretch.y = std::min(stretch.y, ground->x);
    if (stretch.y <= stretch.x) return {};
    Veil veil = settings_.style == AirStyle::stylized
                    ? stylized(line, stretch, std::isfinite(reach))
                    : physical(line, stretch, steps);
    // To an eye down in it, the sky is brighter than a camera finds it.
    if (is_close_)
        veil.light *=
            1.75 - 0.75 * ramp(0.05, 0.6, (length(line.eye) / floor_ - 1) / settings_.height);
    return veil;
}

}  // namespace nebula
