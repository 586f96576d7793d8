#include "platform/drafts.h"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <functional>
#include <set>
#include <string>

namespace nebula {
namespace {

/// Backwards, so that a folder comes after the folders in it.
using DraftList = std::set<std::string, std::greater<>>;

std::atomic_flag drafts_busy;

/// Made on first use and never freed, since a signal may come at any time.
DraftList* drafts = nullptr;

/// A handler cannot take a mutex. It can spin, provided that it never interrupts the holder.
class DraftLock {
public:
    DraftLock() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &before_);
        while (drafts_busy.test_and_set()) continue;
    }
    DraftLock(const DraftLock&) = delete;
    DraftLock& operator=(const DraftLock&) = delete;
    ~DraftLock() {
        drafts_busy.clear();
        pthread_sigmask(SIG_SETMASK, &before_, nullptr);
    }

private:
    sigset_t before_{};
};

}  // namespace

// Not std::random_device, which would make the library need glibc 2.36.
std::uint32_t new_draft_number() {
    std::uint32_t number = 0;
    if (getentropy(&number, sizeof number) == 0) return number;
    return static_cast<std::uint32_t>(std::chrono::steady_clock::now().time_since_epoch().count());
}

void remember_draft(const std::filesystem::path& path) {
    const DraftLock lock;
    if (drafts == nullptr) drafts = new DraftList;
    drafts->insert(path.native());
}

void forget_draft(const std::filesystem::path& path) {
    const DraftLock lock;
    if (drafts != nullptr) drafts->erase(path.native());
}

void abandon_drafts() {
    while (drafts_busy.test_and_set()) continue;
    if (drafts == nullptr) return;
    for (const std::string& path : *drafts) unlink(path.c_str());
    for (const std::string& path : *drafts) rmdir(path.c_str());
}

}  // namespace nebula
