#pragma once

#include "editing/project/revision.h"
#include "editing/selection.h"

/// What the inspector shows for a selection, apart from how.
namespace nebula {

enum class Tab {
    physics,
    geography,
    shape,
    features,
    climate,
    surface,
    ocean,
    air,
    clouds,
    rings,
    population
};
inline constexpr std::array tab_names{"Physics", "Geography", "Shape",     "Features",
                                      "Climate", "Surface",   "Ocean",     "Air",
                                      "Clouds",  "Rings",     "Population"};

/// Some of a table's fields and sections.
struct FormPart {
    std::string title;
    Address table;
    std::vector<std::string> keys;
    std::string ship;  ///< For the list of maneuvers: whose.

    bool operator==(const FormPart&) const = default;
};

struct InspectorPage {
    std::string title;
    bool has_tabs = false;
    std::string advice;           ///< What to do, or why there is nothing to edit.
    bool offers_terrain = false;  ///< The body could have a planet file, and has none.
    std::vector<FormPart> parts;

    bool operator==(const InspectorPage&) const = default;
};

InspectorPage inspect(const Revision& revision, const Selection& selection, Tab tab);

/// For a key that names what to go around: each body with mass, and the centers of mass.
std::vector<Names> center_choices(const Revision& revision, const Address& key);

/// For a key that names something else: all that it could name. Otherwise nothing.
std::optional<std::vector<std::string>> name_choices(const Revision& revision, const Address& key);

}  // namespace nebula
