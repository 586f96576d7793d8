#include "editing/project/revision.h"

#include <algorithm>

#include "core/text.h"
#include "document/file_paths.h"
#include "document/settings_reader.h"
#include "editing/edits/written_units.h"
#include "scene/opening.h"
#include "scene/scene.h"

namespace nebula {

OpenFile::OpenFile(Document text) : document(std::move(text)) {
    std::vector<Problem> problems;
    std::vector<Conflict> conflicts;
    if (holds_system(document)) {
        read_settings(document, system_file_table(), units_of(document), &system_.emplace(),
                      problems);
    } else {
        planet_ = std::make_shared<PlanetFile>(document);
        problems = planet_->problems;
        conflicts = find_conflicts(planet());
    }
    report_mistakes(document, conflicts, std::move(problems));
}

Place OpenFile::place() const {
    return is_system() ? Place{&system_file_table(), &system()}
                       : Place{&planet_file_table(), &planet()};
}

const std::shared_ptr<const PlanetFile>& OpenFile::as_planet_file() const {
    refuse_system(document);
    return planet_;
}

FilePath Revision::named_path(const FilePath& file, const std::string& written) const {
    return store().normal(resolve_path(file, written));
}

std::string Revision::written_path(const FilePath& file, const FilePath& target) const {
    return store().normal(target).lexically_proximate(file.parent_path()).generic_string();
}

Revision::Revision(Sources sources, const Document& root, std::map<FilePath, FilePointer> known)
    : sources_(std::move(sources)), root_(root.path()), files_(std::move(known)) {
    files_[root_] = std::make_shared<OpenFile>(root);
    conclude();
}

std::optional<std::size_t> Revision::find_body(std::string_view name) const {
    const auto found = std::ranges::find(system_.bodies, name, &Body::name);
    if (found == system_.bodies.end()) return std::nullopt;
    return static_cast<std::size_t>(found - system_.bodies.begin());
}

std::optional<FilePath> Revision::planet_file(std::size_t body) const {
    return planets_.at(body) ? std::optional(planets_[body]->path) : std::nullopt;
}

std::optional<Place> Revision::find(const Address& table) const {
    const auto found = files_.find(table.file);
    if (found == files_.end() || !found->second) return std::nullopt;
    return found->second->place().find(table.path);
}

/// By the files as they are now, which in the middle of a change may not be as they were concluded.
FilePath Revision::owner_of(const FilePath& planet, const PlanetPart& part) const {
    if (!(file(planet).planet().*part.file)) return planet;
    PlanetResolver resolver(sources_.files, [&](const FilePath& path) {
        return file(store().normal(path)).as_planet_file();
    });
    return resolver.resolve(file(planet).as_planet_file())->owner_of(part).path;
}

FilePath Revision::shape_file(const FilePath& planet) const {
    return owner_of(planet, shape_part);
}
FilePath Revision::palette_file(const FilePath& planet) const {
    return owner_of(planet, palette_part);
}

std::vector<FilePath> Revision::files_in_use() const {
    std::vector<FilePath> used{root_};
    for (const auto& planet : planets_) {
        if (!planet) continue;
        for (const ResolvedPlanet* one : planet->all_files()) {
            if (std::ranges::count(used, one->path) == 0) used.push_back(one->path);
        }
    }
    return used;
}

bool Revision::exists(const FilePath& path) const {
    const auto found = files_.find(path);
    return found != files_.end() ? found->second != nullptr
                                 : store().kind(path) != FileStore::Kind::missing;
}

const OpenFile& Revision::open(const FilePath& path) {
    if (!files_.contains(path)) {
        std::vector<Note> notes;
        files_.emplace(path, std::make_shared<OpenFile>(open_document(store(), path, notes)));
    }
    if (!files_.at(path))
        throw InputError(quote(path.filename().string()) + " has been deleted; name another file");
    return file(path);
}

void Revision::edit(const FilePath& path, const std::function<void(Document&)>& change) {
    Document document = open(path).document;
    change(document);
    write(path, document.text());
}

void Revision::apply(const FilePath& path, const std::vector<Edit>& edits) {
    edit(path, [&](Document& document) { document.apply(keeping_units(file(path), edits)); });
}

void Revision::write(const FilePath& path, const std::string& text) {
    FilePointer& known = files_[path];
    if (!known || known->document.text() != text)
        known = std::make_shared<OpenFile>(Document(path, text));
}

void Revision::conclude() {
    if (is_system()) {
        settings_ = file(root_).system();
    } else {
        const std::string& name = file(root_).planet().name;
        settings_ = {
            .name = name,
            .bodies = {{.name = name, .planet = root_.string(), .mass = 1, .pinned = true}}};
    }
    const Document& document = file(root_).document;
    PlanetResolver resolver(sources_.files, [&](const FilePath& path) {
        return open(store().normal(path)).as_planet_file();
    });
    std::vector<Problem> problems;
    planets_ = is_system() ? resolver.resolve_bodies(document, settings_.bodies, problems)
                           : std::vector{resolver.resolve(file(root_).as_planet_file())};
    if (!is_system()) settings_.bodies.front().radius = file(root_).planet().radius;
    std::vector<Conflict> conflicts;
    system_ = build_system(settings_, conflicts);
    report_mistakes(document, conflicts, std::move(problems));
    if (std::ranges::any_of(system_.bodies,
                            [](const Body& body) { return body.landing_speed.has_value(); }))
        find_grounds();
}

void Revision::find_grounds() {
    if (!grounds_) grounds_ = std::make_shared<PlanetCache>(sources_.cache);
    PlanetReader planets(
        sources_, [&](const FilePath& path) { return open(store().normal(path)).document; },
        grounds_);
    system_ = read_scene(planets, file(root_).document).system;
}

std::optional<std::size_t> successor(const Revision& before, const Revision& after,
                                     std::string_view name) {
    if (const auto same = after.find_body(name)) return same;
    const auto place = before.find_body(name);
    const std::vector<Body>& bodies = after.system().bodies;
    const bool renamed = place && bodies.size() == before.system().bodies.size() &&
                         !before.find_body(bodies[*place].name);
    return renamed ? place : std::nullopt;
}

}  // namespace nebula
