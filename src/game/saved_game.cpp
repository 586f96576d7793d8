// A saved game is TOML around a saved system file. It adds what such a file leaves out.
#include "core/fields/field_builder.h"
#include "document/settings_writer.h"
#include "game/game.h"
#include "game/given_settings.h"
#include "scene/grounds.h"
#include "scene/saving.h"
#include "scene/unwritten_files.h"
#include "simulation/model/center.h"

namespace nebula {
namespace {

struct SavedGame {
    struct Gone {
        std::int64_t number = 0;
        std::string name;
        std::string heir;
    };
    struct Planned {
        std::int64_t number = 0;
        ManeuverSettings settings;
    };
    struct Climate : Orbiting {
        std::string body;
    };

    std::int64_t format = current_format;
    std::vector<Gone> gone;
    std::vector<Planned> maneuvers;
    std::vector<Climate> climates;
    std::vector<NewFile> files;
    std::int64_t maneuvers_given = 0;
    std::string path;
    std::string text;
};

const Table& saved_climate_table() {
    using C = SavedGame::Climate;
    const auto number = [](const char* key, double C::* member) {
        return field(key, member, "As in [climate].").required();
    };
    static const Table table = make_table<C>(
        "What a body's orbit was like when its planet was made.",
        {field("body", &C::body, "Whose it is.").required(),
         number("sunlight", &C::sunlight).range(0, 1e9),
         number("eccentricity", &C::eccentricity).range(0, 0.95),
         number("periapsis_angle", &C::periapsis_angle), number("axial_tilt", &C::axial_tilt),
         number("day", &C::day), number("year", &C::year).positive(),
         field("locked", static_cast<bool C::*>(&C::locked), "As in [climate].")});
    return table;
}

const Table& saved_game_table() {
    using G = SavedGame;
    constexpr std::size_t most = 1000000;
    static const Table gone = make_table<G::Gone>(
        "A body that is gone.",
        {field("number", &G::Gone::number, "As the library counts.").range(0).required(),
         field("name", &G::Gone::name, "It stays taken."),
         field("heir", &G::Gone::heir, "The body that took its place.").required()});
    static const Table planned = make_table<G::Planned>(
        "A maneuver as it was given, which a system file could not hold once its time is past.",
        {field("number", &G::Planned::number, "One less than its id.").range(0).required()},
        {section("burn", &G::Planned::settings, maneuver_table())});
    static const Table file =
        make_table<NewFile>("A planet that was made during the game.",
                            {field("name", &NewFile::name, "As the system names it.").required(),
                             field("text", &NewFile::text, "A planet file.").required()});
    static const Table system = make_table<G>(
        "It is last, so that a text which is cut short lacks it.",
        {field("maneuvers_given", &G::maneuvers_given, "How many there have been.").range(0),
         field("path", &G::path, "Other files are sought from here.").required(),
         field("text", &G::text, "A saved system file.").required()});
    static const Table whole = spelled_out(make_table<G>(
        "A saved game.",
        {field("format", &G::format, "A game saved by the library of Nebula Forge.")
             .range(1, current_format)},
        {section("gone", &G::gone, gone, most), section("maneuver", &G::maneuvers, planned, most),
         section("climate", &G::climates, saved_climate_table(), most),
         section("file", &G::files, file, most), section("game", system)}));
    return whole;
}

bool is_whole_game(const std::string& text) {
    try {
        return Document("the saved game", text).has({"game", "text"});
    } catch (const InputError&) {
        return false;
    }
}

/// Gives each body the number that it had, and each ship its plan.
Scene renumbered(Scene scene, const SavedGame& saved) {
    const System living = scene.system;
    for (const auto& [number, maneuver] : saved.maneuvers) {
        SystemSettings trial = scene.settings;
        trial.maneuvers = {maneuver};
        trial.maneuvers.front().at = "apoapsis";
        trial.maneuvers.front().relative_to.reset();
        build_system(trial);
        scene.system.maneuvers.push_back({maneuver, static_cast<std::size_t>(number)});
    }
    for (const auto& [number, name, heir] : saved.gone) {
        find_body(living, heir);
        if (number > std::ssize(scene.planets) ||
            std::ranges::count(scene.system.bodies, name, &Body::name) > 0)
            throw InputError({"the saved game"}, "it is damaged: its parts do not fit its system");
        scene.planets.insert(scene.planets.begin() + number, nullptr);
        scene.settings.bodies.insert(scene.settings.bodies.begin() + number, {.name = name});
        scene.system.bodies.insert(scene.system.bodies.begin() + number, {.name = name});
    }
    for (const auto& [number, name, heir] : saved.gone)
        scene.system.bodies[find_body(scene.system, name)].heir = find_body(scene.system, heir);
    for (Belt& belt : scene.system.belts)
        belt.around = find_center(scene.system, belt.settings.around);
    return scene;
}

}  // namespace

std::string Game::save() const {
    SavedGame saved{.files = *made_,
                    .maneuvers_given = static_cast<std::int64_t>(maneuvers_given_),
                    .path = scene_->document.path().generic_string()};
    for (std::size_t number = 0; number < scene_->planets.size(); ++number) {
        const LazyPlanetPointer& planet = scene_->planets[number];
        for (const Maneuver& maneuver : simulation_.plan_of(number))
            saved.maneuvers.push_back(
                {static_cast<std::int64_t>(maneuver.number), maneuver.settings});
        if (!simulation_.is_alive(number)) {
            saved.gone.push_back({static_cast<std::int64_t>(number), simulation_.name(number),
                                  simulation_.name(simulation_.heir(number))});
        } else if (planet && planet->settings().climate) {
            saved.climates.push_back({planet->settings().climate->given, simulation_.name(number)});
        }
    }
    const SystemSettings settings = settings_now();
    saved.text =
        with_resume(write_settings(system_file_table(), &settings), simulation_, "the saved game");
    return write_settings(saved_game_table(), &saved);
}

Game Game::load(const Sources& sources, const std::string& text,
                const std::optional<std::string>& path, std::vector<std::string>& notices,
                const Progress& progress) {
    SavedGame saved;
    if (!is_whole_game(text))
        throw InputError({"the saved game"},
                         "this is no saved game, or it is damaged or cut short");
    read_given(saved_game_table(), "the saved game", text, {}, Units::si, &saved);
    const std::filesystem::path home = path.value_or(saved.path);
    PlanetReader planets = reader_with(sources, saved.files, home.parent_path());
    Scene scene = read_scene(planets, {home, saved.text}, {}, progress);
    for (const SavedGame::Climate& climate : saved.climates) {
        LazyPlanetPointer& planet = scene.planets[find_body(scene.system, climate.body)];
        if (planet && planet->settings().climate) planet = planet->under(climate);
    }
    lay_grounds(scene);
    Scene whole = renumbered(scene, saved);
    Simulation simulation = start_simulation(scene, whole.system, notices);
    return {std::move(whole), std::move(simulation), std::move(saved.files),
            static_cast<std::size_t>(saved.maneuvers_given)};
}

}  // namespace nebula
