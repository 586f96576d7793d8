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
      flow_(hash(seed, 1), settings_.swirl_size, 1.25 * settings_.turbulence * settings_.swirl_size,
            10, make_storms(settings_, hash(seed, 2))),
      bands_(hash(seed, 3), settings_.bands / 5, 5, 0.55),
      unrest_(hash(seed, 4), settings_.bands / 4, 2),
      wisps_(hash(seed, 5), 30, 3, 0.6) {}

void GasBands::paint(Patch& patch) const {
    // Some belts boil while others lie calm.
    FloatBatch vigor = unrest_(drawn_out(patch.points, 0.15F));
    for (float& value : vigor) value = 0.12F + 0.88F * ramp(-0.25F, 0.55F, value);
    PointBatch source = patch.points;
    flow_.unwind_vortices(source);
    const PointBatch unwound = source;
    flow_.trace_eddies(source, vigor);
    const FloatBatch bands = bands_(drawn_out(source, 0.025F));
    const FloatBatch wisps = wisps_(drawn_out(source, 0.16F));
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const float polar = ramp(0.72F, 1.0F, std::abs(source.z[i]));
        patch.materials[i].color = color_at(
            gradient_, blend_,
            glm::mix(0.52F + 0.58F * bands[i], 0.25F + 0.25F * bands[i], polar) + 0.08F * wisps[i]);
    }
    for (const Vortex& storm : flow_.vortices()) {
        const Color color =
            &storm == flow_.vortices().data() ? settings_.storm_color : gradient_.back().color;
        for (std::size_t i = 0; i < patch.size(); ++i) {
            if (dot(unwound[i], storm.center) < 1 - 6 * storm.radius * storm.radius) continue;
            const float distance = storm.distance(unwound[i]) + 0.12F * wisps[i] + 0.1F * bands[i];
            mix_in(patch.materials[i].color, gradient_.back().color,
                   0.45F * (1 - ramp(0.85F, 1.25F, distance)));
            mix_in(patch.materials[i].color, {color.rgb * (1 + 0.1F * wisps[i] + 0.12F * bands[i])},
                   0.88F * (1 - ramp(0.55F, 0.95F, distance)));
        }
    }
}

}  // namespace nebula
