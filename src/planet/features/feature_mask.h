#pragma once

#include "planet/features/mark_set.h"

namespace nebula {

/// Where one feature is.
class FeatureMask {
public:
    explicit FeatureMask(LaidMark mark) : mark_(std::move(mark)), set_({&mark_}) {}
    FeatureMask(const FeatureMask&) = delete;
    FeatureMask& operator=(const FeatureMask&) = delete;

    /// From 1 well within it to 0 outside.
    FloatBatch operator()(const PointBatch& points) const;

    std::vector<Cap> caps() const { return mark_.caps(); }

private:
    LaidMark mark_;
    MarkSet set_;
};

}  // namespace nebula
