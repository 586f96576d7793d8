#include "planet/paint/gas_bands.h"

#include <algorithm>

#include "core/math/hash.h"

namespace nebula {
namespace {

std::vector<Vortex> make_storms(const GasSettings& gas, std::uint64_t seed) {
    std::vector<Vortex> storms;
    for (std::uint64_t attempt = 0; std::ssize(storms) < gas.storms && attempt < 1000; ++attempt) {
        Random random(seed, attempt);
        const double z = storms.empty()
                             ? std::copysign(random.uniform(0.2, 0.45), random.uniform(-1, 1))
                             : random.uniform(-0.85, 0.85);
        // The great storm is near longitude 0, which pictures show first.
        const double longitude =
            storms.empty() ? random.uniform(-0.7, 0.2) : random.uniform(-pi, pi);
        const Vortex storm{
            Vec3f(Vec2(std::cos(longitude), std::sin(longitude)) * std::sqrt(1 - z * z), z),
            static_cast<float>(gas.storm_size *
                               (storms.empty() ? 0.65 : random.uniform(0.12, 0.3))),
            static_cast<float>(random.uniform(1.3, 1.8)),
            static_cast<float>(std::copysign(random.uniform(4, 6), z))};
        const auto crowds = [&](const Vortex& other) {
            return length(other.center - storm.center) < 2.5F * (other.radius + storm.radius);
        };
        if (std::ranges::none_of(storms, crowds)) storms.push_back(storm);
    }
    return storms;
}

/// The points with east and west shrunk, so that noise at them is drawn out along the latitudes.
PointBatch drawn_out(const PointBatch& round, float factor) {
    PointBatch points = round;
    for (std::size_t i = 0; i < batch_size; ++i) {
        points.x[i] *= factor;
        points.y[i] *= factor;
    }
    return points;
}

}  // namespace

GasBands::GasBands(const Palette& palette, std::uint64_t seed)
    : settings_(*palette.gas),
      gradient_(palette.gradient),
      blend_(palette.blend),
      flow_(hash(seed, 1), 1.15 * settings_.swirl_size,
            0.95 * settings_.turbulence * settings_.swirl_size, 8, 2,
            make_storms(settings_, hash(seed, 2))),
      jets_{2.6F, static_cast<float>(settings_.bands / 4.5),
            static_cast<float>(Random(seed, 6).uniform())},
      zones_(hash(seed, 7), 0.8, 2),
      bands_(hash(seed, 3), settings_.bands / 4.5, 4, 0.45),
      unrest_(hash(seed, 4), settings_.bands / 5, 2),
      wisps_(hash(seed, 5), 24, 3, 0.6) {}

void GasBands::paint(Patch& patch) const {
    // Some belts boil while others lie calm.
    FloatBatch vigor = unrest_(drawn_out(patch.points, 0.25F));
    for (float& value : vigor) value = 0.14F + 0.72F * ramp(-0.35F, 0.5F, value);
    PointBatch source = patch.points;
    flow_.unwind_vortices(source);
    const PointBatch unwound = source;
    // Gas that set out at two times is mixed, which softens what a single time would leave marbled.
    flow_.trace_eddies(source, vigor, jets_);
    const FloatBatch recent = bands_(drawn_out(source, 0.02F));
    flow_.trace_eddies(source, vigor, jets_);
    const FloatBatch bands = bands_(drawn_out(source, 0.02F));
    const FloatBatch zones = zones_(drawn_out(source, 0.02F));
    const FloatBatch wisps = wisps_(drawn_out(source, 0.12F));
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const float polar = ramp(0.6F, 1.0F, std::abs(source.z[i]));
        const float band = 0.42F * bands[i] + 0.2F * recent[i] + 0.18F * zones[i];
        patch.materials[i].color =
            color_at(gradient_, blend_,
                     glm::mix(0.53F + band, 0.14F + 0.3F * band, polar) + 0.022F * wisps[i]);
    }
    for (const Vortex& storm : flow_.vortices()) {
        const Color color =
            &storm == flow_.vortices().data() ? settings_.storm_color : gradient_.back().color;
        for (std::size_t i = 0; i < patch.size(); ++i) {
            if (dot(unwound[i], storm.center) < 1 - 6 * storm.radius * storm.radius) continue;
            const float distance = storm.distance(unwound[i]) + 0.12F * wisps[i] + 0.1F * bands[i];
            mix_in(patch.materials[i].color, gradient_.back().color,
                   (0.25F + 0.3F * wisps[i]) * (1 - ramp(0.75F, 1.35F, distance)));
            mix_in(patch.materials[i].color,
                   {color.rgb * (0.96F + 0.16F * wisps[i] + 0.2F * recent[i])},
                   (0.66F + 0.25F * wisps[i]) * (1 - ramp(0.3F, 1.0F, distance)));
        }
    }
}

}  // namespace nebula
