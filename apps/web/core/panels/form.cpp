#include "web/core/panels/form.h"

#include "editing/inspect/implied_values.h"
#include "editing/inspect/labels.h"
#include "workbench/entries/key_entry.h"

namespace nebula::web {
namespace {

std::string id_of(const Address& address) {
    std::string id = address.file.string() + ':';
    for (const std::string& step : address.path) id += (id.back() == ':' ? "" : ".") + step;
    return id;
}

template <class Held>
std::optional<Held> held_as(const std::optional<Value>& value) {
    return value ? std::optional(std::get<Held>(*value)) : std::nullopt;
}

Json section_node(const Address& address, const std::string& title, const Section& section,
                  const Nodes& tools, const Nodes& children) {
    return {{"type", "section"},
            {"id", id_of(address)},
            {"label", title},
            {"help", section.table->help},
            {"tools", box("row", tools)},
            {"body", box("column tight", children)}};
}

}  // namespace

std::function<void(const std::optional<Value>&)> Form::setter(const Address& key) {
    return
        [this, key](const std::optional<Value>& value) { set_key(bench_.session(), key, value); };
}

Json Form::quantity(Sheet& sheet, const Address& key, const Field& field, const Place& owner,
                    const std::optional<Value>& value, bool implied) {
    const std::string id = id_of(key);
    const std::string label = label_of(field.key);
    const OpenFile& file = bench_.now().file(key.file);
    sheet.set_units(id, written_units(file.document, key.path));
    const NumberControl spec{.field = field,
                             .value = value,
                             .sink = bench_.sink([this, &sheet, key, id](const Value& typed) {
                                 set_key(bench_.session(), key, typed, sheet.units_of(id));
                             }),
                             .units = units_of_key(bench_.now(), key),
                             .implied = implied,
                             .slides = field.choices.empty() && !field.or_vector,
                             .on_clear = [set = setter(key)] { set(std::nullopt); },
                             .placeholder = placeholder_for(field),
                             .radius = file.is_system() ? 0 : file.planet().radius,
                             .epoch = bench_.now().system().epoch};
    if (field.type == FieldType::vector || (value && std::holds_alternative<Vec3>(*value)))
        return sheet.vector(id, label, spec, axis_labels_in(owner));
    Json number = sheet.number(id, label, spec);
    if (field.key != "seed") return number;
    return box("row tight",
               {number, sheet.tool(id + "/roll", "Another seed", "dice",
                                   [set = setter(key)] { set(Workbench::fresh_seed()); })});
}

Json Form::control(Sheet& sheet, const Address& key, const Field& field, const Place& owner) {
    const std::string id = id_of(key);
    const std::string label = label_of(field.key);
    const bool implied = !field.get(owner.settings);
    const auto value = implied ? implied_value(bench_.session(), key) : field.get(owner.settings);
    const auto set = setter(key);
    if (has_choices(bench_.now(), key, field)) {
        const KeyChoices choices = choices_for(bench_.now(), key, field, value, implied);
        return sheet.choice(id, label, choices.texts, choices.chosen,
                            [set, values = choices.values](std::size_t row) { set(values[row]); });
    }
    switch (field.type) {
        case FieldType::boolean:
            return with(sheet.check(id, label, value == Value(true), set), "bare", true);
        case FieldType::color:
            return sheet.color(id, label, held_as<Color>(value), implied, bench_.sink(set));
        case FieldType::gradient:
            return sheet.gradient(
                id, label, held_as<Gradient>(value).value_or(Gradient{{0, color_of(0x808080)}}),
                blend_of_key(owner, field), bench_.sink(set));
        case FieldType::curve:
            return sheet.curve(id, label, held_as<Curve>(value), bench_.sink(set));
        case FieldType::place:
        case FieldType::places:
            return sheet.entry(
                id, label, places_text(value), "none",
                [set, &field](const std::string& typed) { set(typed_places(field, typed)); });
        case FieldType::text:
        case FieldType::path: {
            Json line = sheet.entry(
                id, label, held_as<std::string>(value).value_or(""), "none",
                [set, &field](const std::string& typed) { set(typed_text(field, typed)); });
            line["implied"] = implied;
            if (field.type == FieldType::text) return line;
            const auto choose = [this, key, label, set] {
                const FilePath file = bench_.shell().choose_input(label, key.file);
                if (!file.empty()) set(bench_.now().written_path(key.file, file));
            };
            return box("row tight", {line, sheet.tool(id + "/choose", "Choose a file for " + label,
                                                      "open", choose)});
        }
        case FieldType::lines:
            return text("They are drawn with the brush.", "dim");
        default:
            return quantity(sheet, key, field, owner, value, implied);
    }
}

Json Form::field_row(Sheet& sheet, const Address& key, const Field& field, const Place& owner) {
    if (field.applies && !field.applies(owner.settings)) return nullptr;
    const std::string label = label_of(field.key);
    Json row = labeled(label, control(sheet, key, field, owner), help_for(field, key));
    row["id"] = id_of(key);
    row["reset"] = !can_reset(field, owner)
                       ? Json()
                       : sheet.tool(id_of(key) + "/reset", "Back to the default for " + label,
                                    "close", [set = setter(key)] { set(std::nullopt); });
    return row;
}

Json Form::inner_table(Sheet& sheet, const Address& address, const Section& section,
                       bool optional) {
    const bool there = bench_.now().find(address).has_value();
    const std::string title = label_of(section.key);
    Json node =
        section_node(address, title, section, {},
                     {there ? table(sheet, address)
                            : text(address.path.size() == 1 ? section.table->help : "", "dim")});
    if (optional)
        node["switch"] =
            with(sheet.check(id_of(address), title, there,
                             [this, address](bool on) { switch_table(bench_, address, on); }),
                 "bare", true);
    return node;
}

Json Form::list(Sheet& sheet, const Address& address, const Section& section,
                const std::string& ship) {
    const std::string id = id_of(address);
    const KeyList keys{address, ship};
    const std::vector<KeyList::Item> items = keys.items(bench_.session());
    const std::size_t chosen = chosen_[id] =
        std::min(chosen_[id], std::max<std::size_t>(items.size(), 1) - 1);
    Json rows = Json::array();
    std::vector<std::size_t> numbers;
    for (const KeyList::Item& item : items) {
        Json row{{"text", item.text}};
        if (item.enabled) row["on"] = *item.enabled;
        if (item.gradient) row["colors"] = sampled_colors(*item.gradient, Blend::smooth);
        rows.push_back(std::move(row));
        numbers.push_back(item.number);
    }
    const auto tool = [&](const std::string& label, const char* icon, bool enabled,
                          const std::function<void()>& run) {
        return with(sheet.tool(id + '/' + icon, label, icon, run), "disabled", !enabled);
    };
    const auto move_to = [=, this](std::size_t row) {
        return [=, this] {
            if (keys.move(bench_, numbers.at(chosen), numbers.at(row))) chosen_[id] = row;
        };
    };
    const Nodes tools{
        tool("Move the " + section.key + " up", "up", chosen > 0, move_to(chosen - 1)),
        tool("Move the " + section.key + " down", "down", chosen + 1 < items.size(),
             move_to(chosen + 1)),
        tool("Remove the " + section.key, "remove", !items.empty(),
             [=, this] { keys.remove(bench_, numbers.at(chosen)); }),
        tool("Add to " + keys.title(), "add", true, [=, this] {
            if (keys.add(bench_)) chosen_[id] = SIZE_MAX;
        })};
    if (items.empty()) return section_node(address, keys.title(), section, tools, {});
    const auto act = [=, this](const Json& event) {
        const std::size_t row = event.at("index");
        if (event.contains("on")) return void(keys.enable(bench_, numbers.at(row), event.at("on")));
        chosen_[id] = row;
    };
    return section_node(
        address, keys.title(), section, tools,
        {sheet.control(
             "list", id,
             {{"label", keys.title()}, {"look", "short"}, {"rows", rows}, {"chosen", chosen}}, act),
         table(sheet, address / numbers[chosen])});
}

Json Form::table(Sheet& sheet, const Address& address, Names keys, const std::string& ship) {
    const auto place = bench_.now().find(address);
    if (!place) return nullptr;
    const Table& described = *place->table;
    if (keys.empty()) keys = described.keys();
    std::erase(keys, "ship");
    Nodes rows;
    for (const std::string& key : keys) {
        if (const Field* field = described.field(key)) {
            rows.push_back(field_row(sheet, address / key, *field, *place));
        } else if (const Section& section = *described.section(key); section.repeated) {
            rows.push_back(list(sheet, address / key, section, ship));
        } else {
            rows.push_back(inner_table(sheet, address / key, section,
                                       section.items(described.defaults).empty()));
        }
    }
    return box("column tight", rows);
}

}  // namespace nebula::web
