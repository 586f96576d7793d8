#pragma once

#include <memory>
#include <vector>

#include "core/byte_cache.h"
#include "core/file_store.h"
#include "planet/settings/prop_mesh.h"
#include "scene/pictures/bitmap_builder.h"

namespace nebula {

struct Sources;

/// Which parts of a model keep the colors that their file gives them.
enum class OwnColors {
    never,
    unless_named,  ///< All of a painted model, but for materials that are named for a swatch.
    always
};

/// Readers of other programs' formats. They need large libraries, so import/ has them, and each may
/// be null; such files are then refused. They throw InputError.
struct Importers {
    Bitmap (*tiff)(const PictureFile& file) = nullptr;
    Bitmap (*exr)(const PictureFile& file) = nullptr;
    PropMesh (*model)(const Sources& sources, const std::filesystem::path& path,
                      const std::vector<std::string>& swatches, std::uint32_t fallback,
                      OwnColors own) = nullptr;
};

/// Where files come from, and which formats can be read. A text that names no file needs neither.
struct Sources {
    std::shared_ptr<FileStore> files;
    Importers importers;
    std::shared_ptr<ByteCache> cache;  ///< For geographies. It may be null.
};

}  // namespace nebula
