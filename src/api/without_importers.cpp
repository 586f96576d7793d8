#include "api/boundary.h"
#include "core/disk.h"

namespace nebula::api {

Sources library_sources() {
    return {disk(), {}, chosen_disk_cache({})};
}

}  // namespace nebula::api
