#include "simulation/making/system_wishes.h"

#include "core/fields/field_builder.h"

namespace nebula {

Names system_kind_names() {
    return {"any",       "classic",         "twin-suns",   "resonant-chain",
            "hot-giant", "eccentric-giant", "moon-family", "black-hole"};
}

const Table& system_wishes_table() {
    using W = SystemWishes;
    static const Table table = make_table<W>(
        "A whole system, which has been run for 100 orbits of its outermost planet.",
        {field("kind", &W::kind, "What sets it apart. Any has one star, a belt and a moon or more.",
               system_kind_names()),
         field("units", &W::units, "A game's sizes, or real ones.", {"game", "si"}),
         field("planets", &W::planets, "How many planets. By default it suits the kind.")
             .range(1, most_new_planets),
         field("populate", &W::populate,
               "Adds trees, towns, boats or satellites, as suits each planet."),
         field("seed", &W::seed, "Another seed gives another system.").range(0)});
    return table;
}

}  // namespace nebula
