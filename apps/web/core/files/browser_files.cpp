#include "web/core/files/browser_files.h"

#include "core/disk.h"
#include "core/files.h"
#include "core/text.h"
#include "editing/edits/setting_edits.h"
#include "editing/project/library.h"
#include "import/importers.h"
#include "scene/foreign_formats.h"
#include "workbench/files/projects.h"

namespace nebula::web {
namespace fs = std::filesystem;
namespace {

bool lies_in(const FilePath& path, const FilePath& folder) {
    return *path.lexically_relative(folder).begin() != "..";
}

std::vector<FilePath> files_under(const FilePath& folder) {
    std::vector<FilePath> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

Names paths_written_in(const Place& place) {
    Names paths;
    for (const Field& field : place.table->fields) {
        if (const auto value =
                field.type == FieldType::path ? field.get(place.settings) : std::nullopt)
            paths.push_back(std::get<std::string>(*value));
    }
    for (const Section& section : place.table->sections) {
        for (const void* item : section.items(place.settings))
            std::ranges::move(paths_written_in({section.table, item}), std::back_inserter(paths));
    }
    return paths;
}

/// Those that no other names: the systems if there are any, and else the planets. One that cannot
/// be read is among them, so that its mistakes get told.
std::vector<FilePath> topmost_files(const Revision& reader, const std::vector<FilePath>& files) {
    std::vector<FilePath> systems;
    std::vector<FilePath> others;
    std::set<FilePath> named;
    for (const FilePath& path : files) {
        if (ascii_lowercase(path.extension().string()) != ".toml") continue;
        try {
            const OpenFile file(Document(path, read_file(path)));
            (file.is_system() ? systems : others).push_back(path);
            for (const FilePath& planet : planets_named_by(reader, file)) named.insert(planet);
        } catch (const InputError&) {
            others.insert(others.begin(), path);
        }
    }
    if (!systems.empty()) return systems;
    std::vector<FilePath> unnamed = others;
    std::erase_if(unnamed, [&](const FilePath& path) { return named.contains(path); });
    return unnamed.empty() ? others : unnamed;
}

}  // namespace

FilePath BrowserFiles::new_folder() const {
    return root_ / "projects" / ("new-" + std::to_string(bench_.generation()));
}

std::optional<FilePath> BrowserFiles::choose_root(const std::vector<FilePath>& files) {
    if (files.size() == 1) return files.front();
    Names names;
    for (const FilePath& file : files)
        names.push_back(file.lexically_relative(opening_.at("folder").get<std::string>()).string());
    names.emplace_back("Cancel");
    const std::size_t answer = bench_.shell().ask("Which one should be opened?", "", names);
    return answer < files.size() ? std::optional(files[answer]) : std::nullopt;
}

bool BrowserFiles::open_brought(const std::vector<FilePath>& files) {
    std::vector<FilePath> candidates = topmost_files(bench_.now(), files);
    if (candidates.empty()) {
        std::vector<FilePath> foreign;
        for (const FilePath& file : files) {
            if (foreign_format_of(read_file(file))) {
                foreign.push_back(file);
            } else if (is_named_as_table(file)) {
                candidates.push_back(file);
            }
        }
        if (!foreign.empty()) {
            const std::uint64_t before = bench_.generation();
            import_files(bench_, foreign);
            return bench_.generation() != before;
        }
    }
    // The reader can say what is wrong with it.
    if (candidates.empty() && files.size() == 1 && files[0].extension() == ".txt")
        candidates = files;
    if (candidates.empty())
        throw InputError(
            "there is no planet or system (.toml), table of bodies (.csv) or file to import there. "
            "An image or a model is given to a planet in the inspector, or comes along with the "
            "file that names it");
    const auto root = choose_root(candidates);
    return root && open_project(bench_, *root);
}

bool BrowserFiles::open(const Json& event) {
    opening_ = event;
    const FilePath folder = event.at("folder").get<std::string>();
    bool opened = false;
    bench_.attempt("That could not be opened.", [&] {
        if (!event.contains("root")) return void(opened = open_brought(files_under(folder)));
        // What was kept has to open again, even if a planet was left with a mistake.
        const FilePath path = folder / event.at("root").get<std::string>();
        opened = replace_project(
            bench_, "Your project could not be opened.", [&](const Progress& progress) {
                return LoadedProject(Project::open(disk_sources(), path), progress,
                                     LoadedProject::Opening::lenient);
            });
    });
    if (!opened) fs::remove_all(folder);
    opening_ = nullptr;
    return opened;
}

FilePath BrowserFiles::adopt(const FilePath& folder, const FilePath& beside) {
    std::map<FilePath, std::string> given;
    for (const FilePath& file : files_under(folder)) given[file.filename()] = read_file(file);
    fs::remove_all(folder);
    const auto is_named_by_another = [&](const auto& file) {
        return std::ranges::any_of(given, [&](const auto& other) {
            return other.first != file.first &&
                   other.second.find(file.first.string()) != std::string::npos;
        });
    };
    const auto main = std::ranges::find_if_not(given, is_named_by_another);
    if (main == given.end()) throw InputError("choose one image, or one model with its own files");
    const auto place = [&](const std::string& stem) {
        return beside.parent_path() / (stem + main->first.extension().string());
    };
    FilePath path = place(unused_name(main->first.stem().string(), [&](const std::string& stem) {
        return fs::exists(place(stem)) && read_file(place(stem)) != main->second;
    }));
    for (const auto& [name, bytes] : given) {
        const FilePath to = name == main->first ? path : beside.parent_path() / name;
        disk()->write({{to, bytes}});
        companions_.emplace(path, to);
    }
    return path;
}

void BrowserFiles::write_in_place() {
    std::map<FilePath, std::string> texts;
    for (const auto& [path, file] : bench_.now().files()) {
        if (file && !lies_in(path, examples())) texts[path] = file->document.text();
    }
    disk()->write(texts);
}

void BrowserFiles::begin_project() {
    // Nothing is saved in place, so there is no file of the user's to ask about.
    bench_.session().with_project(&Project::leave_home);
    const FilePath& top = bench_.now().root();
    extras_.clear();
    companions_.clear();
    fs::create_directories(root_ / "projects");
    for (const FilePath& folder :
         std::vector<FilePath>(fs::directory_iterator(root_ / "projects"), {})) {
        if (lies_in(top, folder)) {
            for (const FilePath& file : files_under(folder)) extras_.insert(file);
        } else {
            fs::remove_all(folder);
        }
    }
    for (const FilePath& file : named_files()) extras_.erase(file);
    const bool was_kept = opening_.contains("id");
    is_users_ = was_kept ? opening_.value("users", true) : !lies_in(top, examples());
    kept_ = nullptr;
    is_only_offered = false;
    link_.send({{"type", "opened"}, {"id", was_kept ? opening_.at("id") : Json()}});
}

std::set<FilePath> BrowserFiles::named_files() const {
    std::set<FilePath> files;
    for (const auto& [path, file] : bench_.now().files()) {
        if (!file) continue;
        for (const std::string& written : paths_written_in(file->place()))
            files.insert(bench_.now().named_path(path, written));
    }
    return files;
}

std::set<FilePath> BrowserFiles::stored_files() const {
    const Revision& now = bench_.now();
    std::set<FilePath> files = named_files();
    for (const auto& [main, companion] : companions_) {
        if (files.contains(main)) files.insert(companion);
    }
    files.insert(extras_.begin(), extras_.end());
    std::erase_if(files, [&](const FilePath& path) {
        return now.files().contains(path) || !fs::is_regular_file(path);
    });
    return files;
}

void BrowserFiles::keep() {
    const std::shared_ptr<const Revision>& now = bench_.session().project().shared_now();
    std::set<FilePath> files = stored_files();
    if (is_only_offered || (now == kept_ && files == kept_files_)) return;
    send_project("keep");
    kept_ = now;
    kept_files_ = std::move(files);
}

void BrowserFiles::send_project(const char* purpose) {
    const Revision& now = bench_.now();
    is_users_ = is_users_ || bench_.session().project().changes_made() > 0;
    std::map<FilePath, FilePath> sources;  // Where the bytes are of each of its files.
    for (const FilePath& file : stored_files()) sources[file] = file;
    const FilePath drafts = root_ / "drafts";
    std::map<FilePath, std::string> texts;
    for (const auto& [path, file] : now.files()) {
        if (file)
            texts[sources[path] = drafts / std::to_string(texts.size())] = file->document.text();
    }
    disk()->write(texts);
    FilePath top = now.root().parent_path();
    for (const auto& [path, source] : sources) {
        while (!lies_in(path, top)) top = top.parent_path();
    }
    Json files = Json::object();
    for (const auto& [path, source] : sources)
        files[path.lexically_relative(top).generic_string()] = source.string();
    const std::string name = now.settings().name;
    link_.send({{"type", "project"},
                {"purpose", purpose},
                {"name", name},
                {"archive", file_for(now, name).filename().replace_extension(".zip").string()},
                {"root", now.root().lexically_relative(top).generic_string()},
                {"users", is_users_},
                {"files", files}});
    fs::remove_all(drafts);
}

FilePath BrowserFiles::output(const FilePath& name) const {
    fs::remove_all(root_ / "out");
    fs::create_directories(root_ / "out");
    return root_ / "out" / name;
}

std::string BrowserFiles::download(const FilePath& output) const {
    Json files = Json::object();
    for (const FilePath& file : files_under(root_ / "out"))
        files[file.lexically_relative(root_ / "out").generic_string()] = file.string();
    const bool is_alone = files.size() == 1 && fs::is_regular_file(output);
    std::string name =
        (fs::is_directory(output) ? output.filename() : output.stem()).string() + ".zip";
    if (is_alone) name = output.filename().string();
    link_.send({{"type", "download"}, {"name", name}, {"zipped", !is_alone}, {"files", files}});
    fs::remove_all(root_ / "out");
    return name;
}

}  // namespace nebula::web
