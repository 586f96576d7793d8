#pragma once

#include "scene/sources.h"

namespace nebula {

/// The disk, the user's cache, and every format that can be read.
const Sources& disk_sources();

}  // namespace nebula
