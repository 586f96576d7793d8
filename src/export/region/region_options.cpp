#include "export/region/region_options.h"

#include "core/fields/field_builder.h"

namespace nebula {

const Table& region_table() {
    using R = RegionOptions;
    static const Table table = make_table<R>(
        "A square of ground to walk on, with its water, plants and sky.",
        {field("center", &R::center, "The longitude and latitude of its middle."),
         field("extent", &R::extent, "The length of its side, in meters.")
             .positive(1e30)
             .unit(Dimension::length),
         field("sun", &R::sun,
               "The longitude and latitude that the sun stands over. By default it is afternoon."),
         field("season", &R::season,
               "The share of the year that has gone, for snow and ice: 0 is the start of January.")
             .range(0, 1),
         field("sky_width", &R::sky_width, "Of the sky's panorama, in pixels.").range(64, 8192),
         field("ground_cover", &R::ground_cover,
               "How far around the middle grass, flowers, ferns and pebbles are placed, in meters. "
               "Maps of their density cover the rest.")
             .range(0, 150)
             .unit(Dimension::length)});
    return table;
}

}  // namespace nebula
