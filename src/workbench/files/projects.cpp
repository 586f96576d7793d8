#include "workbench/files/projects.h"

#include "core/text.h"
#include "document/settings_writer.h"
#include "editing/edits/look_edits.h"
#include "import/importers.h"
#include "scene/foreign_formats.h"

namespace nebula {
namespace {

/// Shows what reading a CSV system left out or doubted.
void tell_of_table(Workbench& bench, const FilePath& path) {
    bench.attempt(path.filename().string() + " could not be read again.", [&] {
        const Scene scene = open_scene(disk_sources(), path);
        const std::string notes = as_sentences(scene.warnings, scene.notices);
        if (!notes.empty()) bench.notify({notes, !scene.warnings.empty()});
    });
}

}  // namespace

std::vector<Example> example_projects() {
    return {{"Halcyon: a showpiece", "halcyon/system.toml"},
            {"The solar system", "solar-system.toml"},
            {"Kepler-16, a planet of two stars", "kepler-16.toml"},
            {"Pluto, Charon and Nix", "pluto.toml"},
            {"TRAPPIST-1", "trappist-1.toml"},
            {"The figure eight", "figure-eight.toml"},
            {"A moon torn into a ring", "swarms/torn-moon.toml"},
            {"A shattered planet", "swarms/shattering.toml"},
            {"Two galaxies", "swarms/galaxies.toml"},
            {"A disk that grows planets", "swarms/disk.toml"},
            {"Flight school", "flight/school.toml"},
            {"A ship in Earth orbit", "flight/earth-orbit.toml"},
            {"Home: a small system", "home/system.toml"},
            {"A village planet", "village/spring.toml"},
            {"Mars, with its volcano and canyon", "briefs/mars.toml"},
            {"A sketched home world", "briefs/home.toml"},
            {"A harbor town", "briefs/harbor.toml"}};
}

std::vector<Example> example_lessons() {
    return {{"Kepler's laws", "lessons/kepler.toml"},
            {"Energy and escape", "lessons/energy.toml"},
            {"The Hohmann transfer", "lessons/hohmann.toml"},
            {"To the Moon and back", "lessons/moon.toml"},
            {"A gravity assist", "lessons/assist.toml"},
            {"Lagrange points", "lessons/lagrange.toml"}};
}

std::string as_sentences(const Names& warnings, const Names& notices) {
    std::string text;
    for (const Names* list : {&warnings, &notices}) {
        for (const std::string& note : *list) text += (text.empty() ? "" : "\n") + sentence(note);
    }
    return text;
}

LoadedProject load_project(const FilePath& path, const FilePath& examples,
                           const Progress& progress) {
    Project project = Project::open(disk_sources(), path);
    if (!examples.empty() && *project.now().root().lexically_relative(examples).begin() != "..")
        project.leave_home();
    return LoadedProject(std::move(project), progress);
}

Project fresh_planet(const FilePath& folder, const std::string& look, std::int64_t seed) {
    const PlanetSettings planet = make_look(look, seed);
    return Project::untitled(disk_sources(), {folder / (ascii_lowercase(planet.name) + ".toml"),
                                              write_settings(planet_file_table(), &planet)});
}

bool replace_project(Workbench& bench, const std::string& headline,
                     const std::function<LoadedProject(const Progress&)>& load) {
    return bench.shell().may_leave() && bench.attempt(headline, [&] {
        std::optional<LoadedProject> loaded;
        bench.shell().run_job("Making the planets…",
                              [&](const Progress& progress) { loaded.emplace(load(progress)); });
        bench.open(std::move(*loaded));
        bench.shell().remember();
    });
}

bool open_project(Workbench& bench, const FilePath& path) {
    const bool opened =
        replace_project(bench, path.filename().string() + " could not be opened.",
                        [&, examples = bench.shell().examples()](const Progress& progress) {
                            return load_project(path, examples, progress);
                        });
    if (opened && is_named_as_table(path)) tell_of_table(bench, path);
    return opened;
}

void start_system(Workbench& bench, Units units) {
    replace_project(bench, "No system could be made.",
                    [folder = bench.shell().folder(), units](const Progress& /*progress*/) {
                        return LoadedProject(
                            Project::untitled(disk_sources(), new_system_document(folder, units)));
                    });
}

void generate_system(Workbench& bench) {
    SystemWishes wishes{.seed = Workbench::fresh_seed()};
    if (!bench.shell().ask_settings("Generate a system", system_wishes_table(), &wishes,
                                    Units::game, "Generate"))
        return;
    replace_project(bench, "No system could be made.",
                    [&, folder = bench.shell().folder()](const Progress& progress) {
                        const NewSystem system = new_system(wishes, progress.part(0, 0.5));
                        return LoadedProject(Project::untitled(disk_sources(), system, folder),
                                             progress.part(0.5, 1));
                    });
}

void start_planet(Workbench& bench, const std::string& look) {
    replace_project(bench, "No planet could be made.",
                    [&, folder = bench.shell().folder()](const Progress& progress) {
                        return LoadedProject(fresh_planet(folder, look, Workbench::fresh_seed()),
                                             progress);
                    });
}

Looks checked_looks(const Session& session, const Progress& progress) {
    return ProjectPlanets(disk_sources(), session.looks().cache())
        .read_checked(session.now(), progress);
}

}  // namespace nebula
