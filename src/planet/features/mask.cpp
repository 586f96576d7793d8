#include "planet/features/mask.h"

#include "planet/features/features.h"
#include "planet/shape/survey.h"

namespace nebula {
namespace {

const LaidMark* feature_named(const Shape& shape, const std::string& name) {
    return shape.features() != nullptr ? shape.features()->named(name) : nullptr;
}

}  // namespace

Mask::Mask(const Shape& shape, const std::optional<std::string>& within,
           const std::optional<std::string>& avoid)
    : within_(within ? shares_of(shape, *within) : nullptr),
      avoid_(avoid ? shares_of(shape, *avoid) : nullptr) {
    if (const LaidMark* feature = within ? feature_named(shape, *within) : nullptr)
        caps_ = feature->caps();
}

Mask::Shares Mask::shares_of(const Shape& shape, const std::string& name) {
    if (const LaidMark* feature = feature_named(shape, name))
        return [mask = std::make_shared<FeatureMask>(*feature)](const PointBatch& points) {
            return (*mask)(points);
        };
    // A layer counts in full from about a third of its greatest height on.
    const HeightField& layers = shape.layers();
    PointBatch some;
    float greatest = 1e-30F;
    for (std::size_t round = 0; round < 16; ++round) {
        for (some.count = 0; some.count < batch_size; ++some.count)
            some.set(some.count, survey_directions()[(round * batch_size + some.count) * 16]);
        greatest = std::max(greatest, std::ranges::max(layers.values_of(name, some)));
    }
    return [&layers, name, greatest](const PointBatch& points) {
        FloatBatch shares = layers.values_of(name, points);
        for (float& share : shares) share = ramp(0.0F, 0.3F * greatest, share);
        return shares;
    };
}

FloatBatch Mask::operator()(const PointBatch& points) const {
    FloatBatch shares;
    within_ ? void(shares = within_(points)) : shares.fill(1);
    if (!avoid_) return shares;
    const FloatBatch avoided = avoid_(points);
    for (std::size_t i = 0; i < points.count; ++i) shares[i] *= 1 - avoided[i];
    return shares;
}

}  // namespace nebula
