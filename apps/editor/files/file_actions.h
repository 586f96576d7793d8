#pragma once

#include <QWidget>

#include "almanac/almanac.h"
#include "editor/editor_context.h"
#include "export/atlas/atlas_options.h"
#include "export/maps/map_choices.h"
#include "export/model/export_options.h"
#include "export/region/terrain_maps.h"
#include "study/chart.h"

namespace nebula {
struct DataFile;
}

namespace nebula::editor {

/// The examples that come with the program, or an empty path if they are not found.
FilePath examples_folder();

/// The file's name, without its folder.
QString name_of(const FilePath& path);

/// An example has no home, so that it stays as it is. Throws InputError.
LoadedProject load_project(const FilePath& path, const Progress& progress = {});

/// Opening, saving, and in files of their own importing and exporting, with their dialogs. Where
/// one fails it says why, and what is open stays as it was.
class FileActions {
public:
    FileActions(EditorContext& context, QWidget& window) : context_(context), window_(window) {}

    void new_system(Units units);
    void generate_system();
    void new_planet();
    void open();
    void open(const FilePath& path);
    bool save();
    bool save_as();
    void import_files();
    void export_model();
    void export_maps();
    void export_region();
    void export_atlas();
    void export_almanac(const Almanac& almanac);
    void export_graph(const Graph& graph, ChartOptions options);
    void screenshot();

    /// Offers to save what has been edited, and returns whether to go on.
    bool may_leave();

    /// Reloads what has changed on disk, or asks if there are edits.
    void watch_disk();

    /// The latest first.
    QStringList recent() const;
    void remember();

    /// Asks where to save, starting from this name. Empty if that is canceled. Throws InputError.
    FilePath choose_output(const QString& title, const FilePath& name, const QString& kind);

    /// Shows a failure in a dialog under `headline`, and returns whether there was none.
    bool attempt(const QString& headline, const std::function<void()>& work);

private:
    void export_region_model(const Planet& planet, const std::string& name);
    void export_terrain_maps(const Planet& planet, const std::string& name);
    void tell_of_export(QString news, const std::vector<std::string>& notices);
    /// Returns whether it was replaced.
    bool replace_project(const QString& headline,
                         const std::function<LoadedProject(const Progress&)>& load);
    void import_bodies(const std::vector<DataFile>& files, const QString& headline);

    /// Shows what reading a CSV system left out or doubted.
    void tell_of_table(const FilePath& path);
    FilePath folder() const;
    /// Asks where a folder of this name goes. Empty if that is canceled.
    FilePath choose_folder(const std::string& name, const QString& contents);
    bool may_replace_others_work(bool with_root);

    Looks checked_looks(const Progress& progress) const;

    EditorContext& context_;
    ExportOptions export_options_;  ///< As last chosen.
    MapChoices map_choices_;
    RegionOptions region_options_;
    ExportOptions region_model_;
    TerrainOptions terrain_options_;
    AtlasOptions atlas_options_;
    QWidget& window_;
};

}  // namespace nebula::editor
