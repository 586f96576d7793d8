#pragma once

#include "render/view.h"
#include "simulation/model/system.h"
#include "staging/framing.h"

namespace nebula {

/// Stars as light, and other grains as rocks. The view has its bodies and lights already.
void add_swarms(View& view, std::span<const Swarm> swarms, double time);

/// What a picture of it has to show: not its dark halo, nor the few that have got far away.
std::vector<Extent> extents_of(const Swarm& swarm);

}  // namespace nebula
