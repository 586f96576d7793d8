#include "api/boundary.h"
#include "import/importers.h"

namespace nebula::api {

Sources library_sources() {
    return disk_sources();
}

}  // namespace nebula::api
