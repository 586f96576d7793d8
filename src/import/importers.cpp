#include "import/importers.h"

#include "core/disk.h"
#include "import/models/prop_model_reader.h"
#include "import/pictures/picture_formats.h"

namespace nebula {

const Sources& disk_sources() {
    static const Sources sources{disk(), {read_tiff, read_exr, read_model}};
    return sources;
}

}  // namespace nebula
