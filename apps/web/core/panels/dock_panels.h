#pragma once

#include "editing/view/live_map.h"
#include "editing/view/thumbnails.h"
#include "web/core/command_set.h"
#include "workbench/panels/study_panels.h"

/// The panels under the picture.
namespace nebula::web {

/// The presets, and the planet files of the project. A click gives one to the selected body.
class LibraryPanel {
public:
    LibraryPanel(Workbench& bench, const Link& link, const CommandSet& commands)
        : bench_(bench), link_(link), commands_(commands), thumbnails_(128, bench.host()) {}

    /// `is_calm` says whether there is time for thumbnails.
    Json describe(Sheet& sheet, bool is_calm);

private:
    void relist();
    Json card(Sheet& sheet, const LibraryItem& item);

    Workbench& bench_;
    const Link& link_;
    const CommandSet& commands_;
    Thumbnails thumbnails_;
    std::vector<LibraryItem> items_;
    std::uint64_t generation_ = 0;
    std::shared_ptr<const Revision> listed_for_;
    bool lacks_pictures_ = true;
    bool shows_presets_ = true;
    std::map<std::string, std::vector<std::uint8_t>> sent_;
};

/// The selected planet as a flat map. Features can be drawn on it.
class MapPanel {
public:
    MapPanel(Workbench& bench, const Link& link) : bench_(bench), link_(link), map_(bench.host()) {}
    Json describe(Sheet& sheet);

private:
    void act(const Json& event);

    Workbench& bench_;
    const Link& link_;
    LiveMap map_;
    MapTheme theme_{};
    Vec2 size_{512, 256};  ///< In the layout's pixels.
    double scale_ = 1;
    std::string readout_;
};

class GraphsPanel {
public:
    explicit GraphsPanel(Workbench& bench) : bench_(bench) {}
    Json describe(Sheet& sheet);

private:
    Workbench& bench_;
    Vec2 size_{600, 180};
};

class AlmanacPanel {
public:
    explicit AlmanacPanel(Workbench& bench) : bench_(bench), almanac_(bench) {}
    Json describe(Sheet& sheet);

private:
    Workbench& bench_;
    AlmanacSheet almanac_;
    std::string span_;
    std::string place_;
    bool shows_phases_ = false;
    bool shows_facts_ = false;
};

}  // namespace nebula::web
