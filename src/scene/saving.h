#pragma once

#include "scene/scene.h"
#include "simulation/run/simulation.h"

namespace nebula {

/// Makes a system's settings say how a run of it stands. `first` is the system that they described.
/// Debris and craters are added to their lists; the edits that are returned remove what is gone.
std::vector<Edit> bring_up_to_date(SystemSettings& settings, const System& first,
                                   const Simulation& simulation);

/// The same for one body.
void bring_up_to_date(BodySettings& given, const Body& first, const Body& now);

/// The same for the belts and swarms, and for the step that debris has brought.
void bring_crowds_up_to_date(SystemSettings& settings, const System& now);

/// The maneuvers that a saved plan leaves out, since they wait for one that comes after their time.
std::vector<ManeuverReport> overdue_maneuvers(const Simulation& simulation);

/// Each of these three texts has been read back, and found to say what it should. They throw
/// Failure otherwise.

/// The scene's own text, with the bodies as the simulation has them now and a [resume] table, for a
/// file at `path`.
std::string saved_text(const Scene& scene, const Simulation& simulation,
                       const std::filesystem::path& path);

/// A text that has the bodies as the simulation has them now, with a [resume] table added.
std::string with_resume(std::string text, const Simulation& simulation,
                        const std::filesystem::path& path);

/// The scene's own text with other settings, and no [resume] table, for a file at `path`. Only its
/// list of maneuvers may have grown.
std::string revised_text(const Scene& scene, SystemSettings settings,
                         const std::filesystem::path& path);

/// Goes on exactly where a saved run stopped. If its physical settings have been edited since, it
/// starts afresh from the bodies' states and adds a notice.
Simulation start_simulation(const Scene& scene, std::vector<std::string>& notices);

/// The same with another `system`, which is the scene's with placeholders among its bodies.
Simulation start_simulation(const Scene& scene, const System& system,
                            std::vector<std::string>& notices);

}  // namespace nebula
