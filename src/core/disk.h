#pragma once

#include <memory>

#include "core/byte_cache.h"
#include "core/file_store.h"

namespace nebula {

/// The computer's own files.
const std::shared_ptr<FileStore>& disk();

/// In a folder, which is made when it is needed. Past so many bytes, what was used longest ago is
/// dropped.
std::shared_ptr<ByteCache> disk_cache(const std::filesystem::path& folder,
                                      std::uintmax_t most_bytes = 256U << 20U);

/// In the folder that the variable NEBULA_CACHE names, or else in `usual_folder`. Null if that is
/// "off", or both are empty.
std::shared_ptr<ByteCache> chosen_disk_cache(const std::filesystem::path& usual_folder);

}  // namespace nebula
