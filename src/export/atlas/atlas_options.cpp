#include "export/atlas/atlas_options.h"

#include "core/fields/field_builder.h"

namespace nebula {

const Table& atlas_options_table() {
    using A = AtlasOptions;
    static const Table table = make_table<A>(
        "One page of maps, each also as SVG and PNG.",
        {field("projection", &A::projection, "How the globe is laid flat.",
               {"robinson", "equal-area", "mercator", "globe"}),
         field("style", &A::style, "In color, or in brown ink on old paper.", {"modern", "ink"}),
         field("width", &A::width, "Of each map, in pixels.").range(400, 8000),
         field("longitude", &A::longitude, "Of the middle of the map.")
             .range(-180, 180)
             .unit(Dimension::angle),
         field("latitude", &A::latitude, "Of the middle of a globe or a region.")
             .range(-90, 90)
             .unit(Dimension::angle),
         field("extent", &A::extent,
               "The width of a region, in meters. Without it, the whole planet is shown.")
             .positive(1e30)
             .unit(Dimension::length)});
    return table;
}

}  // namespace nebula
