#pragma once

#include "export/model/parts/part_sink.h"

/// The see-through parts. The planet must have the one that is asked for.
namespace nebula {

void add_clouds(const Planet& planet, std::size_t resolution, std::size_t tile_size,
                const PartSink& sink, const Progress& progress);

void add_atmosphere(const Planet& planet, std::size_t resolution, const PartSink& sink);

/// Two triangles to a segment or, with `two_sheets`, four: for formats that cannot say that a
/// material has two sides.
void add_rings(const Planet& planet, std::size_t segments, bool two_sheets, const PartSink& sink);

}  // namespace nebula
