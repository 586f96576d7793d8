#pragma once

#include "export/maps/map_file.h"

namespace nebula {

/// As make_map_file().
std::unique_ptr<MapFile> make_exr_file(OutputFile& file, std::size_t width, std::size_t height,
                                       std::size_t channels);

}  // namespace nebula
