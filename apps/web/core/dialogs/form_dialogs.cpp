// The dialogs that have settings to fill in.

#include "editing/edits/look_edits.h"
#include "editing/inspect/labels.h"
#include "web/core/command_set.h"
#include "web/core/dialogs/page_shell.h"
#include "workbench/entries/key_entry.h"
#include "workbench/panels/new_body_draft.h"

namespace nebula::web {
namespace {

/// A dropdown of words from a file, each shown by its label.
Json word_choice(Sheet& sheet, const std::string& label, const Names& words, const std::string& now,
                 const std::function<void(const std::string&)>& choose) {
    Names texts;
    for (const std::string& word : words) texts.push_back(label_of(word));
    return sheet.choice(label, label, texts,
                        static_cast<std::size_t>(std::ranges::find(words, now) - words.begin()),
                        [words, choose](std::size_t index) { choose(words[index]); });
}

Json setting_control(Sheet& sheet, const Field& field, const std::optional<Value>& value,
                     Units units, const ValueSink& sink) {
    const std::string label = label_of(field.key);
    switch (field.type) {
        case FieldType::boolean:
            return with(sheet.check(field.key, label, value == Value(true), sink.set), "bare",
                        true);
        case FieldType::choice:
            return word_choice(sheet, label, field.choices, std::get<std::string>(*value),
                               sink.set);
        case FieldType::color:
            return sheet.color(field.key, label, std::get<Color>(*value), false, sink);
        case FieldType::place:
            return sheet.entry(field.key, label, places_text(value), "longitude, latitude",
                               [sink](const std::string& typed) {
                                   try {
                                       sink.set(typed_place(typed));
                                   } catch (const InputError& error) {
                                       sink.refuse(error.what());
                                   }
                               });
        default:
            return sheet.number(field.key, label,
                                {field, value, sink, units, false, value.has_value()});
    }
}

/// What a form last refused. An entry that is refused is put back, so the answer that would accept
/// the form is held up once.
struct Refusal {
    std::string reason;
    bool is_news = false;

    ValueSink sink(const std::function<void(const Value&)>& set) {
        return {.set =
                    [this, set](const Value& value) {
                        *this = {};
                        set(value);
                    },
                .refuse = [this](const std::string& why) { *this = {sentence(why), true}; }};
    }
    bool lets_through(std::size_t answer) { return answer != 0 || !std::exchange(is_news, false); }
};

class NewBodyForm {
public:
    explicit NewBodyForm(Workbench& bench) : draft(bench), units_(bench.now().system().units) {}

    Nodes rows(Sheet& sheet) {
        const auto change = [this](const auto& work) {
            return [this, work](const auto& value) {
                refusal = {};
                work(value);
                verdict = draft.verdict();
            };
        };
        NewBody& body = draft.body;
        const Names& kinds = NewBodyDraft::field("kind").choices;
        Nodes all{
            labeled("Name",
                    sheet.entry("name", "Name", body.name, "",
                                change([&](const std::string& name) { body.name = name; }))),
            labeled("Kind", word_choice(sheet, "Kind", kinds, name_of(body.kind),
                                        change([&](const std::string& kind) {
                                            draft.choose_kind(static_cast<BodyKind>(
                                                std::ranges::find(kinds, kind) - kinds.begin()));
                                        })))};
        if (body.has_file()) {
            all.push_back(labeled("Preset", word_choice(sheet, "Preset", look_names(), body.look,
                                                        change([&](const std::string& look) {
                                                            draft.choose_look(look);
                                                        }))));
            const auto set = [&](const Value& value) {
                body.resolution = std::get<std::int64_t>(value);
            };
            all.push_back(labeled("Resolution",
                                  sheet.number("resolution", "Resolution",
                                               {.field = NewBodyDraft::resolution_field(),
                                                .value = body.resolution,
                                                .sink = refusal.sink(set),
                                                .on_clear = [&] { body.resolution.reset(); }}),
                                  NewBodyDraft::resolution_field().help));
            all.push_back(labeled(
                "Gradient", sheet.gradient("gradient", "Gradient", draft.gradient(), Blend::smooth,
                                           refusal.sink([&](const Value& value) {
                                               body.gradient = std::get<Gradient>(value);
                                           }))));
        }
        if (draft.weighs()) {
            all.push_back(quantity(sheet, "radius", body.radius, [&](const Value& value) {
                body.radius = std::get<double>(value);
            }));
            all.push_back(quantity(sheet, "mass", body.mass, [&](const Value& value) {
                body.mass = std::get<double>(value);
            }));
        }
        if (draft.weighs() && draft.surface_gravity())
            all.push_back(quantity(
                sheet, "surface_gravity", draft.surface_gravity(),
                [&](const Value& value) { draft.set_surface_gravity(std::get<double>(value)); }));
        all.push_back(labeled(
            "Motion",
            sheet.choice("motion", "Motion", draft.motion_choices(), draft.motion(),
                         change([&](std::size_t choice) { draft.choose_motion(choice); }))));
        if (body.around.empty()) {
            all.push_back(quantity(sheet, "position", body.state.position, [&](const Value& value) {
                body.state.position = std::get<Vec3>(value);
            }));
            all.push_back(quantity(sheet, "velocity", body.state.velocity, [&](const Value& value) {
                body.state.velocity = std::get<Vec3>(value);
            }));
        } else {
            all.push_back(quantity(sheet, "distance", body.distance, [&](const Value& value) {
                body.distance = std::get<double>(value);
            }));
        }
        all.push_back(box(
            "verdict", {text(refusal.reason.empty() ? verdict.text : refusal.reason, "warning")}));
        return all;
    }

