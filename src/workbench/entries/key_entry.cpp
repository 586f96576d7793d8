#include "workbench/entries/key_entry.h"

#include <numeric>
#include <sstream>

#include "core/fields/typed_places.h"
#include "core/math/places.h"
#include "core/text.h"
#include "editing/edits/plan_edits.h"
#include "editing/edits/setting_edits.h"
#include "editing/inspect/implied_values.h"
#include "editing/inspect/inspection.h"
#include "editing/inspect/labels.h"

namespace nebula {
namespace {

KeyChoices center_rows(const Revision& revision, const Address& key, const Names& now) {
    std::vector<Names> centers = center_choices(revision, key);
    auto chosen = std::ranges::find_if(
        centers, [&](const Names& names) { return std::ranges::is_permutation(names, now); });
    if (chosen == centers.end()) chosen = centers.insert(chosen, now);
    KeyChoices choices{.chosen = static_cast<std::size_t>(chosen - centers.begin())};
    for (const Names& names : centers) {
        choices.texts.push_back(center_title(names));
        choices.values.emplace_back(names);
    }
    return choices;
}

}  // namespace

std::string help_for(const Field& field, const Address& key) {
    const bool numeric = field.type == FieldType::number || field.type == FieldType::integer;
    std::string help = field.help;
    if (numeric && field.range.high - field.range.low < 1e20)
        help += "\nIt takes " + describe_allowed(field) + '.';
    if (field.dimension != Dimension::none)
        help += (field.dimension == Dimension::angle ? "\nUnits: " : "\nUnits, in an SI system: ") +
                unit_names(field.dimension) + '.';
    if (field.in_radii) help += "\nIt may have a unit instead, as 8 km.";
    if (!field.alternatives.empty())
        help += "\nSetting it replaces the other ways to say the same.";
    return help + "\n\n" + key.pattern() + " in " + key.file.filename().string();
}

const char* placeholder_for(const Field& field) {
    return field.key == "delta_v_budget" ? "no limit"
           : field.key == "acceleration" ? "at once"
                                         : "auto";
}

Units units_of_key(const Revision& revision, const Address& key) {
    return revision.file(key.file).is_system() ? revision.system().units : Units::si;
}

bool can_reset(const Field& field, const Place& owner) {
    // Of a body's mass and an orbit's size, one way or another has to stay.
    const bool needed = field.required || field.alternatives == "mass" ||
                        field.alternatives == "size" || field.alternatives == "place";
    return !needed && field.get(owner.settings) != field.get(owner.table->defaults);
}

void set_key(Session& session, const Address& key, const std::optional<Value>& value,
             const std::optional<UnitNames>& typed_units) {
    session.change(label_of(key.path.back()), [&](Revision& revision) {
        set_value(revision, key, value);
        if (typed_units) write_in_units(revision, key, *typed_units);
    });
}

bool has_choices(const Revision& revision, const Address& key, const Field& field) {
    using enum FieldType;
    return field.type == choice || field.type == names ||
           ((field.type == text || field.type == path) && name_choices(revision, key));
}

KeyChoices choices_for(const Revision& revision, const Address& key, const Field& field,
                       const std::optional<Value>& value, bool implied) {
    if (field.type == FieldType::names) return center_rows(revision, key, std::get<Names>(*value));
    const bool named = field.type != FieldType::choice;
    const std::string now = value ? std::get<std::string>(*value) : "";
    KeyChoices choices;
    const auto add = [&](const std::string& text, const std::optional<Value>& meaning) {
        choices.texts.push_back(text);
        choices.values.push_back(meaning);
    };
    if (!field.required && !field.get(revision.find(key.parent())->table->defaults))
        add(implied && value ? "auto: " + now : named ? "none" : "auto", std::nullopt);
    for (const std::string& name : named ? *name_choices(revision, key) : field.choices)
        add(named ? name : label_of(name), name);
    if (implied) return choices;
    choices.chosen =
        static_cast<std::size_t>(std::ranges::find(choices.values, value) - choices.values.begin());
    if (choices.chosen == choices.values.size()) add(now, now);
    return choices;
}

std::optional<Value> typed_text(const Field& field, const std::string& typed) {
    if (trim(typed).empty() && !field.required) return std::nullopt;
    return std::string(trim(typed));
}

std::string places_text(const std::optional<Value>& value) {
    if (!value) return "";
    const auto* one = std::get_if<Vec2>(&*value);
    std::string text;
    for (const Vec2& place : one != nullptr ? PlaceList{*one} : std::get<Curve>(*value))
        text += (text.empty() ? "" : "; ") + exact_digits(place.x) + ", " + exact_digits(place.y);
    return text;
}

Value typed_places(const Field& field, const std::string& typed) {
    PlaceList places;
    std::istringstream pairs(typed);
    for (std::string pair; std::getline(pairs, pair, ';');) {
        if (trim(pair).empty()) continue;
        const std::size_t comma = pair.find(',');
        const auto number = [](const std::string& text) {
            return parse_number(trim(text)).value_or(NAN);
        };
        places.emplace_back(number(pair.substr(0, comma)),
                            comma == std::string::npos ? NAN : number(pair.substr(comma + 1)));
    }
    if (field.type == FieldType::place && places.size() == 1 && accepts(field, places[0]))
        return places[0];
    if (field.type == FieldType::places && !places.empty() && accepts(field, places)) return places;
    throw InputError(
        "write a longitude, a comma and a latitude from -90 to 90; a path has several, with "
        "semicolons between them");
}

Value typed_place(const std::string& typed) {
    const Vec2 place = place_of_direction(parse_direction(typed));
    return Vec2(round_to_digits(place.x, 12), round_to_digits(place.y, 12));
}

Blend blend_of_key(const Place& owner, const Field& gradient) {
    const std::string blend = gradient.key == "gradient" ? "blend" : gradient.key + "_blend";
    return owner.table->field(blend) != nullptr && owner.get(blend) == Value("stepped")
               ? Blend::stepped
               : Blend::smooth;
}

std::optional<std::array<const char*, 3>> axis_labels_in(const Place& owner) {
    if (owner.table != &maneuver_table()) return std::nullopt;
    return axis_names(static_cast<const ManeuverSettings*>(owner.settings)->frame);
}

std::string KeyList::title() const {
    return label_of(address.path.back()) + (address.path.back().ends_with('h') ? "es" : "s");
}

std::vector<KeyList::Item> KeyList::items(const Session& session) const {
    const Revision& now = session.now();
    const auto owner = now.find(address.parent());
    std::vector<std::size_t> numbers(owner ? owner->count(address.path.back()) : 0);
    std::iota(numbers.begin(), numbers.end(), 0);
    if (!ship.empty()) numbers = plan_of(now, ship);
    std::vector<Item> all;
    for (const std::size_t number : numbers) {
        const Place place = *now.find(address / number);
        const auto value_of = [&](const char* key) -> std::optional<Value> {
            if (place.table->field(key) == nullptr) return std::nullopt;
            const auto value = place.get(key);
            return value ? value : implied_value(session, address / number / key);
        };
        Item& item = all.emplace_back(Item{number, item_title(place, number)});
        if (const auto mask = value_of("mask")) item.text += "  in " + std::get<std::string>(*mask);
        if (!ship.empty())
            item.text = describe(now.settings().maneuvers[number], now.system().units);
        if (const auto enabled = value_of("enabled")) item.enabled = std::get<bool>(*enabled);
        if (const auto gradient = value_of("gradient"))
            item.gradient = std::get<Gradient>(*gradient);
    }
    return all;
}

bool KeyList::add(Workbench& bench) const {
    return bench.change("Add " + address.path.back(), [&](Revision& revision) {
        ship.empty() ? add_section(revision, address) : add_blank_maneuver(revision, ship);
    });
}

bool KeyList::remove(Workbench& bench, std::size_t number) const {
    return bench.change("Remove " + address.path.back(),
                        [&](Revision& revision) { remove_section(revision, address / number); });
}

bool KeyList::move(Workbench& bench, std::size_t from, std::size_t to) const {
    return bench.change("Move " + address.path.back(),
                        [&](Revision& revision) { move_item(revision, address, from, to); });
}

bool KeyList::enable(Workbench& bench, std::size_t number, bool on) const {
    return bench.change("Switch " + address.path.back(), [&](Revision& revision) {
        set_value(revision, address / number / "enabled", on);
    });
}

void switch_table(Workbench& bench, const Address& table, bool on) {
    bench.change((on ? "Add " : "Remove ") + table.path.back(), [&](Revision& revision) {
        on ? add_section(revision, table) : remove_section(revision, table);
    });
}

}  // namespace nebula
