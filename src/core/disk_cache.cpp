#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "core/disk.h"
#include "core/files.h"
#include "core/math/hash.h"
#include "platform/processes.h"

namespace nebula {

namespace fs = std::filesystem;
namespace {

constexpr const char* cache_extension = ".nebula-cache";

class DiskCache : public ByteCache {
public:
    DiskCache(fs::path folder, std::uintmax_t most_bytes)
        : folder_(std::move(folder)), most_bytes_(most_bytes) {}

    std::optional<std::string> find(std::uint64_t key) override {
        try {
            if (!fs::is_regular_file(path_of(key))) return std::nullopt;
            std::string bytes = read_file(path_of(key));
            const std::string seal =
                bytes.substr(bytes.size() - std::min(bytes.size(), seal_of(key, "").size()));
            bytes.resize(bytes.size() - seal.size());
            if (seal != seal_of(key, bytes)) return std::nullopt;
            std::error_code read_only;
            fs::last_write_time(path_of(key), fs::file_time_type::clock::now(), read_only);
            return bytes;
        } catch (const std::runtime_error&) {
            return std::nullopt;
        }
    }

    void keep(std::uint64_t key, std::string bytes) override {
        if (bytes.size() > most_bytes_) return;
        try {
            fs::create_directories(folder_);
            bytes += seal_of(key, bytes);
            write_file(path_of(key), bytes);
            drop_oldest();
        } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): it will be worked
                                               // out again.
        }
    }

private:
    fs::path path_of(std::uint64_t key) const {
        return folder_ / fmt::format("{:016x}{}", key, cache_extension);
    }

    static std::string seal_of(std::uint64_t key, std::string_view bytes) {
        Fingerprint print;
        print.add_bits(key);
        print.add_block(std::as_bytes(std::span(bytes)));
        return fmt::format("{:016x}", print.value());
    }

    void drop_oldest() const {
        std::vector<std::pair<fs::file_time_type, fs::path>> by_age;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
            if (entry.path().extension() == cache_extension)
                by_age.emplace_back(entry.last_write_time(), entry.path());
        }
        std::ranges::sort(by_age, std::greater());
        std::uintmax_t kept = 0;
        for (const auto& [time, path] : by_age) {
            kept += fs::file_size(path);
            if (kept > most_bytes_) fs::remove(path);
        }
    }

    fs::path folder_;
    std::uintmax_t most_bytes_;
};

}  // namespace

std::shared_ptr<ByteCache> disk_cache(const fs::path& folder, std::uintmax_t most_bytes) {
    return std::make_shared<DiskCache>(folder, most_bytes);
}

std::shared_ptr<ByteCache> chosen_disk_cache(const fs::path& usual_folder) {
    const std::string chosen = environment_variable("NEBULA_CACHE");
    const fs::path folder = chosen.empty() ? usual_folder : fs::path(chosen);
    return folder.empty() || folder == "off" ? nullptr : disk_cache(folder);
}

}  // namespace nebula
