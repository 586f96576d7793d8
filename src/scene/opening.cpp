#include "scene/opening.h"

#include <algorithm>
#include <tuple>

#include "core/files.h"
#include "core/text.h"
#include "scene/csv_files.h"
#include "scene/toml_tree.h"

namespace nebula {
namespace fs = std::filesystem;

Document open_document(const fs::path& path, std::vector<std::string>& notices) {
    const std::string text = read_file(path);
    const std::string extension = ascii_lowercase(path.extension().string());
    if (extension == ".csv" || extension == ".tsv") return system_from_csv(path, text, notices);
    Document document(path, text);
    const toml::table& root = document.tree().root();
    if (root.size() == (root.contains("format") ? 1 : 0) &&
        root["format"].value_or(0) <= current_format) {
        throw InputError(
            {path.string(), 1, 1},
            "this file holds neither a [planet] nor a [system]; `nebula new` makes one");
    }
    if (root.contains("element") && root.size() == (root.contains("format") ? 2 : 1))
        throw InputError(
            {path.string()},
            "this is a file of elements; name a planet that has it as a group's element_file");
    return document;
}

bool holds_system(const Document& document) {
    return document.tree().root().contains("system") || document.tree().root().contains("body");
}

Units units_of(const Document& system) {
    const std::string units = system.tree().root()["system"]["units"].value_or("game");
    return ascii_lowercase(trim(units)) == "game" ? Units::game : Units::si;
}

void add_problems_of_named(const InputError& error, const Location& place,
                           std::vector<Problem>& problems) {
    for (const Problem& problem : error.problems())
        problems.push_back(problem.where.line > 0 ? problem : Problem{place, to_string(problem)});
}

void report_mistakes(const Document& document, const std::vector<Conflict>& conflicts,
                     std::vector<Problem> problems) {
    for (const Conflict& conflict : conflicts) {
        problems.push_back({document.locate(conflict.path), conflict.message});
    }
    if (problems.empty()) return;
    std::ranges::stable_sort(problems, {}, [&](const Problem& problem) {
        const Location& at = problem.where;
        return std::tuple<bool, const std::string&, std::size_t, std::size_t>(
            at.source != document.path().string(), at.source, at.line, at.column);
    });
    throw InputError(std::move(problems));
}

Document open_planet_document(const fs::path& path) {
    std::vector<std::string> notices;
    Document document = open_document(path, notices);
    if (holds_system(document))
        throw InputError({path.string()}, "this is a system; name a planet file");
    return document;
}

}  // namespace nebula
