#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "core/disk.h"
#include "import/importers.h"
#include "scene/scene.h"

namespace nebula::test {

using testing::HasSubstr;

/// A path in the checkout.
std::filesystem::path source_path(const std::string& relative);
std::filesystem::path build_folder();

Scene scene_of(const std::string& text, const std::vector<std::string>& assignments = {});
PlanetPointer planet_of(const std::string& text);

/// The message of the InputError that `work` throws, or "no error".
std::string error_of(const std::function<void()>& work);

/// Runs `work` on every SIMD target of this machine with 1 and 2 threads, and expects the bytes
/// that it returns to be the same each time.
void expect_same_bits_everywhere(const std::function<std::string()>& work);

template <class Item>
std::string bytes_of(const std::vector<Item>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

std::vector<Vec3f> random_directions(std::size_t count);

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

/// A folder that is removed with all that is in it.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    std::filesystem::path path(const std::string& name) const { return folder_ / "work" / name; }
    std::filesystem::path write(const std::string& name, const std::string& text) const;
    std::string read(const std::string& name) const;
    std::vector<std::string> files() const;

    /// Runs a shell command in the folder, with the built `nebula` on the path and $SOURCE set to
    /// the checkout.
    Outcome run(const std::string& command) const;

    /// Its standard output; the test fails unless it exits with 0.
    std::string must_run(const std::string& command) const;

private:
    std::filesystem::path folder_;
};

}  // namespace nebula::test
