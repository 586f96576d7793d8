#pragma once

#include "almanac/almanac.h"
#include "core/output_set.h"
#include "export/atlas/atlas_options.h"
#include "export/maps/map_choices.h"
#include "export/model/export_options.h"
#include "export/region/terrain_maps.h"
#include "study/chart.h"
#include "workbench/workbench.h"

/// Writing what is open in other formats, with the dialogs for that.
namespace nebula {

/// It remembers what was last chosen.
class Exports {
public:
    explicit Exports(Workbench& bench) : bench_(bench) {}

    void model();
    void maps();
    void atlas();
    void region();

private:
    /// The name of the selected body's planet file. If there is none, it says so.
    std::optional<std::string> planet_name();
    PlanetPointer selected_planet(const Progress& progress) const;
    /// Returns where it is found, or nothing if no place was chosen.
    std::optional<std::string> write_folder(
        const std::string& name, const std::string& doing,
        const std::function<void(const Planet&, const FilePath&, OutputSet&, const Progress&)>&
            write);
    void region_model(const Planet& planet, const std::string& name);
    void terrain_maps(const std::string& name);
    void tell(std::string news, const Names& notices);

    Workbench& bench_;
    ExportOptions model_;
    MapChoices maps_;
    AtlasOptions atlas_;
    RegionOptions region_;
    ExportOptions region_model_;
    TerrainOptions terrain_;
};

void save_screenshot(Workbench& bench);
void save_almanac(Workbench& bench, const Almanac& almanac);
/// The study's graph.
void save_graph(Workbench& bench);

/// Asks where, and writes what `make` gives there. `what` is as "the plot".
void save_output(Workbench& bench, const std::string& what, const FilePath& name,
                 const std::string& kind, const std::function<std::string(const Progress&)>& make);

}  // namespace nebula
