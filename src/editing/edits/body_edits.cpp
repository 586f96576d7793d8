#include "editing/edits/body_edits.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/text.h"
#include "document/file_paths.h"
#include "document/settings_writer.h"
#include "editing/edits/body_sizes.h"
#include "editing/edits/look_edits.h"
#include "editing/edits/motion_edits.h"
#include "editing/edits/orbit_room.h"
#include "editing/edits/setting_edits.h"
#include "editing/project/library.h"
#include "simulation/model/osculation.h"

namespace nebula {
namespace {

void check_body_name(const Revision& revision, const std::string& name,
                     std::optional<std::size_t> itself = {}) {
    if (trim(name).empty()) throw InputError("a body needs a name");
    if (std::ranges::any_of(name, [](unsigned char c) { return c < ' '; }))
        throw InputError("a name cannot have tabs or line breaks");
    const std::vector<Body>& bodies = revision.system().bodies;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (i != itself && ascii_lowercase(bodies[i].name) == ascii_lowercase(trim(name)))
            throw InputError(fmt::format("another body is named {}", quote(bodies[i].name)));
    }
}

void append_body(Revision& revision, const BodySettings& body) {
    revision.edit(revision.root(), [&](Document& document) {
        document.add_table({"body"}, true,
                           key_lines(*system_file_table().section("body")->table, &body));
    });
}

OrbitSettings circle_for(const System& system, const NewBody& body) {
    const std::string center = center_label(body.around);
    if (!body.distance)
        throw InputError(fmt::format(
            "no such body would stay in orbit around {}; choose another kind or motion, or type a "
            "distance to try anyway",
            center));
    const double touching = system.bodies[find_body(system, body.around.front())].radius +
                            (body.kind == BodyKind::ship ? 0 : body.radius);
    if (*body.distance <= touching)
        throw InputError(fmt::format("at that distance it would touch {}; choose more than {}",
                                     quote(center),
                                     format_quantity(touching, Dimension::length, system.units)));
    return {.around = body.around,
            .semi_major_axis = body.distance,
            .true_anomaly = static_cast<double>(body.seed % 360)};
}

/// If the last body is a heavy companion, the others give way, or all would drift out of sight.
void take_recoil(Revision& revision) {
    revision.conclude();
    const System& system = revision.system();
    const Body& added = system.bodies.back();
    const Center center = find_center(system, revision.settings().bodies.back().orbit->around);
    if (!is_companion_weight(added.mass, center_mass(system, center)) ||
        std::ranges::any_of(system.bodies, &Body::pinned))
        return;
    double mass = 0;
    for (const Body& body : system.bodies) mass += body.mass;
    const Vec3 drift = (added.state - center_state(system, center)).velocity * (added.mass / mass);
    change_motion(revision, [&](System& moved) {
        for (Body& body : moved.bodies) body.state.velocity -= drift;
    });
}

void remove_body(Revision& revision, std::size_t body) {
    const SystemSettings settings = revision.settings();
    const std::string& name = settings.bodies[body].name;
    if (settings.bodies.size() == 1) throw InputError("a system needs at least one body");
    for (std::size_t i = 0; i < settings.bodies.size(); ++i) {
        const BodySettings& other = settings.bodies[i];
        if ((other.orbit && std::ranges::count(other.orbit->around, name) > 0) ||
            (other.landed && other.landed->on == name))
            describe_by_state(revision, i);
    }
    std::vector<Edit> edits{{revision.body_address(body).path}};
    for (std::size_t i = 0; i < settings.belts.size(); ++i) {
        Names around = settings.belts[i].around;
        if (std::erase(around, name) == 0) continue;
        edits.push_back(around.empty()
                            ? Edit{{"belt", std::to_string(i)}}
                            : Edit{{"belt", std::to_string(i), "around"}, to_literal(around)});
    }
    for (std::size_t i = 0; i < settings.swarms.size(); ++i) {
        if (settings.swarms[i].around == name) edits.push_back({{"swarm", std::to_string(i)}});
    }
    for (std::size_t i = 0; i < settings.scars.size(); ++i) {
        if (settings.scars[i].body == name) edits.push_back({{"crater", std::to_string(i)}});
    }
    for (std::size_t i = 0; i < settings.maneuvers.size(); ++i) {
        if (settings.maneuvers[i].ship == name || settings.maneuvers[i].relative_to == name)
            edits.push_back({{"maneuver", std::to_string(i)}});
    }
    revision.apply(revision.root(), edits);
}

}  // namespace

