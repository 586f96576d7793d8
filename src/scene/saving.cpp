#include "scene/saving.h"

#include <bit>
#include <charconv>
#include <utility>

#include <fmt/format.h>
#include <unordered_map>

#include "core/math/hash.h"
#include "core/math/places.h"
#include "document/file_paths.h"
#include "document/settings_edits.h"
#include "document/settings_reader.h"
#include "document/settings_writer.h"
#include "scene/opening.h"

namespace nebula {
namespace {

/// Of all that the motion depends on, and of the numbers that go with it. Names, colors, looks and
/// the spins of round bodies may change freely.
std::string physical_hash(const System& system, std::span<const double> checkpoint) {
    Fingerprint print;
    const auto add = [&](auto... values) { (print.add(static_cast<double>(values)), ...); };
    add(system.gravitational_constant, system.integrator,
        system.integrator == Method::adaptive ? 0 : system.step, system.collisions, system.time,
        system.relativity ? system.speed_of_light : 0);
    if (system.relativity && system.relativity_model == RelativityModel::full) add(1);
    if (system.gravity) add(*system.gravity);
    if (system.gravity == Summation::tree || !system.swarms.empty()) add(system.opening_angle);
    if (system.softening > 0) add(system.softening);
    if (system.tidal_breakup || system.collisions == Collisions::shatter)
        add(system.tidal_breakup, system.fragments, system.strength);
    for (const Swarm& swarm : system.swarms) {
        const SwarmSettings& given = swarm.settings;
        add(*given.contact, given.restitution, *given.contact_time, *given.softening);
        for (const auto& [number, mass, radius, state] : *swarm.grains) {
            const auto& [p, v] = state;
            add(number, mass, radius, p.x, p.y, p.z, v.x, v.y, v.z);
        }
    }
    for (const Body& body : system.bodies) {
        if (body.rigid && system.tidal_breakup) add(1);
        if (body.j2 != 0) add(body.j2, body.spin.tilt, body.spin.tilt_direction);
        const auto& [p, v] = body.state;
        add(body.kind == BodyKind::black_hole, body.mass, body.radius, body.pinned, body.rogue, p.x,
            p.y, p.z, v.x, v.y, v.z);
        if (body.kind == BodyKind::ship)
            add(body.orientation.x, body.orientation.y, body.orientation.z,
                body.delta_v_budget.value_or(-1));
        if (body.landing_speed) add(*body.landing_speed, body.perch.has_value());
        if (body.throttle != Vec3(0))
            add(body.throttle.x, body.throttle.y, body.throttle.z, body.throttle_frame);
    }
    for (Maneuver maneuver : system.maneuvers) {
        ManeuverSettings& given = maneuver.settings;
        add(find_body(system, std::exchange(given.ship, {})),
            given.relative_to
                ? find_body(system, *std::exchange(given.relative_to, std::nullopt)) + 1
                : 0);
        for (const std::string& assignment : key_lines(maneuver_table(), &given))
            print.add(assignment);
    }
    for (const Belt& belt : system.belts) {
        const BeltSettings& given = belt.settings;
        print.add_bits(static_cast<std::uint64_t>(given.seed));
        for (const std::size_t body : belt.around) add(body);
        add(given.count, given.inner_radius, given.outer_radius, given.thickness,
            given.eccentricity, given.inclination, given.ascending_node, given.rock_radius,
            given.motion);
    }
    for (const double number : checkpoint) add(number);
    return fmt::format("{:016x}", print.value());
}

/// Each double's bits in hexadecimal.
std::string encode(std::span<const double> numbers, std::string_view newline) {
    std::string text;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        fmt::format_to(std::back_inserter(text), "{}{:x}", i % 6 == 0 ? newline : " ",
                       std::bit_cast<std::uint64_t>(numbers[i]));
    }
    return text;
}

/// As far as it goes; damage shows in the hash.
std::vector<double> decode(std::string_view text) {
    std::vector<double> numbers;
    for (std::size_t at = 0; (at = text.find_first_not_of(" \t\r\n", at)) != text.npos;) {
        std::uint64_t bits = 0;
        const auto [end, error] =
            std::from_chars(text.data() + at, text.data() + text.size(), bits, 16);
        if (error != std::errc()) break;
        numbers.push_back(std::bit_cast<double>(bits));
        at = static_cast<std::size_t>(end - text.data());
    }
    return numbers;
}

Document revised(const Scene& scene, SystemSettings settings, const std::vector<Edit>& removals,
                 const std::filesystem::path& path) {
    const Table& table = system_file_table();
    Document document = scene.document;
    document.apply({{{"resume"}}});
    settings.resume = scene.settings.resume;
    std::vector<Edit> edits = edits_between(table, &scene.settings, &settings);
    for (Edit& edit :
         edits_for_move(*scene.sources.files, table, &settings, scene.document.path(), path))
        edits.push_back(std::move(edit));
    edits.insert(edits.end(), removals.begin(), removals.end());
    document.apply(edits);
    add_new_items(document, table, &scene.settings, &settings);
    return document;
}

std::unordered_map<std::string_view, const Body*> by_name(const System& system) {
    std::unordered_map<std::string_view, const Body*> bodies;
    for (const Body& body : system.bodies) bodies[body.name] = &body;
    return bodies;
}

[[noreturn]] void refuse_to_write(const std::filesystem::path& path, const std::string& reason) {
    throw Failure(
        fmt::format("{} was not written, since it would not read back: {}", path.string(), reason));
}

/// The system in a new text. Radii come from `before`, so that its planets need not be read again.
System read_back(const System& before, const std::string& text, const std::filesystem::path& path,
                 bool resumes) {
    try {
        const Document document(path, text);
        SystemSettings settings;
        std::vector<Problem> problems;
        read_settings(document, system_file_table(), units_of(document), &settings, problems);
        if (resumes) settings.resume.emplace();
        const auto known = by_name(before);
        for (BodySettings& body : settings.bodies) {
            if (body.planet && !body.radius && known.contains(body.name))
                body.radius = known.at(body.name)->radius;
        }
        std::vector<Conflict> conflicts;
        System system = build_system(settings, conflicts);
        report_mistakes(document, conflicts, std::move(problems));
        return system;
    } catch (const InputError& error) {
        refuse_to_write(path, error.problems().front().message);
    }
}

/// A file's times must be in order, and none of them past.
std::vector<ManeuverReport> take_overdue(System& now) {
    std::vector<ManeuverReport> overdue;
    std::map<std::string, double> last_nodes;
    for (Maneuver& maneuver : std::exchange(now.maneuvers, {})) {
        const auto* at = std::get_if<double>(&maneuver.settings.at);
        double& last = last_nodes.emplace(maneuver.settings.ship, now.time).first->second;
        if (at == nullptr || *at >= last) {
            if (at != nullptr) last = *at;
            now.maneuvers.push_back(std::move(maneuver));
            continue;
        }
        overdue.push_back(
            {.number = maneuver.number,
             .ship = find_body(now, maneuver.settings.ship),
             .time = now.time,
             .failure =
                 fmt::format("its time, {}, comes before the end of the maneuver that it waits for",
                             format_quantity(*at, Dimension::time, now.units))});
    }
    return overdue;
}

}  // namespace

