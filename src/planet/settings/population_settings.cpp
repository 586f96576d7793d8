#include "planet/settings/population_settings.h"

#include <set>

#include <fmt/core.h>

#include "core/fields/field_builder.h"
#include "core/text.h"

namespace nebula {
namespace {

Names kind_names() {
    return {"custom", "forest", "city", "mountains", "ocean_stations", "satellites"};
}

const Table& mesh_table() {
    using M = MeshSettings;
    const auto is_file = [](const M& mesh) { return mesh.file.has_value(); };
    static const Table table = make_table<M>(
        "One of an element's models. Each prop that is placed picks one of them.",
        {
            field("model", &M::model, "A built-in model. Each comes in three shapes.",
                  prop_model_names())
                .one_of("source"),
            field("file", &M::file, "Your own model, as an OBJ, glTF, GLB or FBX file.")
                .path()
                .one_of("source"),
            field("swatch", &M::swatch,
                  "The swatch for parts that name none. Without it they keep the file's colors, or "
                  "take `wall` if it has none.")
                .when("it is a file", is_file),
            field("own_colors", &M::own_colors,
                  "Keeps the file's colors even where a material is named for a swatch.")
                .rare()
                .when("it is a file", is_file),
        });
    return table;
}

const Table& element_table() {
    using E = ElementSettings;
    static const Table table = make_table<E>(
        "One kind of prop, such as a tree. A group's elements are placed in order, so put the "
        "large ones first.",
        {
            field("name", &E::name, "The element's name, which must be unique in its group.")
                .required(),
            field("count", &E::count, "How many props of this element to place.")
                .range(0, max_props)
                .slider(0, 5000),
            field("size", &E::size,
                  "The prop's height or width, whichever is greater, as a fraction of the planet's "
                  "radius.")
                .in_radii()
                .range(1e-6, 2)
                .slider(0.001, 0.3),
            field("footprint", &E::footprint,
                  "The radius of the circle that each prop keeps to itself, before scaling. By "
                  "default it is half the size.")
                .in_radii()
                .range(0, 1)
                .slider(0, 0.2),
            field("min_scale", &E::min_scale,
                  "The smallest random scale that a prop gets. It multiplies the size and the "
                  "footprint.")
                .positive(100)
                .slider(0.1, 3),
            field("max_scale", &E::max_scale,
                  "The largest random scale that a prop gets. It multiplies the size and the "
                  "footprint.")
                .positive(100)
                .slider(0.1, 3),
            field("min_turn", &E::min_turn,
                  "The smallest random turn of a prop, counterclockwise from above. At 0 the "
                  "model's front faces south.")
                .range(-720, 720)
                .slider(0, 360)
                .unit(Dimension::angle),
            field("max_turn", &E::max_turn,
                  "The largest random turn of a prop, counterclockwise from above. At 0 the "
                  "model's front faces south.")
                .range(-720, 720)
                .slider(0, 360)
                .unit(Dimension::angle),
            field("turn_step", &E::turn_step,
                  "Limits turns to steps of this angle from min_turn, so 90 lines houses up. 0 "
                  "allows any turn.")
                .range(0, 360)
                .unit(Dimension::angle),
            field("min_tilt", &E::min_tilt,
                  "The least that a prop leans from upright, in a random direction.")
                .range(0, 180)
                .unit(Dimension::angle),
            field("max_tilt", &E::max_tilt,
                  "The most that a prop leans from upright, in a random direction.")
                .range(0, 180)
                .unit(Dimension::angle),
            field("swatches", &E::swatches,
                  "Which of the planet's two sets of swatches (named looks, such as roof) colors "
                  "this element.",
                  {"first", "second"}),
        },
        {section("mesh", &E::meshes, mesh_table(), 64)});
    return table;
}

const Table& group_table() {
    using G = GroupSettings;
    const auto flies = [](const G& group) {
        return group.on ? group.on == Footing::air : group.kind == GroupKind::satellites;
    };
    static const Table table = make_table<G>(
        "Elements that share rules for where they go. Groups are placed in order. Keys that you "
        "leave out come from the kind.",
        {
            field("kind", &G::kind,
                  "A built-in group to start from. It supplies the rules, and the elements unless "
                  "you list your own.",
                  kind_names()),
            field("name", &G::name,
                  "The group's name, which must be unique. By default it is the name of its kind."),
            field("seed", &G::seed, "Another seed puts this group's props in other places.")
                .range(0),
            field("element_file", &G::element_file,
                  "A file of [[element]] tables to use. They are placed before the group's own "
                  "elements.")
                .path(),
            field("count", &G::count,
                  "How many props the group has in all. Its elements share them in proportion to "
                  "their own counts.")
                .range(0, max_props)
                .slider(0, 10000),
            field("scale", &G::scale,
                  "Makes the group's props larger or smaller. It multiplies their sizes and "
                  "footprints, and the margin.")
                .range(1e-4, 100)
                .slider(0.02, 3),
            field("on", &G::on, "Whether the props stand on land, float at sea level, or fly.",
                  {"land", "sea", "air"}),
            field("min_height", &G::min_height,
                  "The lowest ground for props, from the shore (0) to the summit (1). At sea, the "
                  "least depth (1 is deepest).")
                .range(0, 1),
            field("max_height", &G::max_height,
                  "The highest ground for props, from the shore (0) to the summit (1). At sea, the "
                  "most depth (1 is deepest).")
                .range(0, 1),
            field("margin", &G::margin,
                  "The least gap between a prop's footprint and the shore, as a fraction of the "
                  "radius.")
                .in_radii()
                .range(0, 1)
                .slider(0, 0.1),
            field("max_slope", &G::max_slope, "The steepest land that a prop may stand on.")
                .range(0, 90)
                .unit(Dimension::angle),
            field("min_altitude", &G::min_altitude,
                  "The lowest that the props fly, in planet radii above the highest ground.")
                .in_radii()
                .range(0, 100)
                .slider(0, 1)
                .when("it is in the air", flies),
            field("max_altitude", &G::max_altitude,
                  "The highest that the props fly, in planet radii above the highest ground.")
                .in_radii()
                .range(0, 100)
                .slider(0, 1)
                .when("it is in the air", flies),
            field("period", &G::period,
                  "How many of the planet's days the lowest orbit takes. At 0 the props hover.")
                .range(0, 1e9)
                .slider(0, 2)
                .when("it is in the air", flies),
            field("zone", &G::zone,
                  "Keeps the group to one of the planet's three patchy zones: 1, 2 or 3. 0 allows "
                  "it anywhere.")
                .range(0, 3),
            field("biome", &G::biome,
                  "Keeps the group to one biome of the planet's climate, such as desert.",
                  {biome_names.begin(), biome_names.end()}),
            field("mask", &G::mask,
                  "The name of a feature or a layer. The props stand only within that feature, or "
                  "where that layer is above 0."),
            field("avoid", &G::avoid, "The name of a feature or a layer to keep away from."),
            field("clumping", &G::clumping,
                  "Gathers the props into patches, and leaves about this share of the area empty.")
                .range(0, 0.99),
            field("near_water", &G::near_water,
                  "Draws the props to the banks of a geography's rivers and lakes, from not at all "
                  "(0) to only there (1).")
                .range(0, 1),
        },
        {section("element", &G::elements, element_table(), 64)});
    return table;
}

const Table& swatch_table() {
    using S = SwatchSettings;
    static const Table table = make_table<S>(
        "The look of one part of every model, such as the roof. Each prop picks its own look from "
        "these ranges.",
        {
            field("name", &S::name,
                  "The part that this swatch colors: roof, wall, bark, leaves, metal, window, "
                  "rock, snow, or a name of your own.")
                .required(),
            field("set", &S::set,
                  "Which of the two sets this swatch belongs to. Elements use the first unless "
                  "they ask for the second.",
                  {"first", "second"}),
            field("gradient", &S::gradient,
                  "The range of colors from which each prop picks its own."),
            field("min_smoothness", &S::min_smoothness,
                  "The least gloss that a prop can get, from matte (0) to glossy (1).")
                .range(0, 1),
            field("max_smoothness", &S::max_smoothness,
                  "The most gloss that a prop can get, from matte (0) to glossy (1).")
                .range(0, 1),
            field("min_emission", &S::min_emission,
                  "The weakest that this part of a prop glows in its own color. 0 is no glow.")
                .range(0, 1),
            field("max_emission", &S::max_emission,
                  "The strongest that this part of a prop glows in its own color. 0 is no glow.")
                .range(0, 1),
            field("min_metalness", &S::min_metalness,
                  "The least metallic that this part of a prop looks. 1 is bare metal.")
                .range(0, 1),
            field("max_metalness", &S::max_metalness,
                  "The most metallic that this part of a prop looks. 1 is bare metal.")
                .range(0, 1),
            field("night_only", &S::night_only,
                  "Makes this part glow only after dusk and look dark by day, as windows do."),
            field("normal_map", &S::normal_map,
                  "A tiling normal map that adds bumps, with green pointing up. It uses the "
                  "model's second UV set.")
                .path(),
            field("detail_map", &S::detail_map,
                  "A tiling image that adds a pattern by multiplying the color. It uses the "
                  "model's third UV set.")
                .path(),
        });
    return table;
}

void check_order(std::optional<double> low, std::optional<double> high, const std::string& what,
                 const KeyPath& path, std::vector<Conflict>& conflicts) {
    if (!low || !high || !(*low > *high)) return;
    conflicts.push_back(
        {extended(path, "min_" + what),
         fmt::format("min_{0} is {1}, above max_{0} at {2}; give both, the lesser first", what,
                     *low, *high)});
}

void check_unique(std::set<std::string>& taken, const std::string& name, const char* what,
                  const KeyPath& path, std::vector<Conflict>& conflicts) {
    if (taken.insert(name).second) return;
    conflicts.push_back(
        {path, fmt::format("there is already {} named {}; give this one a name of its own", what,
                           quote(name))});
}

}  // namespace

Names prop_model_names() {
    return {"pine",  "broadleaf", "mushroom", "cactus",   "rock",      "peak",
            "house", "tower",     "boat",     "platform", "satellite", "rocket"};
}

std::string name_of(PropModel model) {
    return prop_model_names().at(static_cast<std::size_t>(model));
}

std::string name_of(GroupKind kind) {
    return kind_names().at(static_cast<std::size_t>(kind));
}

const Table& population_table() {
    using P = PopulationSettings;
    static const Table table = spelled_out(make_table<P>(
        "Trees, towns, boats and other props, placed by rule.",
        {
            field("seed", &P::seed,
                  "Picks the zones and the places of the props, together with the planet's seed.")
                .range(0),
            field("zone_frequency", &P::zone_frequency,
                  "A higher value breaks the three zones, which keep groups apart, into smaller "
                  "patches.")
                .range(0.01, 1000)
                .slider(0.3, 8),
            field("zone_bias", &P::zone_bias,
                  "Makes each of the three zones larger or smaller, by adding to its noise. 0.3 "
                  "gives one about half the planet.")
                .range(-100, 100)
                .rare(),
            field("color_width", &P::color_width,
                  "How many different colors props can get from each swatch. 1 gives them all the "
                  "same.")
                .range(1, 1024)
                .slider(1, 64)
                .rare(),
            field("value_width", &P::value_width,
                  "How many levels of smoothness, emission and metalness each swatch has. 1 gives "
                  "all props the same.")
                .range(1, 1024)
                .slider(1, 64)
                .rare(),
        },
        {section("group", &P::groups, group_table(), 64),
         section("swatch", &P::swatches, swatch_table(), 64)}));
    return table;
}

const Table& element_file_table() {
    static const Table file = spelled_out(make_table<ElementSet>(
        "A file of elements, which any group can use as its `element_file`.",
        {field("format", &ElementSet::format, "The version of the file format.")
             .range(1, current_format)},
        {section("element", &ElementSet::elements, element_table(), 64)}));
    return file;
}

std::vector<std::string> swatch_names(const PopulationSettings& population) {
    Names names(basic_swatch_names.begin(), basic_swatch_names.end());
    for (const SwatchSettings& swatch : population.swatches) {
        const std::string name = ascii_lowercase(trim(swatch.name));
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    return names;
}

void check_elements(const std::vector<ElementSettings>& elements, const KeyPath& path,
                    std::vector<Conflict>& conflicts) {
    std::set<std::string> taken;
    for (std::size_t i = 0; i < elements.size(); ++i) {
        const ElementSettings& element = elements[i];
        const KeyPath own = extended(path, std::to_string(i));
        check_unique(taken, element.name, "an element", extended(own, "name"), conflicts);
        check_order(element.min_scale, element.max_scale, "scale", own, conflicts);
        check_order(element.min_turn, element.max_turn, "turn", own, conflicts);
        check_order(element.min_tilt, element.max_tilt, "tilt", own, conflicts);
        if (element.meshes.empty() ||
            std::ranges::any_of(element.meshes, [](const MeshSettings& mesh) {
                return !mesh.model && !mesh.file;
            })) {
            conflicts.push_back(
                {own,
                 R"(this element needs a model for each mesh, as in mesh = [{ model = "pine" }, { file = "oak.glb" }])"});
        }
    }
}

void check_population(const PopulationSettings& population, std::vector<Conflict>& conflicts) {
    std::set<std::string> taken;
    std::int64_t total = 0;
    for (std::size_t i = 0; i < population.groups.size(); ++i) {
        const GroupSettings& group = population.groups[i];
        const KeyPath path{"population", "group", std::to_string(i)};
        check_unique(taken, group.name.value_or(name_of(group.kind)), "a group", path, conflicts);
        check_order(group.min_height, group.max_height, "height", path, conflicts);
        check_order(group.min_altitude, group.max_altitude, "altitude", path, conflicts);
        check_elements(group.elements, extended(path, "element"), conflicts);
        if (group.kind == GroupKind::custom && group.elements.empty() && !group.element_file)
            conflicts.push_back(
                {path,
                 "this group has nothing to place; give it a kind, an element_file or elements"});
        std::int64_t own = 0;
        for (const auto* elements : {&group.loaded_elements, &group.elements}) {
            for (const ElementSettings& element : *elements) own += element.count;
        }
        total += group.count.value_or(own);
    }
    if (total > max_props)
        conflicts.push_back(
            {{"population"},
             fmt::format("these groups ask for {} props; keep to {} in all", total, max_props)});
    std::array<std::set<std::string>, 2> sets;
    for (std::size_t i = 0; i < population.swatches.size(); ++i) {
        const SwatchSettings& swatch = population.swatches[i];
        const KeyPath path{"population", "swatch", std::to_string(i)};
        check_unique(sets.at(static_cast<std::size_t>(swatch.set)),
                     ascii_lowercase(trim(swatch.name)), "a swatch", path, conflicts);
        check_order(swatch.min_smoothness, swatch.max_smoothness, "smoothness", path, conflicts);
        check_order(swatch.min_emission, swatch.max_emission, "emission", path, conflicts);
        check_order(swatch.min_metalness, swatch.max_metalness, "metalness", path, conflicts);
    }
}

}  // namespace nebula
