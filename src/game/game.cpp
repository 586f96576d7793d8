#include "game/game.h"

#include <fmt/format.h>

#include "core/text.h"
#include "document/settings_writer.h"
#include "game/given_settings.h"
#include "scene/grounds.h"
#include "scene/opening.h"
#include "scene/saving.h"
#include "scene/starlight.h"
#include "scene/unwritten_files.h"

namespace nebula {
namespace {

BodySettings changed_body(const BodySettings& before, const std::vector<Assignment>& assignments,
                          Units units) {
    BodySettings after;
    read_given(body_table(), quote(before.name),
               fmt::format("{}\n", fmt::join(key_lines(body_table(), &before), "\n")), assignments,
               units, &after);
    if (after.name != before.name)
        throw InputError("a body keeps its name; leave that setting out");
    return after;
}

bool assigns(const std::vector<Assignment>& assignments, std::string_view key) {
    return std::ranges::any_of(assignments, [&](const Assignment& assignment) {
        return key_of(assignment).substr(0, key_of(assignment).find('.')) == key;
    });
}

void check_ranges(const Table& table, const void* settings, std::string_view owner) {
    for (const Field& field : table.fields) {
        const auto value = field.get(settings);
        if (value && !accepts(field, *value))
            throw InputError(fmt::format("the {}'s {} is out of range; choose {}", owner, field.key,
                                         describe_allowed(field)));
    }
}

}  // namespace

Game::Game(Scene scene, std::vector<std::string>& notices, std::vector<NewFile> made)
    : scene_(std::make_shared<Scene>(std::move(scene))),
      made_(std::make_shared<std::vector<NewFile>>(std::move(made))),
      simulation_(start_simulation(*scene_, notices)),
      maneuvers_given_(scene_->settings.maneuvers.size()) {
    notices.insert(notices.begin(), scene_->warnings.begin(), scene_->warnings.end());
    notices.insert(notices.begin(), scene_->notices.begin(), scene_->notices.end());
}

Game::Game(Scene scene, Simulation simulation, std::vector<NewFile> made, std::size_t maneuvers)
    : scene_(std::make_shared<Scene>(std::move(scene))),
      made_(std::make_shared<std::vector<NewFile>>(std::move(made))),
      simulation_(std::move(simulation)),
      maneuvers_given_(maneuvers) {}

BodySettings Game::body_now(std::size_t number, const System& snapshot) const {
    BodySettings given = scene_->settings.bodies[number];
    bring_up_to_date(given, scene_->system.bodies[number],
                     snapshot.bodies[find_body(snapshot, given.name)]);
    return given;
}

SystemSettings Game::settings_now() const {
    const System now = simulation_.snapshot();
    SystemSettings settings = scene_->settings;
    settings.time = now.time;
    settings.bodies.clear();
    for (std::size_t number = 0; number < scene_->settings.bodies.size(); ++number) {
        if (!simulation_.is_alive(number)) continue;
        const Body& body = now.bodies[settings.bodies.size()];
        bring_up_to_date(settings.bodies.emplace_back(scene_->settings.bodies[number]),
                         scene_->system.bodies[number], body);
    }
    bring_crowds_up_to_date(settings, now);
    for (SwarmSettings& swarm : settings.swarms)
        std::tie(swarm.count, swarm.mass) = std::tuple(SwarmSettings().count, std::nullopt);
    settings.scars = now.scars;
    settings.maneuvers.clear();
    settings.viewpoints.clear();
    settings.lesson.reset();
    settings.resume.reset();
    return settings;
}

void Game::require_alive(std::size_t number) const {
    if (!simulation_.is_alive(number))
        throw InputError(quote(simulation_.name(number)) +
                         " is gone; add a body of that name to bring it back");
}

std::size_t Game::add_body(const std::string& name, const std::vector<Assignment>& assignments,
                           const PlanetSettings* planet, double planet_radius) {
    if (trim(name).empty()) throw InputError("the body's name is empty; give it one");
    const std::vector<Body>& bodies = simulation_.system().bodies;
    const auto number =
        static_cast<std::size_t>(std::ranges::find(bodies, name, &Body::name) - bodies.begin());
    if (number < bodies.size() && simulation_.is_alive(number))
        throw InputError(
            fmt::format("another body is named {}; give each its own name", quote(name)));
    BodySettings given = changed_body({.name = name}, assignments, simulation_.system().units);
    std::vector<NewFile> made = *made_;
    if (planet != nullptr) {
        if (given.planet)
            throw InputError("there is both a planet and a setting that names one; keep one");
        if (planet->sources.size() > 1)
            throw InputError(
                "this planet names other files, which a saved game could not find; name its own "
                "file, with the setting planet=PATH");
        given.planet = fmt::format("(body {}).toml", number);
        given.radius = given.radius.value_or(planet_radius);
        std::erase_if(made, [&](const NewFile& file) { return file.name == given.planet; });
        made.push_back({*given.planet, write_settings(planet_file_table(), planet)});
    }
    put_body(number, std::move(given), std::move(made), true);
    return number;
}

void Game::set_body(std::size_t number, const std::vector<Assignment>& assignments) {
    require_alive(number);
    BodySettings given = body_now(number, simulation_.snapshot());
    if (assigns(assignments, "orbit") || (assigns(assignments, "landed") && !given.landed)) {
        given.forget_place();
    } else if (given.landed &&
               (assigns(assignments, "position") || assigns(assignments, "velocity"))) {
        given.forget_place();
        given.position = simulation_.state(number).position;
        given.velocity = simulation_.state(number).velocity;
    }
    BodySettings changed = changed_body(given, assignments, simulation_.system().units);
    // It goes on from the angle that it has.
    const auto turned = [&](double period) { return Spin{period}.turned(simulation_.time()); };
    if (changed.spin_period != given.spin_period && !assigns(assignments, "spin_angle"))
        changed.spin_angle = std::fmod(
            given.spin_angle + turned(given.spin_period) - turned(changed.spin_period), 360);
    put_body(number, std::move(changed), *made_, assigns(assignments, "planet"));
}

void Game::move_body(std::size_t number, const State& state) {
    require_alive(number);
    BodySettings given = body_now(number, simulation_.snapshot());
    given.forget_place();
    given.position = state.position;
    given.velocity = state.velocity;
    check_ranges(body_table(), &given, "body");
    put_body(number, std::move(given), *made_, false);
}

/// What was not changed stays as it is, to the bit, though its text has rounded it.
void Game::keep_unwritten(std::size_t number, const BodySettings& given, Body& body) const {
    const System now = simulation_.snapshot();
    const Body& live = now.bodies[find_body(now, body.name)];
    body.ground = live.ground;
    if (body.mass == live.mass || (body.gm == live.gm && body.gm > 0))
        std::tie(body.mass, body.gm) = std::tie(live.mass, live.gm);
    if (given.landed && given.landed == body_now(number, now).landed) body.perch = live.perch;
}

void Game::put_body(std::size_t number, BodySettings given, std::vector<NewFile> made,
                    bool has_new_planet) {
    LazyPlanetPointer planet = has_new_planet ? nullptr : scene_->planets[number];
    if (has_new_planet && given.planet) {
        const std::filesystem::path& home = scene_->document.path();
        std::vector<BodySettings> alone{given};
        std::vector<Problem> problems;
        planet = reader_with(scene_->sources, made, home.parent_path())
                     .read_bodies({home, ""}, alone, problems)
                     .front();
        if (!problems.empty()) throw InputError(std::move(problems));
        given.radius = alone.front().radius;
    }

    Scene now{.document = scene_->document, .sources = scene_->sources, .settings = settings_now()};
    std::erase_if(now.settings.bodies,
                  [&](const BodySettings& body) { return body.name == given.name; });
    for (std::size_t other = 0; other < scene_->planets.size(); ++other) {
        if (other != number && simulation_.is_alive(other))
            now.planets.push_back(scene_->planets[other]);
    }
    // Last, so that a clash with another is told as its own fault.
    now.settings.bodies.push_back(given);
    now.planets.push_back(planet);
    now.system = build_system(now.settings);
    if (has_new_planet && planet && planet->settings().climate) {
        if (const auto light = light_on_bodies(now).back())
            now.planets.back() = planet = planet->under(light->orbiting);
    }
    if (const std::vector<Conflict> conflicts = lay_grounds(now); !conflicts.empty())
        throw InputError(conflicts.front().message);
    Body body = now.system.bodies.back();
    if (!has_new_planet) keep_unwritten(number, given, body);
    if (number < scene_->planets.size() && !simulation_.plan_of(number).empty() &&
        (body.kind != BodyKind::ship || body.pinned))
        throw InputError(quote(body.name) + " has maneuvers planned; cancel them first");

    auto scene = std::make_shared<Scene>(*scene_);
    const std::size_t count = std::max(scene->planets.size(), number + 1);
    scene->planets.resize(count);
    scene->settings.bodies.resize(count);
    scene->system.bodies.resize(count);
    scene->planets[number] = planet;
    scene->settings.bodies[number] = std::move(given);
    scene->system.bodies[number] = body;
    simulation_.put_body(number, std::move(body));
    scene_ = std::move(scene);
    made_ = std::make_shared<std::vector<NewFile>>(std::move(made));
}

void Game::remove_body(std::size_t number) {
    require_alive(number);
    simulation_.remove_body(number);
}

void Game::set_throttle(std::size_t ship, const Vec3& acceleration, ManeuverFrame frame) {
    const Field& field = *body_table().field("throttle");
    if (!accepts(field, acceleration))
        throw InputError("the throttle is out of range; choose " + describe_allowed(field));
    simulation_.set_throttle(ship, acceleration, frame);
}

void Game::add_maneuver(const ManeuverSettings& maneuver) {
    check_ranges(maneuver_table(), &maneuver, "maneuver");
    const std::size_t ship = find_body(simulation_.system(), maneuver.ship);
    if (!simulation_.is_alive(ship)) throw InputError(quote(maneuver.ship) + " has been destroyed");
    for (const Maneuver& planned : simulation_.snapshot().maneuvers) {
        const auto* earlier = std::get_if<double>(&planned.settings.at);
        const auto* own = std::get_if<double>(&maneuver.at);
        if (planned.settings.ship == maneuver.ship && earlier != nullptr && own != nullptr &&
            *own < *earlier)
            throw InputError(fmt::format(
                "this ship's plan already runs to time {}; choose that time or a later one",
                *earlier));
    }
    if (const auto* at = std::get_if<double>(&maneuver.at);
        at != nullptr && *at < simulation_.time())
        throw InputError(
            fmt::format("the time {} is past, since the clock is at {}; choose a later one", *at,
                        simulation_.time()));
    SystemSettings settings = settings_now();
    settings.maneuvers = {maneuver};
    settings.resume.emplace();
    // One that is gone stands for whichever took its place.
    if (auto& reference = settings.maneuvers.front().relative_to)
        reference = simulation_.name(simulation_.heir(find_body(simulation_.system(), *reference)));
    simulation_.add_maneuver({build_system(settings).maneuvers.front().settings, maneuvers_given_});
    ++maneuvers_given_;
}

}  // namespace nebula
