#include "workbench/panels/planet_panels.h"

#include <fmt/core.h>

#include "core/math/places.h"
#include "editing/inspect/implied_values.h"
#include "editing/inspect/labels.h"
#include "planet/climate/seasonal_climate.h"
#include "workbench/entries/key_entry.h"
#include "workbench/files/projects.h"

namespace nebula {

std::string_view group_of(const LibraryItem& item) {
    return library_groups.at(!item.file                       ? 3
                             : item.role == FileRole::palette ? 2
                             : item.has_terrain               ? 0
                                                              : 1);
}

bool presets_come_first(const Revision& revision, const std::vector<LibraryItem>& items) {
    return !revision.is_system() || std::ranges::none_of(items, [&](const LibraryItem& item) {
        return item.file && item.file->document.path() != revision.root();
    });
}

void use_library_item(Workbench& bench, const LibraryItem& item, FileRole role) {
    const auto body = bench.session().selection().body();
    if (!body) {
        bench.notify({"Select a body first, and then click what it should look like."});
    } else if (bench.now().system().bodies[*body].kind == BodyKind::black_hole) {
        bench.notify({"A black hole has no surface to put that on."});
    } else if (!item.file) {
        if (bench.change("Apply " + item.name, [&](Revision& revision) {
                apply_look(revision, *body, item.name, library_seed);
            }))
            bench.notify({bench.now().system().bodies[*body].name +
                          " has new shape, colors, air and all. Undo brings back the old."});
    } else if (const FilePath path = item.file->document.path();
               role == FileRole::planet && !bench.now().is_system()) {
        if (path != bench.now().root()) open_project(bench, path);
    } else {
        bench.change("Attach " + item.name,
                     [&](Revision& revision) { attach(revision, *body, path, role); });
    }
}

PlanetPointer mapped_planet(const Session& session) {
    const auto body = session.selection().body();
    const auto planet = body ? session.looks().current().of_body(session.now(), *body) : nullptr;
    return planet ? planet->planet() : nullptr;
}

std::size_t map_width_for(double pixels) {
    return static_cast<std::size_t>(std::max(pixels, 0.0)) / 256 * 256 + 512;
}

std::string map_advice(const Planet* planet, MapTheme theme) {
    const auto number = static_cast<int>(theme);
    if (planet == nullptr) return "Select a planet to see its map.";
    if (number > 2) return planet->settings().climate ? "" : "Switch this on in the Climate tab.";
    return number > 0 && !planet->settings().geography ? "Plates and basins need a geography." : "";
}

std::string map_readout(const Planet& planet, const Vec3& direction) {
    const Vec2 place = place_of_direction(direction);
    const Vec3f single = direction;
    const Shape& shape = planet.shape();
    const float ground = GroundSamples(shape, {&single, 1}).heights[0];
    std::string text =
        fmt::format("longitude {:.1f}, latitude {:.1f}, height {:.4g} m", place.x, place.y,
                    (ground - shape.sea_level().value_or(0)) * planet.settings().radius);
    if (shape.climate()) {
        const ClimateYear year = shape.climate()->year_at(place, shape.altitude(ground));
        text += fmt::format(", {:.0f} °C, {:.0f} mm", year.temperature(), year.rain());
        if (!shape.is_sea(ground))
            text += fmt::format(", {}", koppen_class(year, place.y > 0).name);
    }
    return text;
}

Tab first_tab(const Revision& revision) {
    if (revision.is_system()) return Tab::physics;
    return revision.file(revision.shape_file(revision.root())).planet().geography ? Tab::geography
                                                                                  : Tab::shape;
}

InspectorNotes inspector_notes(const Session& session, const InspectorPage& page, Tab tab) {
    InspectorNotes notes{page.advice};
    if (session.player().playback() && page.has_tabs && tab == Tab::physics &&
        session.now().is_system())
        notes.advice = "Below is how it starts, as the file has it.";
    if (page.has_tabs && (tab == Tab::physics || tab == Tab::climate))
        notes.light = light_summary(session, *session.selection().body());
    if (const auto& problems = session.looks().current().problems; !problems.empty())
        notes.problem = sentence(problems.front().message) + " The picture shows it as it was.";
    return notes;
}

void apply_fresh_look(Workbench& bench, const std::string& look) {
    bench.change("Apply " + look, [&](Revision& revision) {
        apply_look(revision, *bench.session().selection().body(), look, Workbench::fresh_seed());
    });
}

bool follows_a_line(FeatureKind kind) {
    using enum FeatureKind;
    return kind == range || kind == canyon || kind == continent;
}

const char* sculpt_hint(const SculptTool& tool) {
    if (const auto* kind = std::get_if<FeatureKind>(&tool))
        return follows_a_line(*kind) ? "Draw its line on the globe or the map."
                                     : "Click on the globe or the map, or drag to give it a size.";
    if (std::holds_alternative<BrushTool>(tool))
        return "Draw on the globe or the map. The right button turns the view.";
    if (std::holds_alternative<LandmarkTool>(tool)) return "Click where it is to stand.";
    return "Take a tool, or click a feature's dot. Its squares then size it, and its ring turns "
           "it.";
}

void take_sculpt_tool(Workbench& bench, const SculptTool& tool) {
    Session& session = bench.session();
    const std::size_t body = *session.selection().body();
    if (tool == SculptTool(FeatureKind::image)) {
        const FilePath file = bench.now().shape_file(*bench.now().planet_file(body));
        const FilePath image = bench.shell().choose_input("A height map", file);
        if (image.empty()) return session.sculptor().set_tool({});
        session.sculptor().options.image = bench.now().written_path(file, image.string());
    }
    session.sculptor().set_tool(tool);
    if (session.view().followed() != body || session.view().navigator().is_flying())
        session.view().follow(body);
}

Names landmark_choices() {
    Names choices{"A name alone"};
    for (const std::string& model : prop_model_names()) choices.push_back(label_of(model));
    return choices;
}

LandmarkTool landmark_tool(std::size_t choice) {
    return choice == 0 ? LandmarkTool{} : LandmarkTool{static_cast<PropModel>(choice - 1)};
}

void move_chosen_feature(Workbench& bench, int step) {
    const Address item = *bench.session().sculptor().chosen();
    const std::size_t from = std::stoul(item.path.back());
    const std::size_t to = step < 0 ? from - std::min<std::size_t>(from, 1) : from + 1;
    if (bench.now().find(item.parent() / to) && KeyList{item.parent()}.move(bench, from, to))
        bench.session().sculptor().choose(item.parent() / to);
}

const std::array<SculptOption, 2>& sculpt_options() {
    static const std::array<SculptOption, 2> options{
        {{"Size", "In pixels, so zoom in for finer work", &Sculptor::Options::size, 4, 200, 1,
          [](const SculptTool& tool) { return tool.index() != 0; }},
         {"Strength", "Of one stroke", &Sculptor::Options::strength, 2, 100, 0.01,
          [](const SculptTool& tool) {
              const auto* brush = std::get_if<BrushTool>(&tool);
              return brush != nullptr && *brush <= BrushTool::paint;
          }}}};
    return options;
}

}  // namespace nebula
