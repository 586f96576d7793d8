#include "api/boundary.h"
#include "core/disk.h"
#include "import/importers.h"

namespace nebula::api {

Sources library_sources() {
    return {disk(), disk_sources().importers, chosen_disk_cache({})};
}

}  // namespace nebula::api
