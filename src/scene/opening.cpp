#include "scene/opening.h"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "core/text.h"
#include "document/toml_tree.h"
#include "scene/foreign_formats.h"
#include "scene/tables/csv_files.h"

namespace nebula {
namespace fs = std::filesystem;

Document open_document(const FileStore& files, const fs::path& path, std::vector<Note>& notes) {
    const std::string text = files.read(path);
    try {
        if (is_named_as_table(path)) return system_from_csv(path, text, notes);
        Document document(path, text);
        refuse_other_contents(document);
        return document;
    } catch (const InputError&) {
        const auto format = foreign_format_of(text);
        if (!format) throw;
        throw InputError({path.string()},
                         fmt::format("this is {}; `nebula import {} -o NEW.toml`, or File > Import "
                                     "in the editor, makes a file of ours from it",
                                     describe(*format), path.string()));
    }
}

void refuse_other_contents(const Document& document) {
    const fs::path& path = document.path();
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
}

bool holds_system(const Document& document) {
    return document.tree().root().contains("system") || document.tree().root().contains("body") ||
           document.tree().root().contains("swarm");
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

Document open_planet_document(const FileStore& files, const fs::path& path) {
    std::vector<Note> notes;
    Document document = open_document(files, path, notes);
    refuse_system(document);
    return document;
}

void refuse_system(const Document& document) {
    if (holds_system(document))
        throw InputError({document.path().string()}, "this is a system; name a planet file");
}

}  // namespace nebula
