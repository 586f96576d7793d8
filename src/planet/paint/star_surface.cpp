#include "planet/paint/star_surface.h"

#include <algorithm>

#include "core/math/hash.h"

namespace nebula {
namespace {

constexpr double white_kelvins = 6500;

/// The CIE 1931 observer, by the fit of Wyman, Sloan and Shirley (2013).
Vec3 observer(double nanometers) {
    const auto lobe = [&](double middle, double below, double above) {
        const double t = (nanometers - middle) / (nanometers < middle ? below : above);
        return std::exp(-0.5 * t * t);
    };
    return {1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7) -
                0.065 * lobe(501.1, 20.4, 26.2),
            0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1),
            1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8)};
}

}  // namespace

Vec3f blackbody(double kelvins) {
    constexpr double second_radiation_constant = 1.4388e7;  // In nm K.
    Vec3 xyz(0);
    for (int nanometers = 380; nanometers <= 780; nanometers += 5) {
        xyz +=
            observer(nanometers) / (std::pow(nanometers, 5) *
                                    std::expm1(second_radiation_constant / (nanometers * kelvins)));
    }
    const Vec3 rgb(dot(xyz, Vec3(3.2406, -1.5372, -0.4986)),
                   dot(xyz, Vec3(-0.9689, 1.8758, 0.0415)),
                   dot(xyz, Vec3(0.0557, -0.2040, 1.0570)));
    return glm::max(rgb, 0.0) / std::max({rgb.r, rgb.g, rgb.b});
}

StarSurface::StarSurface(const StarSettings& settings, std::uint64_t seed)
    : settings_(settings),
      granules_(make_octaves({hash(seed, 1), 2, 1 / settings.granule_size, 2.3, 0.4})),
      wobble_(hash(seed, 2), 0.8 / settings.granule_size, 2),
      mottle_(hash(seed, 3), 4, 4, 0.7),
      activity_(hash(seed, 4), 3, 5, 0.6) {
    for (int stop = 0; stop <= 16; ++stop) {
        const double heat = stop / 16.0;
        // Deepening moves away from white along the black bodies' own line of colors.
        const double deepened =
            white_kelvins * std::pow(settings.temperature / white_kelvins, settings.saturation);
        // A cool star's lanes are redder; a hot star's, to read as darker, are a deeper blue.
        const double shift =
            settings.temperature < white_kelvins ? 0.45 + 0.75 * heat : 2.6 - 1.9 * heat;
        const Vec3f hue =
            blackbody(std::clamp(std::max(deepened, 1400.0) * shift, 900.0, 100000.0));
        glow_.push_back(
            {heat, from_linear(hue * static_cast<float>(0.02 + 0.98 * std::pow(heat, 1.7)))});
    }
}

void StarSurface::paint(Patch& patch) const {
    const FloatBatch wobble = wobble_(patch.points);
    const FloatBatch mottle = mottle_(patch.points);
    const FloatBatch activity = activity_(patch.points);
    PointBatch bent = patch.points;
    for (std::size_t i = 0; i < patch.size(); ++i)
        bent.set(i, bent[i] * (1 + 0.3F * static_cast<float>(settings_.granule_size) * wobble[i]));
    FloatBatch granules;
    cellular_noise(granules_, CellPattern::edges, bent, granules);
    const auto contrast = static_cast<float>(settings_.granulation);
    const auto spots = static_cast<float>(settings_.spots);
    for (std::size_t i = 0; i < patch.size(); ++i) {
        // Spots keep to two belts beside the equator, each with a half-dark rim and a bright
        // margin.
        const float active = activity[i] - 1.1F + 0.75F * spots -
                             0.9F * std::abs(std::abs(patch.points.z[i]) - 0.35F);
        const float spot =
            spots > 0 ? 0.35F * ramp(-0.12F, -0.06F, active) + 0.5F * ramp(0.0F, 0.06F, active) : 0;
        const float heat =
            0.8F + contrast * (0.3F * (ramp(0.0F, 0.55F, granules[i]) - 0.5F) + 0.24F * mottle[i]) +
            0.08F * ramp(-0.45F, -0.15F, active);
        patch.materials[i].glow = patch.materials[i].color =
            color_at(glow_, Blend::smooth, heat * (1 - spot));
    }
}

}  // namespace nebula
