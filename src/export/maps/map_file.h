#pragma once

#include <memory>
#include <span>

#include "core/files.h"

namespace nebula {

enum class MapEncoding { png8, png16, exr, r32 };

/// A picture on its way to a file, row by row from the top.
class MapFile {
public:
    virtual ~MapFile() = default;

    /// Values from 0 to 1 for PNG, and as they are for the float formats.
    virtual void write_row(std::span<const float> values) = 0;
};

/// It is complete once it is destroyed; `file` must outlive it. EXR has one or three channels.
std::unique_ptr<MapFile> make_map_file(OutputFile& file, MapEncoding encoding, std::size_t width,
                                       std::size_t height, std::size_t channels);

}  // namespace nebula
