#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scene/scene.h"
#include "simulation/simulation.h"

namespace nebula {

/// Makes a body's settings say how it is `now`. `first` is what they said before.
void bring_up_to_date(BodySettings& given, const Body& first, const Body& now, const State& state);

/// The same for those of the maneuvers that are left. Returns the edits that remove the others.
std::vector<Edit> bring_up_to_date(std::vector<ManeuverSettings>& given, const System& now);

/// The scene's own text, with the bodies as the simulation has them now and a [resume] table, for a
/// file at `path`.
std::string saved_text(const Scene& scene, const Simulation& simulation,
                       const std::filesystem::path& path);

/// The scene's own text with other settings, and no [resume] table, for a file at `path`. Only its
/// list of maneuvers may have grown.
std::string revised_text(const Scene& scene, SystemSettings settings,
                         const std::filesystem::path& path);

/// Goes on exactly where a saved run stopped. If its physical settings have been edited since, it
/// starts afresh from the bodies' states and adds a notice.
Simulation start_simulation(const Scene& scene, std::vector<std::string>& notices);

}  // namespace nebula