    NewBodyDraft draft;
    NewBodyDraft::Verdict verdict = draft.verdict();
    Refusal refusal;

private:
    Json quantity(Sheet& sheet, const std::string& key, const std::optional<Value>& value,
                  const std::function<void(const Value&)>& set) {
        sheet.set_units(key, draft.body.units[key]);
        const auto take = [this, &sheet, key, set](const Value& typed) {
            set(typed);
            draft.body.units[key] = sheet.units_of(key);
            draft.keep_numbers();
            verdict = draft.verdict();
        };
        const NumberControl spec{.field = key == "distance" ? NewBodyDraft::distance_field()
                                                            : NewBodyDraft::field(key.c_str()),
                                 .value = value,
                                 .sink = refusal.sink(take),
                                 .units = units_,
                                 .placeholder = "no room"};
        const std::string label = label_of(key);
        return labeled(label, spec.field.type == FieldType::vector
                                  ? sheet.vector(key, label, spec)
                                  : sheet.number(key, label, spec));
    }

    Units units_;
};

}  // namespace

bool PageShell::ask_settings(const std::string& title, const Table& table, void* settings,
                             Units units, const std::string& accept) {
    Refusal refusal;
    const auto body = [&](Sheet& sheet) {
        Nodes rows;
        for (const Field& field : table.fields) {
            const ValueSink sink = refusal.sink(
                [&field, settings](const Value& value) { field.set(settings, value); });
            rows.push_back(labeled(label_of(field.key),
                                   setting_control(sheet, field, field.get(settings), units, sink),
                                   field.help));
        }
        return Nodes{text(table.help, "dim"), box("fields", rows),
                     box("verdict", {text(refusal.reason, "warning")})};
    };
    return show({title,
                 body,
                 {accept, "Cancel"},
                 table.fields.size() > 14 ? "wide" : "",
                 [&](std::size_t answer) { return refusal.lets_through(answer); }}) == 0;
}

void PageShell::ask_new_body() {
    NewBodyForm form(bench_);
    show({"New body",
          [&](Sheet& sheet) { return form.rows(sheet); },
          {"Create", "Cancel"},
          "",
          [&](std::size_t answer) {
              return answer != 0 || (form.refusal.lets_through(answer) && form.verdict.can_create &&
                                     form.draft.create());
          }});
}

void PageShell::show_keys(CommandSet& commands) {
    std::string status = "Click a key and press another to change it. Backspace removes it.";
    const auto body = [&](Sheet& sheet) {
        Nodes keys;
        for (const Command& command : commands.all()) {
            if (command.entries) continue;
            const auto rebind = [&](const Json& event) {
                status = commands.rebind(command.name, event.at("key"));
                if (status.empty()) status = "“" + command.title() + "” has its new key.";
            };
            keys.push_back(labeled(
                command.title(),
                sheet.control("key", command.name,
                              {{"label", command.title()}, {"keys", commands.key_of(command.name)}},
                              rebind)));
        }
        Nodes deeds;
        auto all = mouse_deeds();
        all.insert(all.end(),
                   {{"Two fingers", "Pinch to zoom, and drag to slide or turn the view"},
                    {"Arrow keys, + and -", "Turn and zoom, once the picture has the focus"},
                    {"Enter", "Click at the center of the picture"}});
        for (const auto& [deed, effect] : all)
            deeds.push_back(box("column tight", {text(deed), text(effect, "dim")}));
        return Nodes{box("keys", {box("column tight", keys), box("column", deeds)}),
                     box("row verdict", {text(status, "dim spacer"),
                                         sheet.button("restore", "Restore the usual keys",
                                                      [&] { commands.restore_keys(); })})};
    };
    show({"Keys and mouse", body, {"Close"}, "wide"});
}

}  // namespace nebula::web
