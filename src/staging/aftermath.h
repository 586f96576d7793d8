#pragma once

#include <span>

#include "staging/scene_appearance.h"

namespace nebula {

/// Adds what is to be seen of past impacts: explosions with their debris, and bodies fading into
/// black holes. It depends on the simulation's time alone. Of very many, the latest are shown.
void add_aftermath(View& view, const SceneAppearance& appearance, const Simulation& simulation,
                   std::span<const Event> impacts, double least_duration = 0);

}  // namespace nebula
