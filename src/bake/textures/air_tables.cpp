#include "bake/textures/air_tables.h"

#include <algorithm>
#include <map>

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include "core/math/curve.h"

namespace nebula {
namespace {

// Straight up through air of density 1. The Earth's gas has 0.2 at a wavelength of 460 nm.
constexpr double gas_depth = 0.2;
constexpr double haze_depth = 0.2;
constexpr Vec3 ozone_depth{0.017, 0.023, 0.001};
constexpr double ground_albedo = 0.1;

double distance_to_top(double radius, double cosine, double top) {
    return std::sqrt(std::max(top * top - radius * radius * (1 - cosine * cosine), 0.0)) -
           radius * cosine;
}

double horizon_cosine(double altitude) {
    return -std::sqrt(1 - 1 / ((1 + altitude) * (1 + altitude)));
}

/// The planet's shadow has a soft edge, as under a sun some degrees wide.
double out_of_shadow(double altitude, double cosine) {
    return ramp(-0.035, 0.015, cosine - horizon_cosine(altitude));
}

template <class Texel>
AirTable tabulate(std::size_t width, std::size_t height, const Texel& texel) {
    AirTable table{width, height};
    table.texels.reserve(width * height);
    for (std::size_t i = 0; i < width * height; ++i) {
        const Vec2 place = table.place_of(i);
        table.texels.emplace_back(texel(place.x, place.y));
    }
    return table;
}

/// What one altitude sees of the air and the ground around it, wherever the sun is.
class Surroundings {
public:
    Surroundings(const AirMedium& air, double altitude);

    /// Light scattered any number of times, taking all but the first to be even in all directions
    /// (Hillaire 2020): the second order, over 1 less the share that each order passes on.
    Vec3 skylight(const AirTable& sunlight, double cosine) const;

private:
    static constexpr int directions = 32;