double free_distance(const Revision& revision, const std::string& around) {
    const System& system = revision.system();
    const std::size_t center = find_body(system, around);
    const auto orbits = osculating_orbits(system);
    double farthest = 0;
    for (const auto& orbit : orbits) {
        if (orbit && orbit->primary == center && orbit->elements.eccentricity < 0.6)
            farthest = std::max(farthest, orbit->elements.apoapsis());
    }
    for (const Belt& belt : system.belts) {
        if (belt.around.front() == center)
            farthest = std::max(farthest, belt.settings.outer_radius);
    }
    const double radius = system.bodies[center].radius;
    return round_to_digits(farthest > 0  ? 1.45 * farthest
                           : radius == 0 ? 1
                                         : radius * (orbits[center] ? 3 : 14),
                           2);
}

std::string free_name(const Revision& revision, const std::string& stem) {
    return unused_name(stem, [&](const std::string& name) {
        return revision.find_body(name) || revision.exists(file_for(revision, name));
    });
}

std::optional<std::size_t> body_to_unpin(const Revision& revision, const NewBody& body) {
    const System& system = revision.system();
    const Center center = find_center(system, body.around);
    const auto pinned =
        std::ranges::find_if(center, [&](std::size_t i) { return system.bodies[i].pinned; });
    if (pinned == center.end() || body.kind == BodyKind::ship ||
        !is_companion_weight(body.mass, center_mass(system, center)))
        return std::nullopt;
    return *pinned;
}

FilePath file_for(const Revision& revision, const std::string& name) {
    std::string stem = ascii_lowercase(trim(name));
    // Some system or other refuses each of these.
    std::ranges::replace_if(
        stem,
        [](char c) { return std::string_view(" /\\:*?\"<>|").find(c) != std::string_view::npos; },
        '-');
    return revision.root().parent_path() / (stem + ".toml");
}

void check_new_name(const Revision& revision, const std::string& name, bool needs_file) {
    check_body_name(revision, name);
    if (!needs_file) return;
    if (name.find_first_of("/\\:*?\"<>|") != name.npos || trim(name).starts_with('.'))
        throw InputError(
            "the name is also its file's, so it cannot start with a dot or have any of / \\ : * ? "
            "\" < > |");
    if (name.size() > 200) throw InputError("the name is too long for a file");
    const FilePath file = file_for(revision, name);
    if (revision.exists(file))
        throw InputError(
            fmt::format("there is a file {} already", quote(file.filename().string())));
}

void add_body(Revision& revision, const NewBody& body) {
    check_new_name(revision, body.name, body.has_file());
    BodySettings given{
        .name = std::string(trim(body.name)), .kind = body.kind, .radius = body.radius};
    body.kind == BodyKind::ship ? given.radius.reset() : void(given.mass = body.mass);
    if (body.has_file()) {
        PlanetSettings planet = make_look(body.look, body.seed, body.radius);
        planet.name = given.name;
        planet.radius = body.radius;
        planet.resolution = body.resolution ? body.resolution : planet.resolution;
        if (body.gradient && *body.gradient != planet.color.gradient) {
            planet.color.gradient = *body.gradient;
            planet.color.climate.reset();
            planet.color.star.reset();
        }
        // Real mountains are some ten kilometers high, on a world of any size.
        if (body.look == "terrain" && revision.system().units == Units::si)
            planet.layers[0].strength =
                std::min(planet.layers[0].strength, round_to_digits(2e4 / body.radius, 2));
        // On the main sequence, a lighter star is cooler.
        if (planet.color.star && body.kind == BodyKind::star &&
            revision.system().units == Units::si)
            planet.color.star->temperature = round_to_digits(
                std::clamp(5772 * std::pow(body.mass / real_sun().mass, 0.55), 2500.0, 30000.0), 3);
        const FilePath file = file_for(revision, body.name);
        revision.write(file, write_settings(planet_file_table(), &planet));
        given.planet = file.filename().string();
    }
    if (body.around.empty()) {
        given.position = body.state.position;
        given.velocity = body.state.velocity;
    } else {
        given.orbit = circle_for(revision.system(), body);
    }
    if (const auto freed = body_to_unpin(revision, body))
        revise_system(revision, [&](SystemSettings& settings) {
            settings.bodies[*freed].pinned = false;
            settings.bodies[*freed].velocity.reset();
        });
    const Address address = revision.body_address(revision.system().bodies.size());
    append_body(revision, given);
    for (const auto& [key, names] : body.units)
        write_in_units(revision,
                       key == "distance" ? address / "orbit" / "semi_major_axis" : address / key,
                       names);
    if (given.orbit) take_recoil(revision);
}

