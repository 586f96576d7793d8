#pragma once

#include "planet/features/feature_mask.h"
#include "planet/shape/shape.h"

namespace nebula {

/// Where the `mask` and `avoid` keys of a material or of some props let them be.
class Mask {
public:
    /// The shape must outlive it. A name that it does not know is nowhere.
    Mask(const Shape& shape, const std::optional<std::string>& within,
         const std::optional<std::string>& avoid);

    bool is_everywhere() const { return !within_ && !avoid_; }

    /// From 0 to 1.
    FloatBatch operator()(const PointBatch& points) const;

    /// Empty, unless it is within a feature, which these then hold.
    const std::vector<Cap>& caps() const { return caps_; }

private:
    using Shares = std::function<FloatBatch(const PointBatch&)>;
    static Shares shares_of(const Shape& shape, const std::string& name);

    Shares within_;
    Shares avoid_;
    std::vector<Cap> caps_;
};

}  // namespace nebula
