#include "support/support.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include "core/files.h"
#include "core/math/hash.h"
#include "core/math/simd.h"
#include "core/work/parallel.h"

namespace nebula::test {
namespace fs = std::filesystem;

fs::path source_path(const std::string& relative) {
    return fs::path(NEBULA_SOURCE) / relative;
}

fs::path build_folder() {
    return NEBULA_BUILD;
}

Scene scene_of(const std::string& text, const std::vector<std::string>& assignments) {
    std::vector<Assignment> changes;
    changes.reserve(assignments.size());
    for (const std::string& change : assignments) changes.push_back({change, "--set " + change});
    return read_scene(disk_sources(), Document("s.toml", text), changes);
}

PlanetPointer planet_of(const std::string& text) {
    return read_planet(disk_sources(), Document("p.toml", text));
}

std::string error_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

void expect_same_bits_everywhere(const std::function<std::string()>& work) {
    const std::vector<SimdTarget> targets = simd_targets();
    const std::string expected = work();
    ASSERT_FALSE(expected.empty());
    for (const SimdTarget& target : targets) {
        use_simd_target(target);
        for (const int threads : {1, 2}) {
            with_threads(threads, [&] {
                EXPECT_TRUE(work() == expected) << target.name << " on " << threads << " threads";
            });
        }
        // Asked last, since asking resets the choice to the best that is allowed.
        EXPECT_EQ(simd_targets().front().id, target.id);
    }
    use_simd_target({~std::int64_t{0}, "all"});
}

std::vector<Vec3f> random_directions(std::size_t count) {
    std::vector<Vec3f> directions;
    for (std::uint64_t i = 0; directions.size() < count; ++i) {
        Random random(99, i);
        const Vec3 v{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
        if (length(v) < 1) directions.emplace_back(normalize(v));
    }
    return directions;
}

Workspace::Workspace() {
    std::string pattern = (fs::temp_directory_path() / "nebula-test-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) throw Failure("cannot make a temporary folder");
    folder_ = pattern;
    fs::create_directory(folder_ / "work");
}

Workspace::~Workspace() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

fs::path Workspace::write(const std::string& name, const std::string& text) const {
    fs::create_directories(path(name).parent_path());
    write_file(path(name), text);
    return path(name);
}

std::string Workspace::read(const std::string& name) const {
    return read_file(path(name));
}

std::vector<std::string> Workspace::files() const {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder_ / "work"))
        names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
}

Outcome Workspace::run(const std::string& command) const {
    write_file(folder_ / "script", command);
    const int status = std::system(
        fmt::format(
            "cd '{}' && PATH='{}':$PATH SOURCE='{}' bash ../script </dev/null >../out 2>../err",
            path("").string(), NEBULA_BUILD, NEBULA_SOURCE)
            .c_str());
    return {WEXITSTATUS(status), read_file(folder_ / "out"), read_file(folder_ / "err")};
}

std::string Workspace::must_run(const std::string& command) const {
    const Outcome outcome = run("set -e\n" + command);
    EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.out << outcome.err;
    return outcome.out;
}

}  // namespace nebula::test