    struct Source {
        Vec3 zenith;
        double up;   ///< As in the tables.
        Vec3 share;  ///< Of its sunlight.
    };
    std::vector<Source> in_air_;
    std::vector<Source> on_ground_;
    Vec3 passed_on_{0};
};

Surroundings::Surroundings(const AirMedium& air, double altitude) {
    constexpr int steps = 8;
    const Vec3 start(0, 0, 1 + altitude);
    for (int i = 0; i < directions; ++i) {
        const double z = 1 - (2.0 * i + 1) / directions;
        const Vec3 ray(Vec2(std::cos(2.4 * i), std::sin(2.4 * i)) * std::sqrt(1 - z * z), z);
        const bool grounded = z < horizon_cosine(altitude);
        const double span = grounded ? -2 * start.z * z - distance_to_top(start.z, z, 1)
                                     : distance_to_top(start.z, z, 1 + air.height);
        Vec3 through(1);
        for (int step = 0; step < steps; ++step) {
            const Vec3 place = start + ray * (span * (step + 0.5) / steps);
            const double above = std::max(length(place) - 1, 0.0);
            const Vec3 densities = air.densities(above);
            const Vec3 extinction = air.extinction(densities) + 1e-9;
            const Vec3 kept = glm::exp(-extinction * (span / steps));
            const Vec3 scattered = through * (1.0 - kept) * air.scattering(densities) / extinction;
            // Light is in units in which a white matte surface facing the sun has 1: hence pi/4pi.
            in_air_.push_back({normalize(place), std::sqrt(above / air.height), 0.25 * scattered});
            passed_on_ += scattered;
            through *= kept;
        }
        if (grounded)
            on_ground_.push_back({normalize(start + ray * span), 0, through * ground_albedo});
    }
}

Vec3 Surroundings::skylight(const AirTable& sunlight, double cosine) const {
    const Vec3 sun(std::sqrt(1 - cosine * cosine), 0, cosine);
    Vec3 light(0);
    for (const Source& air : in_air_)
        light += air.share * sunlight.at(dot(air.zenith, sun), air.up);
    for (const Source& ground : on_ground_) {
        if (const double lit = dot(ground.zenith, sun); lit > 0)
            light += ground.share * sunlight.at(lit, 0) * lit;
    }
    return light / (static_cast<double>(directions) - 0.95 * passed_on_);
}

AirTables stylized_tables(const AtmosphereSettings& settings) {
    const auto glow = [&](double cosine, double opacity) {
        const auto color = [&](const Gradient& gradient) {
            return Vec3(to_linear(color_at(gradient, Blend::smooth, static_cast<float>(opacity))));
        };
        const double day = ramp(-0.3, 0.45, cosine);
        return 0.62 * glm::mix(color(settings.night), color(settings.day), day * day);
    };
    return {tabulate(96, 16,
                     [&](double cosine, double up) {
                         return Vec3(out_of_shadow(up * up * settings.height, cosine + 0.04));
                     }),
            tabulate(32, 2,
                     [&](double cosine, double /*up*/) {
                         return glow(cosine, 0.85) * (0.2 * std::min(settings.density, 2.0));
                     }),
            tabulate(64, 64, glow)};
}

}  // namespace

AirMedium::AirMedium(const AtmosphereSettings& settings) : height(settings.height) {
    const double per_length = settings.density * scale_heights / height;
    gas = Vec3(to_linear(settings.color)) * (gas_depth * per_length);
    haze_extinction = settings.haze * haze_depth * 2 * per_length;
    haze = Vec3(to_linear(settings.haze_color)) * (0.95 * haze_extinction);
    ozone = ozone_depth *
            (settings.ozone * std::min(settings.density, 1.0) * scale_heights / height / 2);
}

// As air_densities() in shaders/air.glsl. The haze has half the gas's scale height, and the ozone
// is a tent around 3 scale heights. The gas is lowered a little so that it ends at nothing.
Vec3 AirMedium::densities(double altitude) const {
    const double level = std::max(altitude, 0.0) * scale_heights / height;
    const double thinning = std::exp(-level);
    return {std::max(thinning - std::exp(-scale_heights), 0.0), thinning * thinning,
            std::max(1 - std::abs(level - 3) / 2, 0.0)};
}

Vec3 AirMedium::optical_depth(double altitude, double cosine) const {
    constexpr int steps = 40;
    const double radius = 1 + altitude;
    const double span = distance_to_top(radius, cosine, 1 + height);
    Vec3 sum(0);
    for (int step = 0; step < steps; ++step) {
        const double share = (step + 0.5) / steps;
        const double along = span * share * share;
        sum += densities(std::sqrt(radius * radius + along * (along + 2 * radius * cosine)) - 1) *
               (2 * share * span / steps);
    }
    return extinction(sum);
}

AirProfile::AirProfile(const AtmosphereSettings& settings) {
    const bool stylized = settings.style == AirStyle::stylized;
    const Vec3 upward = AirMedium(settings).optical_depth(0, 1);
    const double depth =
        stylized ? 0.25 * settings.density : std::max({upward.r, upward.g, upward.b});
    sharpness = stylized ? settings.sharpness : AirMedium::scale_heights - 1;
    thickness = depth * (sharpness + 1) / settings.height;
    ground_veil = stylized ? 0.2 : 1.0;
}

Vec2 AirTable::place_of(std::size_t texel) const {
    const Vec2 share = Vec2(glm::uvec2(texel % width, texel / width)) / Vec2(width - 1, height - 1);
    const double root = 2 * share.x - 1;
    return {root * std::abs(root), share.y};
}

Vec3 AirTable::at(double sun_cosine, double up) const {
    // Signed numbers, since they turn into floats and back in one instruction.
    const auto locate = [](double share, std::size_t size) {
        const auto last = static_cast<int>(size) - 1;
        const double place = last * std::min(std::max(share, 0.0), 1.0);
        const int cell = std::min(static_cast<int>(place), last - 1);
        return std::pair(static_cast<std::size_t>(cell), static_cast<float>(place - cell));
    };
    const auto [column, rightward] =
        locate(0.5 + 0.5 * std::copysign(std::sqrt(std::abs(sun_cosine)), sun_cosine), width);
    const auto [line, upward] = locate(up, height);
    const Vec2f within(rightward, upward);
    const Vec3f* row = &texels[line * width + column];
    return glm::mix(glm::mix(row[0], row[1], within.x),
                    glm::mix(row[width], row[width + 1], within.x), within.y);
}

AirTables bake_air(const AtmosphereSettings& settings) {
    if (settings.style == AirStyle::stylized) return stylized_tables(settings);
    const AirMedium air(settings);
    AirTables tables;
    tables.sunlight = tabulate(128, 32, [&](double cosine, double up) {
        const double altitude = up * up * air.height;
        if (out_of_shadow(altitude, cosine) == 0) return Vec3(0);
        const double lengthening = std::lerp(settings.reddening, 1.0, ramp(-0.05, 0.3, cosine));
        const Vec3 depth = air.optical_depth(altitude, std::max(cosine, horizon_cosine(altitude)));
        return glm::exp(-depth * lengthening) * out_of_shadow(altitude, cosine);
    });
    std::map<double, Surroundings> by_row;
    tables.skylight = tabulate(48, 8, [&](double cosine, double up) {
        return by_row.try_emplace(up, air, up * up * air.height)
            .first->second.skylight(tables.sunlight, cosine);
    });
    tables.glow = tabulate(64, 32, [&](double cosine, double opacity) {
        // An even slab of this air, as opaque as that in its most scattered color.
        const Vec3 densities = air.densities(0.12 * air.height);
        const Vec3 extinction = air.extinction(densities) + 1e-9;
        const double share = std::clamp(opacity, 0.01, 0.995);
        const Vec3 kept = glm::pow(
            Vec3(1 - share), extinction / std::max({extinction.r, extinction.g, extinction.b}));
        return (1 + 1.2 * std::pow(share, 4)) *
               (0.22 * tables.sunlight.at(cosine, 0.55 - 0.35 * share) +
                tables.skylight.at(cosine, 0.4)) *
               (1.0 - kept) * air.scattering(densities) / (extinction * share);
    });
    return tables;
}

}  // namespace nebula
