#include "platform/drafts.h"

#include <functional>
#include <mutex>
#include <random>
#include <set>

#include "platform/windows/win32.h"

namespace nebula {
namespace {

struct Drafts {
    std::mutex mutex;
    /// Backwards, so that a folder comes after the folders in it.
    std::set<std::wstring, std::greater<>> paths;
};

/// Never freed, since Ctrl-C has a thread of its own, which may start while the program ends.
Drafts& all_drafts() {
    static auto* const drafts = new Drafts;
    return *drafts;
}

}  // namespace

std::uint32_t new_draft_number() {
    return std::random_device()();
}

void remember_draft(const std::filesystem::path& path) {
    const std::scoped_lock lock(all_drafts().mutex);
    all_drafts().paths.insert(path.native());
}

void forget_draft(const std::filesystem::path& path) {
    const std::scoped_lock lock(all_drafts().mutex);
    all_drafts().paths.erase(path.native());
}

void abandon_drafts() {
    all_drafts().mutex.lock();  // For good, so that no draft is begun after this.
    for (const std::wstring& path : all_drafts().paths) {
        if (!win32::is_folder(path.c_str()))
            win32::when_file_is_free([&] { return DeleteFileW(path.c_str()) != FALSE; });
    }
    for (const std::wstring& path : all_drafts().paths) RemoveDirectoryW(path.c_str());
}

}  // namespace nebula
