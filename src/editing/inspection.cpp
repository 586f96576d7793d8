#include "editing/inspection.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "population/groups.h"
#include "population/swatches.h"
#include "simulation/orbit_settings.h"

namespace nebula {
namespace {

using Keys = std::vector<std::string>;

FormPart whole(const Revision& revision, const std::string& title, const Address& table,
               const Keys& but = {}) {
    Keys keys = revision.find(table)->table->keys();
    std::erase_if(keys, [&](const std::string& key) { return std::ranges::count(but, key) > 0; });
    return {title, table, keys};
}

std::string sharing_note(const Revision& revision, std::size_t body, const FilePath& file) {
    Keys others;
    for (std::size_t i = 0; i < revision.system().bodies.size(); ++i) {
        const auto planet = revision.planet_file(i);
        if (i != body && planet &&
            (planet == file || revision.shape_file(*planet) == file ||
             revision.palette_file(*planet) == file))
            others.push_back(revision.system().bodies[i].name);
    }
    const std::string name = file.filename().string();
    if (!others.empty())
        return fmt::format("These settings are in {}, so they also change {}.", name,
                           list_of(others, "and"));
    return file == revision.planet_file(body)
               ? ""
               : fmt::format("These settings are in the shared file {}.", name);
}

void inspect_planet(const Revision& revision, std::size_t body, Tab tab, InspectorPage& page) {
    const Address own{*revision.planet_file(body)};
    const Address shape{revision.shape_file(own.file)};
    const Address color = Address{revision.palette_file(own.file)} / "color";
    const PlanetSettings& ground = revision.file(shape.file).planet();
    const Keys of_sea{"sea", "sea_blend", "sea_roughness", "water", "lava"};
    page.advice = sharing_note(revision, body,
                               tab == Tab::shape || tab == Tab::ocean ? shape.file
                               : tab == Tab::surface                  ? color.file
                                                                      : own.file);
    switch (tab) {
        case Tab::physics:
            page.advice =
                "A lone planet has no mass or orbit. Save it beside a system, and it is in that "
                "system's library.";
            page.parts = {{"", own / "planet", {"name", "radius"}}};
            break;
        case Tab::shape:
            if (ground.layers.empty() && page.advice.empty())
                page.advice = "This is a plain sphere. Add a layer to give it terrain.";
            page.parts = {{"", own / "planet", {"seed", "resolution"}},
                          {"", shape, {"layer", "terrain"}},
                          {"Shared files", own / "planet", {"shape", "palette"}}};
            break;
        case Tab::surface:
            page.parts = {whole(revision, "", color, of_sea)};
            break;
        case Tab::ocean:
            page.parts = {{"", shape, {"ocean"}}};
            if (ground.ocean) page.parts.push_back({"Colors", color, of_sea});
            break;
        default:
            page.parts = {
                {"",
                 own,
                 {std::array{"atmosphere", "clouds", "rings", "population"}.at(
                     static_cast<std::size_t>(tab) - static_cast<std::size_t>(Tab::air))}}};
    }
}

std::optional<Value> implied_of_body(const Session& session, std::size_t number,
                                     const std::string& key) {
    const System& system = session.now().system();
    const Body& body = system.bodies[number];
    if (key == "radius") return body.radius;
    if (key == "mass") return body.mass;
    if (key == "gm") return body.gm;
    if (key == "surface_gravity" && body.radius > 0) return surface_gravity(body);
    if (key == "color") return session.color_of_body(number);
    if (key == "position") return body.state.position;
    if (key == "velocity") return body.state.velocity;
    const auto& orbit = session.now().settings().bodies[number].orbit;
    if (!orbit) return std::nullopt;
    const Body& center = system.bodies[find_body(system, orbit->around)];
    const double mu = center.gm + (center.pinned ? 0 : body.gm);
    std::vector<Conflict> none;
    const Elements conic = elements_of(*orbit, mu, none);
    const double value = key == "semi_major_axis" ? conic.semi_major_axis()
                         : key == "period"        ? conic.period(mu)
                         : key == "periapsis"     ? conic.periapsis()
                         : key == "apoapsis"      ? conic.apoapsis()
                         : key == "eccentricity"  ? conic.eccentricity
                                                  : NAN;
    return std::isfinite(value) ? std::optional<Value>(value) : std::nullopt;
}

std::optional<Value> implied_of_group(const GroupSettings& settings, const std::string& key) {
    const Group group = complete_group(settings);
    std::int64_t count = 0;
    for (const ElementSettings& element : group.elements) count += element.count;
    const std::map<std::string, Value> values{{"name", group.name},
                                              {"count", count},
                                              {"min_height", group.min_height},
                                              {"max_height", group.max_height},
                                              {"margin", group.margin},
                                              {"max_slope", group.max_slope},
                                              {"min_altitude", group.min_altitude},
                                              {"max_altitude", group.max_altitude},
                                              {"period", group.period},
                                              {"zone", group.zone},
                                              {"clumping", group.clumping}};
    return values.contains(key) ? std::optional(values.at(key)) : std::nullopt;
}

/// Three of the colors that the swatch has now.
Gradient swatch_gradient(const PopulationSettings& population, const SwatchSettings& swatch) {
    const SwatchTables tables = bake_swatches(population);
    const Keys names = swatch_names(population);
    const std::size_t row =
        tables.row(static_cast<std::uint32_t>(
                       std::ranges::find(names, ascii_lowercase(swatch.name)) - names.begin()),
                   swatch.set);
    Gradient gradient;
    for (const std::size_t half : {0U, 1U, 2U})
        gradient.push_back({static_cast<double>(half) / 2,
                            {Vec3f(tables.colors.at(row * tables.color_width +
                                                    half * (tables.color_width - 1) / 2)) /
                             255.0F}});
    return gradient;
}

std::optional<Value> implied_of_ocean(const Session& session, const Address& key) {
    for (const auto& [path, planet] : session.looks().planets) {
        if (!planet || !planet->shape().sea_level() || !session.now().exists(path) ||
            session.now().shape_file(path) != key.file)
            continue;
        const Shape& shape = planet->shape();
        const double height = *shape.sea_level();
        if (key.path.back() == "coverage") return shape.sea_coverage();
        if (key.path.back() == "height") return height;
        if (shape.highest() > shape.lowest())
            return (height - shape.lowest()) / (shape.highest() - shape.lowest());
    }
    return std::nullopt;
}

}  // namespace

InspectorPage inspect(const Revision& revision, const Selection& selection, Tab tab) {
    const Address root{revision.root()};
    switch (selection.kind) {
        case Selection::Kind::nothing:
            return {.title = "Nothing selected",
                    .advice =
                        "Click a body in the picture or in the outliner to change it. The "
                        "outliner's first row has the system's rules and its sky."};
        case Selection::Kind::system:
            return {.title = revision.settings().name,
                    .parts = {whole(revision, "", root / "system"),
                              whole(revision, "Sky", root / "sky")}};
        case Selection::Kind::belt:
            return {.title = revision.system().belts[selection.index].settings.name,
                    .parts = {whole(revision, "", root / "belt" / selection.index)}};
        case Selection::Kind::body:
            break;
    }
    const Body& body = revision.system().bodies[selection.index];
    InspectorPage page{.title = body.name, .has_tabs = true};
    if (body.kind == BodyKind::ship) {
        page.has_tabs = false;
        page.parts = {{"", root, {"maneuver"}, body.name},
                      whole(revision, "The ship", revision.body_address(selection.index),
                            {"rogue", "planet", "spin_period", "axial_tilt", "tilt_direction"})};
    } else if (tab == Tab::physics && revision.is_system()) {
        const Address address = revision.body_address(selection.index);
        const Keys first{"name",     "kind",     "radius", "mass", "surface_gravity",
                         "position", "velocity", "orbit"};
        page.parts = {{"", address, first}, whole(revision, "More", address, first)};
    } else if (body.kind == BodyKind::black_hole) {
        page.advice = "A black hole has no surface to edit. Its disk is on the Physics tab.";
    } else if (!revision.planet_file(selection.index)) {
        page.advice = fmt::format(
            "{} is a plain sphere with no planet file, so it has only the color on the Physics "
            "tab. Click a planet in the library, or start from bare terrain.",
            body.name);
        page.offers_terrain = true;
    } else {
        inspect_planet(revision, selection.index, tab, page);
    }
    return page;
}

std::optional<Value> implied_value(const Session& session, const Address& key) {
    const Revision& revision = session.now();
    const std::string table = key.parent().pattern();
    const std::string& name = key.path.back();
    if (table == "body" || table == "body.orbit")
        return implied_of_body(session, std::stoul(key.path[1]), name);
    if (table == "ocean") return implied_of_ocean(session, key);
    if (table == "system" && name == "gravitational_constant")
        return revision.system().gravitational_constant;
    if (table == "system" && name == "integrator") return name_of(revision.system().integrator);
    if (table == "system" && name == "step" && revision.system().step > 0)
        return revision.system().step;
    if (table != "population.group" && key.pattern() != "population.swatch.gradient")
        return std::nullopt;
    const PopulationSettings& population = *revision.file(key.file).planet().population;
    const std::size_t item = std::stoul(key.path[2]);
    return name == "gradient" ? swatch_gradient(population, population.swatches[item])
                              : implied_of_group(population.groups[item], name);
}

std::optional<Keys> name_choices(const Revision& revision, const Address& key) {
    Keys names;
    if (key.path.back() == "around" || key.path.back() == "relative_to") {
        for (std::size_t i = 0; i < revision.system().bodies.size(); ++i) {
            const Body& body = revision.system().bodies[i];
            if (body.gm > 0 && key.parent() != revision.body_address(i) / "orbit")
                names.push_back(body.name);
        }
    } else if (key.pattern() == "layer.mask") {
        const std::vector<Layer>& layers = revision.file(key.file).planet().layers;
        for (std::size_t i = 0; i < std::stoul(key.path[1]); ++i) {
            if (layers[i].name) names.push_back(*layers[i].name);
        }
    } else if (key.path.back() == "swatch") {
        names = swatch_names(*revision.file(key.file).planet().population);
    } else {
        return std::nullopt;
    }
    return names;
}

std::string label_of(std::string_view key) {
    for (const char* spelled : {"GM", "GLB", "glTF", "FBX", "OBJ", "STL", "EXR", "LODs", "RK4"}) {
        if (key == ascii_lowercase(spelled)) return spelled;
    }
    if (key.starts_with("delta_v")) return key == "delta_v" ? "Δv" : "Δv budget";
    std::string label(key);
    std::ranges::replace_if(label, [](char c) { return c == '_' || c == '-'; }, ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z')
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
    return label;
}

std::string item_title(const Place& item, std::size_t index) {
    Keys words;
    for (const char* key : {"name", "kind", "texture", "model", "file", "color_map"}) {
        const auto value = item.table->field(key) != nullptr ? item.get(key) : std::nullopt;
        if (value && std::get<std::string>(*value) != "none" &&
            std::ranges::count(words, std::get<std::string>(*value)) == 0)
            words.push_back(std::get<std::string>(*value));
    }
    if (item.table->field("start") != nullptr)
        return fmt::format("From {} of the way north", std::get<double>(*item.get("start")));
    if (words.empty()) return fmt::format("Number {}", index + 1);
    return words.size() == 1 ? words[0] : fmt::format("{}  ({})", words[0], words[1]);
}

std::string describe(const Forecast::Impact& impact, bool past) {
    if (impact.fate == Fate::swallowed)
        return fmt::format("{} {} {}", impact.other, past ? "swallowed" : "will swallow",
                           impact.body);
    if (impact.fate == Fate::destroyed)
        return fmt::format("{} {} {}", impact.other, past ? "destroyed" : "will destroy",
                           impact.body);
    return fmt::format("{} {} into {}", impact.body, past ? "crashed" : "will crash", impact.other);
}

}  // namespace nebula