void bring_up_to_date(BodySettings& given, const Body& first, const Body& now) {
    if (now.perch) {
        const bool has_moved = now.perch != first.perch || !given.landed;
        if (has_moved) {
            given.forget_place();
            given.landed = {now.perch->on, place_of_direction(now.perch->direction)};
        }
    } else if (!now.pinned || !first.pinned || given.orbit) {
        given.forget_place();
        given.position = now.state.position;
        given.velocity = now.state.velocity;
    }
    given.pinned = now.pinned;
    given.delta_v_budget = now.delta_v_budget;
    if (now.kind == BodyKind::ship && !now.pinned) {
        given.orientation = now.orientation;
        given.throttle = now.throttle;
        given.throttle_frame = now.throttle_frame;
    }
    if (now.mass == first.mass && now.radius == first.radius) return;
    given.radius = now.radius;
    given.surface_gravity.reset();
    (given.gm ? given.gm : given.mass) = given.gm ? now.gm : now.mass;
}

void bring_crowds_up_to_date(SystemSettings& settings, const System& now) {
    for (std::size_t i = 0; i < settings.belts.size(); ++i) {
        settings.belts[i].around = now.belts.at(i).settings.around;
        settings.belts[i].count = now.belts[i].settings.count;
    }
    for (std::size_t i = 0; i < now.swarms.size(); ++i) {
        SwarmSettings saved = saved_settings(now.swarms[i]);
        if (i == settings.swarms.size())
            settings.swarms.push_back({.name = saved.name, .contact = saved.contact});
        // What was left out stays out, unless it could no longer be worked out.
        saved.name = settings.swarms[i].name;
        saved.contact = settings.swarms[i].contact;
        settings.swarms[i] = std::move(saved);
    }
    if (now.swarms.empty()) return;
    settings.step = now.step;
    if (settings.integrator) settings.integrator = now.integrator;
}

