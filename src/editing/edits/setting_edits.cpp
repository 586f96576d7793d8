#include "editing/edits/setting_edits.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "document/settings_edits.h"
#include "document/settings_writer.h"
#include "editing/edits/body_edits.h"
#include "editing/edits/motion_edits.h"
#include "editing/edits/plan_edits.h"
#include "editing/edits/unit_change.h"
#include "editing/edits/written_units.h"

namespace nebula {
namespace {

using Keys = std::vector<std::string>;

std::size_t item_number(const Address& address, std::size_t depth = 1) {
    return std::stoul(address.path.at(depth));
}

/// An assignment of a name that no item of the list has.
std::string fresh_name(const Revision& revision, const Address& list, const std::string& stem) {
    const auto is_taken = [&](const std::string& name) {
        for (std::size_t i = 0; const auto item = revision.find(list / i); ++i) {
            if (item->get("name") == Value(name)) return true;
        }
        return false;
    };
    return "name = " + quote(unused_name(stem, is_taken));
}

Keys new_layer(const Revision& revision, const Address& list) {
    const std::vector<Layer>& layers = revision.file(list.file).planet().layers;
    std::int64_t seed = 1;
    while (std::ranges::count(layers, seed, &Layer::seed) > 0) ++seed;
    if (const PlanetSettings& planet = revision.file(list.file).planet(); planet.geography)
        return {fresh_name(revision, list, "hills"),
                "kind = \"fractal\"",
                fmt::format("seed = {}", seed),
                "strength = " +
                    exact_digits(round_to_digits(500 / WorldScale(planet.radius).height_radius, 1)),
                "frequency = 4",
                "ground_level = 0.97"};
    const bool first = layers.empty();
    return {fresh_name(revision, list, first ? "continents" : "hills"),
            "kind = \"fractal\"",
            fmt::format("seed = {}", seed),
            first ? "strength = 0.08" : "strength = 0.02",
            first ? "frequency = 1.2" : "frequency = 4",
            "ground_level = 0.97"};
}

Keys new_belt(const Revision& revision) {
    const Body& center = *std::ranges::max_element(revision.system().bodies, {}, &Body::mass);
    const double radius = free_distance(revision, center.name);
    const auto length = [&](const char* key, double share) {
        return fmt::format("{} = {}", key, exact_digits(round_to_digits(share * radius, 2)));
    };
    return {fresh_name(revision, Address{revision.root()} / "belt", "Belt"),
            "around = " + quote(center.name),
            "count = 2000",
            length("inner_radius", 1),
            length("outer_radius", 1.2),
            length("thickness", 0.03),
            length("rock_radius", 0.0015)};
}

Keys starting_keys(const Revision& revision, const Address& section) {
    const std::string& key = section.path.back();
    if (key == "layer") return new_layer(revision, section);
    if (key == "belt") return new_belt(revision);
    // A geography has a sea already, which stays where it is.
    if (key == "ocean" && revision.file(section.file).planet().geography) return {"height = 0"};
    if (key == "ocean") return {"coverage = " + exact_digits(Ocean::default_coverage)};
    if (key == "material") return {"texture = \"rock\""};
    if (key == "name")
        return {fresh_name(revision, section, "Somewhere"), "longitude = 0", "latitude = 0"};
    if (key == "mesh") return {"model = \"pine\""};
    if (key == "scatter")
        return {"model = \"oak\"", fresh_name(revision, section, "trees"),
                "habitat = \"anywhere\""};
    if (key == "group") return {"kind = \"forest\"", fresh_name(revision, section, "group")};
    if (key == "element")
        return {fresh_name(revision, section, "element"), "mesh = [{ model = \"pine\" }]"};
    if (key == "biome") {
        const auto count = static_cast<double>(revision.find(section.parent())->count(key));
        return {"start = " + exact_digits(round_to_digits(count / (count + 1), 3)),
                "tint_strength = 0.3"};
    }
    if (key == "swatch") {
        const auto& swatches = revision.file(section.file).planet().population->swatches;
        for (const std::string_view name : basic_swatch_names) {
            if (std::ranges::count(swatches, name, &SwatchSettings::name) == 0)
                return {"name = " + quote(name)};
        }
        return {fresh_name(revision, section, "swatch")};
    }
    return {};
}

/// For all that this layer or feature masks, whose masks get its new name. With none it is refused,
/// since without its mask a layer is often wild.
std::vector<Edit> mask_edits(const Revision& revision, const Address& item,
                             const std::optional<std::string>& literal) {
    const PlanetSettings& planet = revision.file(item.file).planet();
    const std::optional<Value> name = revision.find(item)->get("name");
    std::vector<Edit> edits;
    for (const auto& [path, named] : mask_keys(planet)) {
        if (name != Value(named)) continue;
        const Address user = Address{item.file, path}.parent();
        const Place place = *revision.find(user);
        const auto own_name =
            place.table->field("name") != nullptr ? place.get("name") : std::nullopt;
        if (!literal)
            throw InputError(fmt::format(
                "{} is the mask of {}; change that first, or only switch this {} off", quote(named),
                own_name ? quote(std::get<std::string>(*own_name))
                         : "a " + user.parent().path.back(),
                item.path.front()));
        edits.push_back({path, literal});
    }
    return edits;
}

/// What a key's new value leaves no room for.
std::vector<Edit> consequences(const Revision& revision, const Address& key,
                               const std::optional<std::string>& literal) {
    const std::string pattern = key.pattern();
    if (pattern == "layer.name" || pattern == "feature.name")
        return mask_edits(revision, key.parent(), literal);
    for (const PlanetPart* part : planet_parts) {
        if (key.path != KeyPath{"planet", part->key} || !literal) continue;
        std::vector<Edit> removals;
        removals.reserve(part->sections.size());
        for (const char* section : part->sections) removals.push_back({{section}});
        return removals;
    }
    if (pattern != "terrain.lowest" && pattern != "terrain.highest") return {};
    const bool low = key.path.back() == "lowest";
    const Address other = key.parent() / (low ? "highest" : "lowest");
    if (!literal) return {{other.path}};
    if (revision.file(key.file).document.has(other.path)) return {};
    return {{other.path,
             exact_digits(round_to_digits(*parse_number(*literal) + (low ? 0.1 : -0.1), 6))}};
}

}  // namespace

std::string unused_name(const std::string& stem,
                        const std::function<bool(const std::string&)>& is_taken) {
    std::string name = stem;
    for (int number = 2; is_taken(name); ++number) name = fmt::format("{} {}", stem, number);
    return name;
}

void revise_system(Revision& revision, const std::function<void(SystemSettings&)>& change) {
    const SystemSettings& before = revision.file(revision.root()).system();
    SystemSettings after = before;
    change(after);
    // What the mouse sets comes rounded to seven digits.
    revision.apply(revision.root(),
                   keeping_units(revision.file(revision.root()),
                                 edits_between(system_file_table(), &before, &after), 7));
}

void set_value(Revision& revision, const Address& key, const std::optional<Value>& value) {
    const auto place = revision.find(key.parent());
    if (!place) throw InputError("that setting is no longer there");
    const Field& field = *place->table->field(key.path.back());
    if (value && value == field.get(place->settings)) return;
    if (key.pattern() == "body.name" && value)
        return rename_body(revision, item_number(key), std::get<std::string>(*value));
    if (key.pattern() == "system.units")
        return change_units(revision, value == Value("si") ? Units::si : Units::game);
    if (key.pattern() == "maneuver.kind") {
        ManeuverSettings changed;
        if (value) field.set(&changed, *value);
        return set_maneuver_kind(revision, item_number(key), changed.kind);
    }
    const auto literal = value ? std::optional(to_literal(*value)) : std::nullopt;
    std::vector<Edit> edits = consequences(revision, key, literal);
    edits.push_back(literal ? edit_field(*place->table, field, key.parent().path, *literal)
                            : Edit{key.path});
    // One at a time, since a whole list may go.
    revision.edit(key.file, [&](Document& document) {
        for (const Edit& edit : edits) document.apply({edit});
    });
}

void add_section(Revision& revision, const Address& section) {
    if (section.pattern() == "body.orbit") return describe_by_orbit(revision, item_number(section));
    if (section.pattern() == "body.landed")
        return describe_as_landed(revision, item_number(section));
    const bool repeated =
        revision.find(section.parent())->table->section(section.path.back())->repeated;
    const Keys keys = starting_keys(revision, section);
    // These each color the whole surface, so a new one takes over.
    const Keys styles{"climate", "biome", "gas", "star"};
    const bool is_style =
        section.path.front() == "color" && std::ranges::count(styles, section.path.back()) > 0;
    revision.edit(section.file, [&](Document& document) {
        for (const std::string& style : styles) {
            if (is_style && style != section.path.back()) document.apply({{{"color", style}}});
        }
        document.add_table(section.path, repeated, keys);
    });
}

void remove_section(Revision& revision, const Address& table) {
    if (table.pattern() == "body.orbit" || table.pattern() == "body.landed")
        return describe_by_state(revision, item_number(table));
    std::vector<Edit> edits;
    if (table.pattern() == "layer" || table.pattern() == "feature")
        edits = mask_edits(revision, table, std::nullopt);
    edits.push_back({table.path});
    revision.apply(table.file, edits);
}

void move_item(Revision& revision, const Address& list, std::size_t from, std::size_t to) {
    revision.edit(list.file, [&](Document& document) {
        for (; from < to; ++from) document.swap_with_next(list.path, from);
        for (; from > to; --from) document.swap_with_next(list.path, from - 1);
    });
}

}  // namespace nebula
