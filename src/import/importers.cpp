#include "import/importers.h"

#include "core/disk.h"
#include "import/models/prop_model_reader.h"
#include "import/pictures/picture_formats.h"
#include "platform/files.h"

namespace nebula {

namespace {

std::filesystem::path usual_cache_folder() {
    const std::filesystem::path all = user_cache_folder();
    return all.empty() ? all : all / "nebula-forge";
}

}  // namespace

const Sources& disk_sources() {
    static const Sources sources{
        disk(), {read_tiff, read_exr, read_model}, chosen_disk_cache(usual_cache_folder())};
    return sources;
}

}  // namespace nebula
