#include "editing/inspect/inspection.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "editing/edits/look_edits.h"
#include "population/swatches.h"
#include "simulation/analysis/run_advice.h"

namespace nebula {
namespace {

using Keys = std::vector<std::string>;

FormPart whole(const Revision& revision, const std::string& title, const Address& table,
               const Keys& but = {}) {
    Keys keys = revision.find(table)->table->keys();
    std::erase_if(keys, [&](const std::string& key) { return std::ranges::count(but, key) > 0; });
    return {title, table, keys};
}

void add_feature_names(const PlanetSettings& planet, Keys& names) {
    for (const FeatureSettings& feature : planet.features) {
        if (feature.name) names.push_back(*feature.name);
    }
}

std::string sharing_note(const Revision& revision, std::size_t body, const FilePath& file) {
    const Keys others = others_using(revision, file, body);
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
    page.advice = sharing_note(
        revision, body,
        tab == Tab::geography || tab == Tab::shape || tab == Tab::features || tab == Tab::ocean
            ? shape.file
        : tab == Tab::surface ? color.file
                              : own.file);
    switch (tab) {
        case Tab::physics:
            page.advice =
                "A lone planet has no mass or orbit. Save it beside a system, and it is in that "
                "system's library.";
            page.parts = {{"", own / "planet", {"name", "radius"}}};
            break;
        case Tab::geography:
            if (!ground.geography && page.advice.empty())
                page.advice =
                    "Switch this on for continents, mountain chains, valleys and rivers. The "
                    "layers on the Shape tab then add to them.";
            page.parts = {{"", shape, {"geography"}}};
            break;
        case Tab::shape:
            if (!ground.has_terrain() && page.advice.empty())
                page.advice = "This is a plain sphere. Add a layer to give it terrain.";
            page.parts = {{"", own / "planet", {"seed", "resolution"}},
                          {"", shape, {"layer", "terrain", "ground"}},
                          {"Shared files", own / "planet", {"shape", "palette"}}};
            break;
        case Tab::features:
            break;
        case Tab::climate:
            if (page.advice.empty())
                page.advice = revision.file(own.file).planet().climate
                                  ? "What you leave out follows the body's orbit and spin."
                                  : "Switch this on to have sunlight, tilt and mountains decide "
                                    "the planet's warmth, rain and colors.";
            page.parts = {{"", own, {"climate", "atlas"}}};
            break;
        case Tab::surface:
            page.parts = {whole(revision, "", color, of_sea)};
            break;
        case Tab::ocean:
            page.parts = {{"", shape, {"ocean"}}};
            if (ground.ocean || (ground.geography && ground.geography->sea))
                page.parts.push_back({"Colors", color, of_sea});
            break;
        default:
            page.parts = {
                {"",
                 own,
                 {std::array{"atmosphere", "clouds", "rings", "population"}.at(
                     static_cast<std::size_t>(tab) - static_cast<std::size_t>(Tab::air))}}};
            if (page.parts[0].keys[0] == "population") page.parts[0].keys.emplace_back("scatter");
    }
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
                    .advice =
                        "Changing the units resizes the whole system, to real size or to game "
                        "size. Its orbits keep their shapes.",
                    .parts = {whole(revision, "", root / "system"),
                              whole(revision, "Sky", root / "sky")}};
        case Selection::Kind::belt:
            return {.title = revision.system().belts[selection.index].settings.name,
                    .parts = {whole(revision, "", root / "belt" / selection.index)}};
        case Selection::Kind::swarm:
            return {.title = revision.system().swarms[selection.index].settings.name,
                    .advice = revision.settings().swarms[selection.index].grains
                                  ? "Its grains are listed in the file, as a run has left them."
                                  : "To move it, move the body that it is around.",
                    .parts = {whole(revision, "", root / "swarm" / selection.index, {"grains"})}};
        case Selection::Kind::body:
            break;
    }
    const Body& body = revision.system().bodies[selection.index];
    InspectorPage page{.title = body.name, .has_tabs = true};
    if (body.kind == BodyKind::ship) {
        page.has_tabs = false;
        page.parts = {{"", root, {"maneuver"}, body.name},
                      whole(revision, "The ship", revision.body_address(selection.index),
                            {"rogue", "rigid", "planet", "spin_period", "axial_tilt",
                             "tilt_direction", "spin_angle", "precession_period", "j2", "albedo"})};
    } else if (tab == Tab::physics && revision.is_system()) {
        const Address address = revision.body_address(selection.index);
        const Keys first{"name",     "kind",     "radius", "mass", "surface_gravity",
                         "position", "velocity", "orbit"};
        Keys elsewhere = first;
        elsewhere.emplace_back("landed");
        page.parts = {{"", address, first}, whole(revision, "More", address, elsewhere)};
        for (const Conflict& warning : enclosure_warnings(revision.settings(), revision.system())) {
            if (warning.path[1] == address.path[1])
                page.advice =
                    "This orbit encloses both bodies of a pair, so it will not be the one that is "
                    "written. Under Around, choose their center of mass.";
        }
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

std::vector<Names> center_choices(const Revision& revision, const Address& key) {
    const System& system = revision.system();
    std::vector<Center> centers = centers_of_mass(system);
    const Center tangle = find_tangle(system);
    const auto is_tangle = [&](const Center& one) {
        return std::ranges::is_permutation(one, tangle);
    };
    if (!tangle.empty() && std::ranges::none_of(centers, is_tangle)) centers.push_back(tangle);
    for (std::size_t i = system.bodies.size(); i-- > 0;) {
        if (system.bodies[i].gm > 0) centers.insert(centers.begin(), {i});
    }
    std::vector<Names> choices;
    for (const Center& center : centers) {
        if (key.path.front() != "body" || !includes(center, std::stoul(key.path[1])))
            choices.push_back(names_of(system, center));
    }
    return choices;
}

std::optional<Keys> name_choices(const Revision& revision, const Address& key) {
    Keys names;
    if (key.path.back() == "relative_to" || key.pattern() == "body.landed.on") {
        for (const Body& body : revision.system().bodies) {
            if (body.gm > 0) names.push_back(body.name);
        }
    } else if (key.pattern() == "layer.mask") {
        const std::vector<Layer>& layers = revision.file(key.file).planet().layers;
        for (std::size_t i = 0; i < std::stoul(key.path[1]); ++i) {
            if (layers[i].name) names.push_back(*layers[i].name);
        }
        add_feature_names(revision.file(key.file).planet(), names);
    } else if (key.pattern() == "layer.avoid") {
        add_feature_names(revision.file(key.file).planet(), names);
    } else if (key.path.back() == "mask" || key.path.back() == "avoid") {
        names = mask_names(revision.file(revision.shape_file(key.file)).planet());
    } else if (key.path.back() == "swatch") {
        names = swatch_names(*revision.file(key.file).planet().population);
    } else {
        return std::nullopt;
    }
    return names;
}

}  // namespace nebula
