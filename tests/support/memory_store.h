#pragma once

#include <mutex>

#include "core/errors.h"
#include "core/file_store.h"

namespace nebula::test {

/// Files that are on no disk, all under /.
class MemoryStore : public FileStore {
public:
    std::string read(const Path& path) const override {
        const std::scoped_lock lock(mutex_);
        if (!texts_.contains(normal(path)))
            throw InputError({path.string()}, "there is no such file");
        return texts_.at(normal(path));
    }

    Kind kind(const Path& path) const override {
        const std::scoped_lock lock(mutex_);
        return texts_.contains(normal(path)) ? Kind::file : Kind::missing;
    }

    Path normal(const Path& path) const override { return ("/" / path).lexically_normal(); }

    std::vector<Entry> list(const Path& folder) const override {
        const std::scoped_lock lock(mutex_);
        std::vector<Entry> entries;
        for (const auto& [path, text] : texts_) {
            if (path.parent_path() == folder) entries.push_back({path, text.size()});
        }
        return entries;
    }

    void write(const std::map<Path, std::string>& texts) override {
        const std::scoped_lock lock(mutex_);
        for (const auto& [path, text] : texts) texts_[normal(path)] = text;
    }

private:
    mutable std::mutex mutex_;
    std::map<Path, std::string> texts_;
};

}  // namespace nebula::test
