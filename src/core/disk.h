#pragma once

#include <memory>

#include "core/file_store.h"

namespace nebula {

/// The computer's own files.
const std::shared_ptr<FileStore>& disk();

}  // namespace nebula
