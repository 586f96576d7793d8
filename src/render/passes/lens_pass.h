#pragma once

#include "render/cache/body_cache.h"
#include "render/passes/sky_pass.h"

namespace nebula {

/// Draws black holes: their shadows and disks, and the bending of all that lies behind them.
class LensPass {
public:
    /// `bodies` ends with the hole. The others are drawn already, and are bent by how far behind it
    /// they lie. Those that come later are in front of its disk, and are not bent.
    void draw(const Frame& frame, const SkyPass& sky, std::span<const ReadyBody> bodies);

private:
    std::optional<gl::Canvas> unbent_;
};

}  // namespace nebula
