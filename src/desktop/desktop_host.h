#pragma once

#include "editing/host.h"
#include "import/importers.h"

namespace nebula {

/// A thread for each queue, and OpenGL with no window. A desktop's files are disk_sources(). It
/// works in a browser too, on any thread but the page's own.
Host desktop_host(std::function<void()> wake = {});

}  // namespace nebula