std::vector<ManeuverReport> overdue_maneuvers(const Simulation& simulation) {
    System now = simulation.snapshot();
    std::vector<ManeuverReport> overdue = take_overdue(now);
    for (ManeuverReport& report : overdue)
        report.ship = find_body(simulation.system(), now.bodies[report.ship].name);
    return overdue;
}

std::vector<Edit> bring_up_to_date(SystemSettings& settings, const System& first,
                                   const Simulation& simulation) {
    System now = simulation.snapshot();
    take_overdue(now);
    settings.time = now.time;
    std::vector<Edit> removals;
    for (std::size_t i = 0; i < settings.maneuvers.size(); ++i) {
        const auto left = std::ranges::find(now.maneuvers, i, &Maneuver::number);
        left == now.maneuvers.end() ? removals.push_back({{"maneuver", std::to_string(i)}})
                                    : void(settings.maneuvers[i] = left->settings);
    }
    const auto living = by_name(now);
    for (std::size_t i = 0; i < settings.bodies.size(); ++i) {
        const auto body = living.find(first.bodies[i].name);
        body == living.end() ? removals.push_back({{"body", std::to_string(i)}})
                             : bring_up_to_date(settings.bodies[i], first.bodies[i], *body->second);
    }
    for (std::size_t i = 0; i < settings.swarms.size(); ++i) {
        // What placed its grains no longer applies. Stars take their brightness from the radius.
        const SwarmSettings listed{.kind = settings.swarms[i].kind, .grains = Names()};
        for (const Field& field : swarm_table().fields) {
            if (field.applies && !field.applies(&listed) &&
                (field.key != "radius" || !is_of_stars(listed.kind)))
                removals.push_back({{"swarm", std::to_string(i), field.key}});
        }
    }
    bring_crowds_up_to_date(settings, now);
    for (std::size_t i = 0; i < settings.scars.size(); ++i) {
        if (std::erase(now.scars, settings.scars[i]) == 0)
            removals.push_back({{"crater", std::to_string(i)}});
    }
    std::ranges::move(now.scars, std::back_inserter(settings.scars));
    return removals;
}

std::string revised_text(const Scene& scene, SystemSettings settings,
                         const std::filesystem::path& path) {
    const std::string wanted = physical_hash(build_system(settings), {});
    std::string text = revised(scene, std::move(settings), {}, path).text();
    if (physical_hash(read_back(scene.system, text, path, false), {}) != wanted)
        refuse_to_write(path, "its bodies would move differently");
    return text;
}

std::string saved_text(const Scene& scene, const Simulation& simulation,
                       const std::filesystem::path& path) {
    SystemSettings settings = scene.settings;
    const std::vector<Edit> removals = bring_up_to_date(settings, scene.system, simulation);
    return with_resume(revised(scene, settings, removals, path).text(), simulation, path);
}

std::string with_resume(std::string text, const Simulation& simulation,
                        const std::filesystem::path& path) {
    // The hash is of the system as it is read.
    const System now = simulation.snapshot();
    const System read = read_back(now, text, path, true);
    const auto is_same = [](const Body& a, const Body& b) {
        return a.name == b.name && (a.pinned || a.perch || a.state == b.state);
    };
    if (!std::ranges::equal(read.bodies, now.bodies, is_same))
        refuse_to_write(path, "its bodies would be elsewhere");
    const std::vector<double> checkpoint = simulation.checkpoint();
    if (!Simulation::resume(read, checkpoint)) refuse_to_write(path, "the run could not go on");
    const std::string newline = text.find("\r\n") == text.npos ? "\n" : "\r\n";
    if (!text.ends_with('\n')) text += newline;
    text += fmt::format(
        "{0}[resume]  # Lets the run go on exactly. It is safe to delete.{0}hash = "
        "\"{1}\"{0}state = '''{2}'''{0}",
        newline, physical_hash(read, checkpoint), encode(checkpoint, newline));
    read_back(now, text, path, true);
    return text;
}

Simulation start_simulation(const Scene& scene, std::vector<std::string>& notices) {
    return start_simulation(scene, scene.system, notices);
}

Simulation start_simulation(const Scene& scene, const System& system,
                            std::vector<std::string>& notices) {
    if (const auto& resume = scene.settings.resume) {
        const std::vector<double> checkpoint = decode(resume->state);
        const bool unchanged = resume->hash == physical_hash(scene.system, checkpoint);
        if (auto resumed = unchanged ? Simulation::resume(system, checkpoint) : std::nullopt)
            return std::move(*resumed);
        notices.push_back(fmt::format(
            "{}: [resume] is ignored, since {}; the run starts afresh from the bodies' states",
            scene.document.path().string(),
            unchanged ? "another release wrote it" : "physical settings have changed"));
    }
    return Simulation(system);
}

}  // namespace nebula
