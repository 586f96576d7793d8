#pragma once

#include "editing/session.h"

namespace nebula {

struct OutlineRow {
    Selection what;
    std::optional<std::size_t> parent;  ///< A body.
    std::string name;
    std::string icon;
    std::optional<Color> color;
    bool gone = false;
    bool operator==(const OutlineRow&) const = default;
};

/// The system if there is one, its bodies, its belts, and then its swarms.
std::vector<OutlineRow> outline_rows(const Session& session);

/// What a double click on a row does.
void go_to_row(Session& session, const Selection& what);

}  // namespace nebula