void duplicate_body(Revision& revision, std::size_t body) {
    BodySettings copy = revision.file(revision.root()).system().bodies[body];
    const Body original = revision.system().bodies[body];
    copy.name = free_name(revision, copy.name);
    if (const auto source = revision.planet_file(body)) {
        const FilePath file = file_for(revision, copy.name);
        const OpenFile& planet = revision.file(*source);
        Document document = planet.document;
        document.apply(
            edits_for_move(revision.store(), planet_file_table(), &planet.planet(), *source, file));
        document.apply({{{"planet", "name"}, quote(copy.name)}});
        revision.write(file, document.text());
        copy.planet = file.filename().string();
    }
    // On a circle where there is room, or else farther out than all that is there.
    const auto orbit = osculating_orbits(revision.system())[body];
    const std::string& center =
        orbit ? revision.system().bodies[orbit->primary].name : original.name;
    copy.forget_place();
    copy.pinned = false;
    copy.orbit = {.around = orbit ? names_of(revision.system(), orbit->center) : Names{center},
                  .semi_major_axis = free_distance(revision, center),
                  .true_anomaly = orbit ? std::round(orbit->elements.true_anomaly +
                                                     orbit->elements.argument_of_periapsis +
                                                     orbit->elements.ascending_node)
                                        : 0};
    if (orbit || original.gm > 0)
        copy.orbit->semi_major_axis =
            OrbitRoom(revision, copy.orbit->around)
                .find({original.radius, original.mass},
                      orbit ? length(orbit->state.position) : *copy.orbit->semi_major_axis)
                .value_or(*copy.orbit->semi_major_axis);
    if (!orbit && original.gm == 0) {
        copy.position = original.state.position + Vec3(*copy.orbit->semi_major_axis, 0, 0);
        copy.orbit.reset();
    }
    append_body(revision, copy);
}

void rename_body(Revision& revision, std::size_t body, const std::string& name) {
    check_body_name(revision, name, body);
    revise_system(revision, [&](SystemSettings& settings) {
        const std::string old = std::exchange(settings.bodies[body].name, trim(name));
        for (BodySettings& other : settings.bodies) {
            if (other.orbit)
                std::ranges::replace(other.orbit->around, old, std::string(trim(name)));
            if (other.landed && other.landed->on == old) other.landed->on = trim(name);
        }
        for (ManeuverSettings& maneuver : settings.maneuvers) {
            if (maneuver.ship == old) maneuver.ship = trim(name);
            if (maneuver.relative_to == old) maneuver.relative_to = trim(name);
        }
        for (BeltSettings& belt : settings.belts)
            std::ranges::replace(belt.around, old, std::string(trim(name)));
        for (SwarmSettings& swarm : settings.swarms) {
            if (swarm.around == old) swarm.around = trim(name);
        }
        for (CraterSettings& scar : settings.scars) {
            if (scar.body == old) scar.body = trim(name);
        }
        for (const auto& [path, named] : lesson_bodies(settings)) {
            if (*named == old) *named = trim(name);
        }
    });
}

std::vector<FilePath> unshared_files(const Revision& revision, std::size_t body) {
    Revision without = revision;
    remove_body(without, body);
    without.conclude();
    const std::vector<FilePath> kept = without.files_in_use();
    std::vector<FilePath> own = revision.files_in_use();
    std::erase_if(own, [&](const FilePath& path) {
        return std::ranges::count(kept, path) > 0 ||
               path.parent_path() != revision.root().parent_path();
    });
    for (std::size_t count = 0; count != own.size();) {
        count = own.size();
        for (const FilePointer& other : files_in_folder(without)) {
            if (std::ranges::count(own, other->document.path()) > 0) continue;
            for (const FilePath& named : planets_named_by(revision, *other)) std::erase(own, named);
        }
    }
    return own;
}

void delete_body(Revision& revision, std::size_t body, bool with_files) {
    const std::vector<FilePath> files =
        with_files ? unshared_files(revision, body) : std::vector<FilePath>();
    remove_body(revision, body);
    for (const FilePath& path : files) revision.remove(path);
}

Document new_system_document(const FilePath& folder, Units units) {
    SystemSettings settings{.name = "New system", .units = units};
    BodySettings& sun = settings.bodies.emplace_back(
        BodySettings{.name = "Sun", .kind = BodyKind::star, .radius = game_sun.radius});
    if (units == Units::game) {
        // Short enough for the closest moon, and it keeps the stability check quick.
        settings.step = 0.1;
        sun.surface_gravity = 50;
        sun.pinned = true;
        return {folder / "system.toml", write_settings(system_file_table(), &settings)};
    }
    sun.mass = real_sun().mass;
    Document document(folder / "system.toml", write_settings(system_file_table(), &settings));
    for (const char* key : {"radius", "mass"})
        document.apply({{{"body", "0", key}, quote("1 sun")}});
    return {document.path(), document.text()};
}

}  // namespace nebula
