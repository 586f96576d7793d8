#include <cstdlib>
#include <regex>
#include <sstream>

#include "core/files.h"
#include "export/png_file.h"
#include "support/support.h"

namespace nebula::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> pages() {
    std::vector<fs::path> found{source_path("README.md")};
    for (const auto& entry : fs::directory_iterator(source_path("docs"))) {
        if (entry.path().extension() == ".md") found.push_back(entry.path());
    }
    return found;
}

std::vector<std::string> blocks_in(const fs::path& page, const std::string& language) {
    const std::string text = read_file(page);
    const std::string fence = "```" + language + '\n';
    std::vector<std::string> blocks;
    for (std::size_t at = 0; (at = text.find(fence, at)) != text.npos;) {
        at += fence.size();
        blocks.push_back(text.substr(at, text.find("```", at) - at));
    }
    return blocks;
}

/// The files that the manual speaks of.
void furnish(const Workspace& folder) {
    folder.must_run(
        R"(cp -r "$SOURCE/examples" .; cp -r examples/home .; cp home/terra.toml .; cp terra.toml desert.toml
        for name in Shape Colour; do cp "$SOURCE/tests/fuzz/inputs/unity/both.asset" $name.asset; done
        cp "$SOURCE"/tests/fuzz/inputs/horizons/{earth,moon}.txt .
        cp "$SOURCE/tests/fuzz/inputs/catalogue/twins.xml" Kepler-16.xml)");
    folder.write("cliff.png", encode_png(Image(4, 4)));
}

TEST(Manual, ItsCommandsRun) {
    int commands = 0;
    for (const fs::path& page : pages()) {
        const Workspace folder;
        furnish(folder);
        for (const std::string& block : blocks_in(page, "sh")) {
            std::istringstream lines(std::regex_replace(block, std::regex(R"(\\\n| +#.*)"), ""));
            for (std::string line; std::getline(lines, line);) {
                line = std::regex_replace(line, std::regex("^scripts/run "), "nebula ");
                if (!line.starts_with("nebula ") || line == "nebula web") continue;
                // Smaller than the manual has them, to be quick.
                line = std::regex_replace(line, std::regex(R"((--count|--frames) \d+)"), "$1 2");
                if (line.starts_with("nebula render")) line += " --size 64x36 --quality low";
                if (line.starts_with("nebula export")) line += " --texture-size 64";
                if (line.starts_with("nebula new")) line += " --force";
                folder.must_run(line);
                ++commands;
            }
        }
    }
    EXPECT_GT(commands, 20);
}

TEST(Manual, ItsFilesLoad) {
    const Workspace folder;
    furnish(folder);
    const std::string bodies =
        "[[body]]\nname = 'Sun'\nmass = 1e6\n[[body]]\nname = 'Cadet'\nkind = 'ship'\norbit = { "
        "around = 'Sun', semi_major_axis = 9 }\n";
    int files = 0;
    for (const fs::path& page : pages()) {
        for (const std::string& block : blocks_in(page, "toml")) {
            const bool needs_bodies = block.starts_with("[[belt]]") ||
                                      block.starts_with("[[viewpoint]]") ||
                                      block.starts_with("[[maneuver]]");
            EXPECT_EQ(error_of([&] {
                          open_file(
                              disk_sources(),
                              folder.write("shown.toml", (needs_bodies ? bodies : "") + block));
                      }),
                      "no error")
                << page;
            ++files;
        }
    }
    EXPECT_GT(files, 7);
}

TEST(Manual, ItsLinksLeadSomewhere) {
    const std::regex link(R"(\]\(([^)#:]+)[#)])");
    for (const fs::path& page : pages()) {
        const std::string text = read_file(page);
        for (std::sregex_iterator found(text.begin(), text.end(), link);
             found != std::sregex_iterator(); ++found)
            EXPECT_TRUE(fs::exists(page.parent_path() / (*found)[1].str())) << page << (*found)[1];
    }
}

TEST(Manual, TheCommandLineReferenceMatchesTheHelp) {
    const std::string page =
        "# The command line\n\n"
        "The exit status is 0 when the work is done, 1 when it could not be done, and 2 for a "
        "mistake in the\n"
        "input. Every command takes `--threads N`, `--quiet` and [`--set KEY=VALUE`](files.md). "
        "This page is made\n"
        "from `--help` by `NEBULA_UPDATE=1 scripts/test -R Reference`.\n" +
        Workspace().must_run(
            R"sh(for command in $(nebula --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\).*/\1/p'); do
            printf '\n## nebula %s\n\n```text\n%s\n```\n' "$command" \
                "$(nebula "$command" --help | sed '/^Common options:/,/^$/d; /--help/d' | cat -s)"
        done)sh");
    const fs::path path = source_path("docs/command-line.md");
    if (std::getenv("NEBULA_UPDATE") != nullptr) write_file(path, page);
    EXPECT_EQ(read_file(path), page);
}

}  // namespace
}  // namespace nebula::test
