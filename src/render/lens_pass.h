#pragma once

#include "render/sky_pass.h"

namespace nebula {

/// Draws black holes: their shadows and disks, and the bending of all that lies behind them.
class LensPass {
public:
    /// Bodies of a higher rank are in front, and are not bent.
    void draw(const Frame& frame, const SkyPass& sky, const DrawnBody& hole, int rank);

private:
    std::optional<gl::Canvas> unbent_;
};

}  // namespace nebula
