#include "core/disk.h"

#include "core/output_set.h"
#include "platform/files.h"

namespace nebula {

namespace fs = std::filesystem;
namespace {

class Disk : public FileStore {
public:
    std::string read(const Path& path) const override { return read_file(path); }

    Kind kind(const Path& path) const override {
        std::error_code unknown;
        const fs::file_status status = fs::status(path, unknown);
        return !fs::exists(status)           ? Kind::missing
               : fs::is_regular_file(status) ? Kind::file
                                             : Kind::other;
    }

    Path normal(const Path& path) const override { return real_path(path); }

    std::vector<Entry> list(const Path& folder) const override {
        std::vector<Entry> entries;
        std::error_code unknown;
        for (const auto& entry : fs::directory_iterator(folder, unknown)) {
            const std::uintmax_t size = entry.file_size(unknown);
            if (!unknown) entries.push_back({entry.path(), size});
        }
        return entries;
    }

    void write(const std::map<Path, std::string>& texts) override {
        OutputSet files({});
        for (const auto& [path, text] : texts) {
            files.add_folders(path.parent_path());
            files.write(path, text);
        }
        files.commit();
    }
};

}  // namespace

const std::shared_ptr<FileStore>& disk() {
    static const std::shared_ptr<FileStore> store = std::make_shared<Disk>();
    return store;
}

}  // namespace nebula
