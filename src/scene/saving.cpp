#include "scene/saving.h"

#include <bit>
#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "core/hash.h"
#include "scene/file_paths.h"
#include "scene/settings_edits.h"
#include "scene/settings_writer.h"

namespace nebula {
namespace {

/// Of all that the motion depends on, and of the numbers that go with it. Names, colors, looks and
/// spins may change freely.
std::string physical_hash(const System& system, std::span<const double> checkpoint) {
    Fingerprint print;
    const auto add = [&](auto... values) { (print.add(static_cast<double>(values)), ...); };
    add(system.gravitational_constant, system.integrator,
        system.integrator == Method::adaptive ? 0 : system.step, system.collisions, system.time,
        system.relativity ? system.speed_of_light : 0);
    for (const Body& body : system.bodies) {
        const auto& [p, v] = body.state;
        add(body.kind == BodyKind::black_hole, body.mass, body.radius, body.pinned, body.rogue, p.x,
            p.y, p.z, v.x, v.y, v.z);
        if (body.kind == BodyKind::ship)
            add(body.orientation.x, body.orientation.y, body.orientation.z,
                body.delta_v_budget.value_or(-1));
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
        add(belt.around, given.count, given.inner_radius, given.outer_radius, given.thickness,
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
        const auto [end, error] = std::from_chars(text.begin() + at, text.end(), bits, 16);
        if (error != std::errc()) break;
        numbers.push_back(std::bit_cast<double>(bits));
        at = static_cast<std::size_t>(end - text.begin());
    }
    return numbers;
}

Document revised(const Scene& scene, SystemSettings settings, const std::vector<Edit>& removals,
                 const std::filesystem::path& path) {
    const Table& table = system_file_table();
    Document document = scene.document;
    document.apply({{{"resume"}}});
    settings.resume = scene.settings.resume;
    const std::vector<ManeuverSettings> added(
        settings.maneuvers.begin() + std::ssize(scene.settings.maneuvers),
        settings.maneuvers.end());
    settings.maneuvers.resize(scene.settings.maneuvers.size());
    std::vector<Edit> edits = edits_between(table, &scene.settings, &settings);
    for (Edit& edit : edits_for_move(table, &settings, scene.document.path(), path))
        edits.push_back(std::move(edit));
    edits.insert(edits.end(), removals.begin(), removals.end());
    document.apply(edits);
    for (const ManeuverSettings& maneuver : added)
        document.add_table({"maneuver"}, true, key_lines(maneuver_table(), &maneuver));
    return document;
}

}  // namespace

void bring_up_to_date(BodySettings& given, const Body& first, const Body& now, const State& state) {
    if (!now.pinned || !first.pinned || given.orbit) {
        given.orbit.reset();
        given.position = state.position;
        given.velocity = state.velocity;
    }
    given.pinned = now.pinned;
    given.delta_v_budget = now.delta_v_budget;
    if (now.mass == first.mass && now.radius == first.radius) return;
    given.radius = now.radius;
    given.surface_gravity.reset();
    (given.gm ? given.gm : given.mass) = given.gm ? now.gm : now.mass;
}

std::vector<Edit> bring_up_to_date(std::vector<ManeuverSettings>& given, const System& now) {
    std::vector<Edit> removals;
    for (std::size_t i = 0; i < given.size(); ++i) {
        const auto left = std::ranges::find(now.maneuvers, i, &Maneuver::number);
        left == now.maneuvers.end() ? removals.push_back({{"maneuver", std::to_string(i)}})
                                    : void(given[i] = left->settings);
    }
    return removals;
}

std::string revised_text(const Scene& scene, SystemSettings settings,
                         const std::filesystem::path& path) {
    return revised(scene, std::move(settings), {}, path).text();
}

std::string saved_text(const Scene& scene, const Simulation& simulation,
                       const std::filesystem::path& path) {
    const System& now = simulation.system();
    SystemSettings settings = scene.settings;
    settings.time = now.time;
    const System living = simulation.snapshot();
    std::vector<Edit> removals = bring_up_to_date(settings.maneuvers, living);
    std::vector<std::size_t> removed;
    for (std::size_t i = 0; i < now.bodies.size(); ++i) {
        if (simulation.is_alive(i)) {
            bring_up_to_date(settings.bodies[i], scene.system.bodies[i],
                             living.bodies[i - removed.size()], simulation.state(i));
        } else {
            removed.push_back(i);
            removals.push_back({{"body", std::to_string(i)}});
        }
    }
    for (std::size_t i = 0; i < now.belts.size(); ++i) {
        settings.belts[i].around = now.bodies[now.belts[i].around].name;
        settings.belts[i].count = now.belts[i].settings.count;
    }
    std::string text = revised(scene, settings, removals, path).text();

    // The hash is of the system as it will be read back.
    for (std::size_t i = removed.size(); i-- > 0;)
        settings.bodies.erase(settings.bodies.begin() + static_cast<std::ptrdiff_t>(removed[i]));
    settings.maneuvers.clear();
    for (const Maneuver& left : living.maneuvers) settings.maneuvers.push_back(left.settings);
    std::vector<Conflict> conflicts;
    const System read_back = build_system(settings, conflicts);
    if (!conflicts.empty())
        throw Failure("this moment cannot be saved: " + conflicts.front().message);
    const std::vector<double> checkpoint = simulation.checkpoint();
    const std::string newline = text.find("\r\n") == text.npos ? "\n" : "\r\n";
    if (!text.ends_with('\n')) text += newline;
    return text + fmt::format(
                      "{0}[resume]  # Lets the run go on exactly. It is safe to delete.{0}hash = "
                      "\"{1}\"{0}state = '''{2}'''{0}",
                      newline, physical_hash(read_back, checkpoint), encode(checkpoint, newline));
}

Simulation start_simulation(const Scene& scene, std::vector<std::string>& notices) {
    if (const auto& resume = scene.settings.resume) {
        const std::vector<double> checkpoint = decode(resume->state);
        const bool unchanged = resume->hash == physical_hash(scene.system, checkpoint);
        if (auto resumed = unchanged ? Simulation::resume(scene.system, checkpoint) : std::nullopt)
            return std::move(*resumed);
        notices.push_back(fmt::format(
            "{}: [resume] is ignored, since {}; the run starts afresh from the bodies' states",
            scene.document.path().string(),
            unchanged ? "another release wrote it" : "physical settings have changed"));
    }
    return Simulation(scene.system);
}

}  // namespace nebula
