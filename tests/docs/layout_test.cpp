#include <regex>
#include <set>
#include <sstream>

#include <fmt/core.h>

#include "core/files.h"
#include "support/support.h"

namespace nebula::test {
namespace {

/// What the build's own check says of a layer, were this line in one of its files.
Outcome check_with(const std::string& layer, const std::string& line) {
    const Workspace folder;
    const auto file = folder.write("added.cpp", line + '\n');
    folder.write("rules.cmake",
                 read_file(build_folder() / fmt::format("src/layers/nebula_{}.cmake", layer)) +
                     fmt::format("set(files \"{}\")\n", file.string()));
    return folder.run(R"(cmake -DRULES=rules.cmake -P "$SOURCE/cmake/CheckIncludes.cmake")");
}

TEST(Layout, TheBuildRefusesAnIncludeAgainstTheLayers) {
    for (const auto& [layer, header] : {std::pair{"planet", R"("simulation/model/system.h")"},
                                        {"simulation", R"("planet/planet.h")"},
                                        {"editing", R"("export/maps/maps.h")"},
                                        {"scene", R"("import/importers.h")"},
                                        {"render", R"("scene/scene.h")"},
                                        {"render", R"("platform/graphics/headless_context.h")"},
                                        {"noise", R"("core/../planet/planet.h")"},
                                        {"orbit", "<planet/planet.h>"},
                                        {"scene", "<assimp/scene.h>"},
                                        {"core", "<unistd.h>"},
                                        {"editing", "<thread>"},
                                        {"editing", R"("core/files.h")"},
                                        {"editing", "<QString>"}}) {
        const Outcome outcome = check_with(layer, std::string("  # include ") + header);
        EXPECT_NE(outcome.status, 0) << layer << ' ' << header;
        EXPECT_THAT(outcome.err, HasSubstr("against the layers"));
    }
    EXPECT_EQ(check_with("editing", "#include \"noise/simplex.h\"\n#include <vector>").status, 0);
}

/// The functions that a text defines or declares at the start of a line.
std::set<std::string> functions_in(const std::string& text) {
    static const std::regex function(R"(^(?!using|template|static_assert)[\w\[][^=(;]*? (\w+)\()");
    std::set<std::string> names;
    std::istringstream lines(text);
    std::smatch found;
    for (std::string line; std::getline(lines, line);) {
        if (std::regex_search(line, found, function)) names.insert(found[1]);
    }
    return names;
}

// A layer is compiled as one unit, where a private function may be picked in place of another of
// its name with no warning.
TEST(Layout, NoPrivateFunctionCanBeTakenForAnother) {
    std::map<std::filesystem::path, std::map<std::filesystem::path, std::string>> layers;
    std::set<std::string> declared;
    for (const char* top : {"src", "apps"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(top))) {
            if (entry.path().extension() == ".h")
                declared.merge(functions_in(read_file(entry.path())));
            if (entry.path().extension() != ".cpp") continue;
            const std::string text = read_file(entry.path());
            if (text.find("HWY_TARGET_INCLUDE") == text.npos)
                layers[*entry.path().lexically_relative(source_path(top)).begin()][entry.path()] =
                    text;
        }
    }
    for (const auto& [layer, texts] : layers) {
        std::set<std::string> taken;
        for (const auto& [path, text] : texts) {
            const std::size_t begin = std::min(text.find("\nnamespace {\n"), text.size());
            for (const std::string& name :
                 functions_in(text.substr(begin, text.find("}  // namespace\n", begin) - begin))) {
                EXPECT_TRUE(taken.insert(name).second) << name << " in " << path;
                for (const auto& [other, other_text] : texts)
                    EXPECT_FALSE(other != path && declared.contains(name) &&
                                 other_text.find(name + '(') != other_text.npos)
                        << name << " in " << path << " and " << other;
            }
        }
    }
}

TEST(Layout, NoFolderOfCodeIsAHeap) {
    std::map<std::filesystem::path, int> counts;
    for (const char* top : {"src", "apps"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(top))) {
            if (entry.path().string().find("node_modules") == std::string::npos)
                ++counts[entry.path().parent_path()];
        }
    }
    for (const auto& [folder, count] : counts)
        EXPECT_LE(count, 30) << "give subfolders to " << folder;
}

}  // namespace
}  // namespace nebula::test
