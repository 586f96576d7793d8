#include "editing/project/project.h"

#include <algorithm>

#include "core/fields/field_builder.h"
#include "core/text.h"
#include "document/file_paths.h"
#include "document/settings_reader.h"
#include "document/settings_writer.h"
#include "scene/foreign_formats.h"
#include "scene/opening.h"

namespace nebula {
namespace {

std::optional<std::string> stored_text(const FileStore& store, const FilePath& path) {
    if (store.kind(path) != FileStore::Kind::file) return std::nullopt;
    return store.read(path);
}

std::optional<std::string> text_of(const FilePointer& file) {
    return file ? std::optional(file->document.text()) : std::nullopt;
}

/// Null for what is missing, or is no file of ours.
FilePointer readable(const FilePath& path, const std::optional<std::string>& text) {
    try {
        return text ? std::make_shared<OpenFile>(Document(path, *text)) : nullptr;
    } catch (const InputError&) {
        return nullptr;
    }
}

using Moves = std::map<FilePath, FilePath>;

/// With its paths rebased, but for those to files that move with it.
FilePointer moved_file(const Revision& revision, const FilePath& from, const Moves& moves) {
    const Place whole = revision.file(from).place();
    std::vector<Edit> edits =
        edits_for_move(revision.store(), *whole.table, whole.settings, from, moves.at(from));
    std::erase_if(edits, [&](const Edit& edit) {
        const Address key{from, edit.path};
        const auto move = moves.find(revision.named_path(
            from, std::get<std::string>(*revision.find(key.parent())->get(key.path.back()))));
        return move != moves.end() && move->first != move->second;
    });
    Document document = revision.file(from).document;
    document.apply(edits);
    return std::make_shared<OpenFile>(Document(moves.at(from), document.text()));
}

struct RecoveredFile {
    std::string path;
    std::optional<std::string> text;
    std::optional<std::string> on_disk;
};

struct Recovery {
    std::string root;
    bool has_home = false;
    std::vector<RecoveredFile> files;
};

const Table& recovery_table() {
    static const Table file = make_table<RecoveredFile>(
        "", {field("path", &RecoveredFile::path, "An unsaved file.").required(),
             field("text", &RecoveredFile::text, "Left out if it was deleted."),
             field("on_disk", &RecoveredFile::on_disk, "As it was last read or saved.")});
    static const Table table = make_table<Recovery>(
        "",
        {field("root", &Recovery::root, "The file that was open.").required(),
         field("has_home", &Recovery::has_home, "Whether it had been saved there.")},
        {section("file", &Recovery::files, file, 100000)});
    return table;
}

Recovery read_recovery(const std::string& text) {
    const Document document("the recovery file", text);
    Recovery recovery;
    std::vector<Problem> problems;
    read_settings(document, recovery_table(), Units::si, &recovery, problems);
    report_mistakes(document, {}, std::move(problems));
    return recovery;
}

}  // namespace

Project::Project(Revision first, bool has_home) : has_home_(has_home) {
    take_note_of_files(first);
    history_.push_back({"", 0, std::make_shared<Revision>(std::move(first))});
}

Project Project::open(const Sources& sources, const FilePath& path) {
    std::vector<Note> notes;
    const Document document = open_document(*sources.files, sources.files->normal(path), notes);
    if (!is_named_as_table(path)) return {Revision(sources, document), true};
    Revision checked(sources, document);  // While its mistakes can still be placed in the table.
    return untitled(sources,
                    {FilePath(checked.root()).replace_extension(".toml"), document.text()});
}

Project Project::untitled(const Sources& sources, const Document& root, bool counts_as_edited) {
    // It must not be taken for a file that is there.
    FilePath path = sources.files->normal(root.path());
    const std::string stem = path.stem().string();
    for (int number = 2; stored_text(*sources.files, path); ++number)
        path.replace_filename(stem + '-' + std::to_string(number) + ".toml");
    Project project(Revision(sources, {path, root.text()}), false);
    if (!counts_as_edited) project.on_disk_[path] = root.text();
    return project;
}

Project Project::untitled(const Sources& sources, const NewSystem& system, const FilePath& folder) {
    const FilePath home = sources.files->normal(folder / ascii_lowercase(system.name));
    std::map<FilePath, FilePointer> files;
    for (const NewFile& file : system.files)
        files[home / file.name] = std::make_shared<OpenFile>(Document(home / file.name, file.text));
    const Document root = files.at(home / system.files.front().name)->document;
    return {Revision(sources, root, files), false};
}

Project Project::recover(const Sources& sources, const std::string& text) {
    const Recovery recovery = read_recovery(text);
    std::map<FilePath, FilePointer> files;
    for (const RecoveredFile& file : recovery.files)
        files[file.path] =
            file.text ? std::make_shared<OpenFile>(Document(file.path, *file.text)) : nullptr;
    const FilePointer root = files[recovery.root];
    if (!root) throw InputError("the recovery file is incomplete");
    Project project(Revision(sources, root->document, files), recovery.has_home);
    // So that what others have written since is not replaced unasked.
    for (const RecoveredFile& file : recovery.files) {
        if (recovery.has_home && project.on_disk_.contains(file.path))
            project.on_disk_[file.path] = file.on_disk;
    }
    return project;
}

std::string Project::recovery_text() const {
    Recovery recovery{now().root().string(), has_home_};
    std::vector<FilePath> paths = edited_files();
    if (std::ranges::count(paths, now().root()) == 0) paths.push_back(now().root());
    for (const FilePath& path : paths)
        recovery.files.push_back(
            {path.string(), text_of(now().files().at(path)), on_disk_.at(path)});
    std::string text = write_settings(recovery_table(), &recovery);
    const Recovery read = read_recovery(text);
    if (!same_settings(recovery_table(), &read, &recovery))
        throw Failure("the copy for recovery would not read back");
    return text;
}

void Project::take_note_of_files(const Revision& revision) {
    for (const auto& [path, file] : revision.files()) {
        if (on_disk_.contains(path)) continue;
        const std::optional<std::string> text = stored_text(revision.store(), path);
        const FilePointer original = text == text_of(file) ? file
                                     : history_.empty()    ? nullptr
                                                           : readable(path, text);
        on_disk_[path] = text;
        for (Change& earlier : history_) {
            Revision completed = *earlier.revision;
            completed.learn(path, original);
            earlier.revision = std::make_shared<Revision>(std::move(completed));
        }
    }
}

void Project::change(const std::string& label, Gesture gesture,
                     const std::function<void(Revision&)>& change) {
    const std::size_t base = gesture != 0 && history_[at_].gesture == gesture ? at_ - 1 : at_;
    Revision next = *history_[base].revision;
    change(next);
    next.conclude();
    take_note_of_files(next);
    const bool differs = !std::ranges::equal(
        next.files(), history_[base].revision->files(),
        [](const auto& a, const auto& b) { return text_of(a.second) == text_of(b.second); });
    if (!differs && base == at_) return;
    ++changes_made_;
    history_.resize(base + 1);
    if (differs) history_.push_back({label, gesture, std::make_shared<Revision>(std::move(next))});
    at_ = history_.size() - 1;
}

void Project::cancel(Gesture gesture) {
    if (gesture != 0 && history_[at_].gesture == gesture) history_.resize(at_--);
}

void Project::undo() {
    if (at_ > 0) history_[at_--].gesture = 0;
    history_[at_].gesture = 0;
}

void Project::redo() {
    if (at_ + 1 < history_.size()) ++at_;
}

std::vector<FilePath> Project::edited_files() const {
    std::vector<FilePath> edited;
    for (const auto& [path, file] : now().files()) {
        if (text_of(file) != on_disk_.at(path)) edited.push_back(path);
    }
    return edited;
}

bool Project::has_edits() const {
    return !edited_files().empty();
}

void Project::save(const Discard& discard) {
    if (!has_home_) throw Failure("this has no file of its own yet; save it under a name");
    std::map<FilePath, std::string> texts;
    for (const FilePath& path : now().files_in_use()) {
        if (!stored_text(now().store(), path)) on_disk_[path].reset();
    }
    for (const FilePath& path : edited_files()) {
        if (const auto text = text_of(now().files().at(path))) texts[path] = *text;
    }
    now().sources().files->write(texts);
    for (const auto& [path, text] : texts) on_disk_[path] = text;
    for (const FilePath& path : edited_files()) {
        if (stored_text(now().store(), path)) discard(path);
        on_disk_[path].reset();
    }
}

void Project::save_as(const FilePath& path, const Discard& discard) {
    const FilePath root = now().store().normal(path);
    if (root == now().root() && has_home_) return save(discard);
    std::vector<FilePath> wanted = now().files_in_use();
    const std::vector<FilePath> edited = edited_files();
    std::ranges::copy_if(edited, std::back_inserter(wanted),
                         [&](const FilePath& file) { return now().exists(file); });
    Moves moves{{now().root(), root}};
    for (const auto& [file, content] : now().files()) {
        const FilePath relative = file.lexically_relative(now().root().parent_path());
        const FilePath beside = root.parent_path() / relative;
        // What only an earlier step uses gives way to a file that is there.
        const bool stays =
            *relative.begin() == ".." || (std::ranges::count(wanted, file) == 0 &&
                                          (stored_text(now().store(), beside) || beside == root));
        moves.emplace(file, stays ? file : beside);
    }
    std::map<FilePath, std::string> texts;
    for (const FilePath& from : wanted) {
        const FilePath& to = moves.at(from);
        const std::string text = moved_file(now(), from, moves)->document.text();
        const std::string name = quote(to.filename().string());
        if (from != now().root() && to == root)
            throw InputError(name + " is one of its planets; choose another name");
        const auto there = stored_text(now().store(), to);
        if (from != now().root() && from != to && there && there != text)
            throw InputError("that folder has another " + name + "; choose an empty folder");
        if (there != text && (from != to || to == root || std::ranges::count(edited, from) > 0))
            texts[to] = text;
    }
    const auto moved_revision = [&](const Revision& revision) {
        std::map<FilePath, FilePointer> files;
        for (const FilePath& file : revision.files_in_use())
            files[moves.at(file)] = moved_file(revision, file, moves);
        const FilePointer top = files.at(root);
        return Revision(revision.sources(), top->document, files);
    };
    std::vector<Change> history = history_;
    for (Change& step : history)
        step.revision = std::make_shared<Revision>(moved_revision(*step.revision));
    now().sources().files->write(texts);
    history_ = std::move(history);
    has_home_ = true;
    on_disk_.clear();
    for (std::size_t step = 0; step < history_.size(); ++step) {
        const std::shared_ptr<const Revision> revision =
            history_[(at_ + step) % history_.size()].revision;
        take_note_of_files(*revision);
    }
}

std::vector<FilePath> Project::changed_on_disk() const {
    std::vector<FilePath> changed = now().files_in_use();
    // A file that is missing or empty may be in the middle of being replaced.
    std::erase_if(changed, [&](const FilePath& path) {
        const auto text = stored_text(now().store(), path);
        return !text || text->empty() || text == on_disk_.at(path) ||
               (passed_over_.contains(path) && text == passed_over_.at(path));
    });
    return changed;
}

void Project::reload() {
    const std::vector<FilePath> changed = changed_on_disk();
    change("Reload", 0, [&](Revision& revision) {
        for (const FilePath& path : changed) revision.write(path, revision.store().read(path));
    });
    for (const FilePath& path : changed) on_disk_[path] = now().file(path).document.text();
}

void Project::pass_over_disk() {
    for (const FilePath& path : changed_on_disk())
        passed_over_[path] = stored_text(now().store(), path);
}

std::vector<FilePath> Project::contested() const {
    std::vector<FilePath> paths = edited_files();
    std::erase_if(paths, [&](const FilePath& path) {
        const auto text = stored_text(now().store(), path);
        return !text || text == on_disk_.at(path);
    });
    return paths;
}

}  // namespace nebula
