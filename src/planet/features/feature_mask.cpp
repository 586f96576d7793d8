#include "planet/features/feature_mask.h"

#include "planet/features/mark_forms.h"

namespace nebula {

FloatBatch FeatureMask::operator()(const PointBatch& points) const {
    FloatBatch shares{};
    for (const Touch& touch : set_.touches(points)) shares[touch.place] = presence_at(touch);
    return shares;
}

}  // namespace nebula
