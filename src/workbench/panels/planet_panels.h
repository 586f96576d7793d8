#pragma once

#include "bake/maps/map_themes.h"
#include "editing/inspect/inspection.h"
#include "editing/project/library.h"
#include "workbench/workbench.h"

/// What the library, the map, the inspector's heading and the sculpting tools show and do.
namespace nebula {

inline constexpr std::array library_groups{"Terrain", "Plain spheres", "Palettes", "Presets"};
std::string_view group_of(const LibraryItem& item);
/// Whether the presets are likelier to be wanted than the files.
bool presets_come_first(const Revision& revision, const std::vector<LibraryItem>& items);
/// On the selected body.
void use_library_item(Workbench& bench, const LibraryItem& item, FileRole role);
inline constexpr std::array<std::pair<const char*, FileRole>, 3> library_uses{
    {{"Attach the whole planet", FileRole::planet},
     {"Use only its shape", FileRole::shape},
     {"Use only its colors", FileRole::palette}}};

/// In the order of MapTheme.
inline constexpr std::array map_theme_names{"Heights",  "Plates",      "Basins",
                                            "Climates", "Temperature", "Rain"};
/// The selected body's, or null.
PlanetPointer mapped_planet(const Session& session);
/// For a map that is so many pixels wide. It goes in steps, so that not every change of size draws
/// it anew.
std::size_t map_width_for(double pixels);
/// Why there is no such map, or "".
std::string map_advice(const Planet* planet, MapTheme theme);
std::string map_readout(const Planet& planet, const Vec3& direction);

/// The one that a project opens on.
Tab first_tab(const Revision& revision);
/// Around the inspector's page. Each may be empty.
struct InspectorNotes {
    std::string advice;
    std::string light;
    std::string problem;
};
InspectorNotes inspector_notes(const Session& session, const InspectorPage& page, Tab tab);
/// Makes the selected body a new planet of this kind.
void apply_fresh_look(Workbench& bench, const std::string& look);

/// As against one that is put at a place.
bool follows_a_line(FeatureKind kind);
const char* sculpt_hint(const SculptTool& tool);
/// It also brings the body into view, and asks for the file of an image.
void take_sculpt_tool(Workbench& bench, const SculptTool& tool);
/// "A name alone", and then the models.
Names landmark_choices();
LandmarkTool landmark_tool(std::size_t choice);
/// One place up or down its list.
void move_chosen_feature(Workbench& bench, int step);

struct SculptOption {
    const char* name;
    const char* help;
    double Sculptor::Options::* member;
    int least;
    int most;
    double unit;  ///< Of those two.
    bool (*applies)(const SculptTool&);
};
const std::array<SculptOption, 2>& sculpt_options();

}  // namespace nebula
