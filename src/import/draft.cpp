#include "import/draft.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"
#include "document/settings_writer.h"

namespace nebula {

void Assumptions::add_body(const Note& note, const std::string& body) {
    auto entry = std::ranges::find_if(entries_, [&](const Entry& known) {
        return known.note.text == note.text && known.note.kind == note.kind;
    });
    if (entry == entries_.end()) entry = entries_.insert(entry, {note, {}});
    entry->bodies.push_back(printable(body));
}

void Assumptions::add(const std::string& sentence, const std::string& body) {
    add_body({sentence}, body);
}

void Assumptions::warn(const std::string& sentence, const std::string& body) {
    add_body({sentence, Note::Kind::warning}, body);
}

std::vector<Note> Assumptions::notes() const {
    std::vector<Note> all;
    for (const Entry& entry : entries_) {
        std::string& text = all.emplace_back(entry.note).text;
        if (!entry.bodies.empty()) text.replace(text.find("{}"), 2, list_of(entry.bodies, "and"));
    }
    return all;
}

std::string quantity_key(std::string_view key, double number, std::string_view unit) {
    return fmt::format("{} = \"{} {}\"", key, exact_digits(round_to_digits(number, 10)), unit);
}

std::string as_comments(const std::vector<Note>& notes) {
    constexpr std::size_t width = 92;
    std::string text;
    for (const Note& note : notes) {
        const std::string safe =
            printable((note.kind == Note::Kind::notice ? "" : "warning: ") + note.text);
        const char* lead = "# - ";
        for (std::string_view rest = safe; !rest.empty(); lead = "#   ") {
            const std::size_t end =
                std::min(rest.size() > width ? rest.rfind(' ', width) : rest.npos, rest.size());
            text.append(lead).append(rest.substr(0, end)) += '\n';
            rest = trim(rest.substr(end));
        }
    }
    return text;
}

std::string unused_name(const std::string& name, const std::vector<std::string>& taken) {
    std::string candidate = name;
    for (int number = 2; std::ranges::count(taken, candidate) > 0; ++number)
        candidate = fmt::format("{} {}", name, number);
    return candidate;
}

ImportedSystem write_draft(const DraftSystem& draft) {
    ImportedSystem imported{.name = draft.name};
    const std::vector<Note> notes = draft.assumptions.notes();
    std::string& text = imported.text;
    text =
        fmt::format("# Imported from {}.\n{}format = {}\n\n[system]\nname = {}\nunits = \"si\"\n",
                    draft.origin, as_comments(notes), current_format, quote(draft.name));
    if (draft.epoch) text += fmt::format("epoch = {}\n", quote(*draft.epoch));
    sort_notes(notes, imported.notices, imported.warnings);
    for (const DraftBody& body : draft.bodies) {
        text += fmt::format("\n[[body]]\nname = {}\n", quote(body.name));
        if (body.kind != BodyKind::planet)
            text += fmt::format("kind = {}\n", quote(name_of(body.kind)));
        for (const std::string& line : body.lines) text += line + '\n';
        if (body.state.value_or(State{}) == State{}) continue;
        text += fmt::format("position = {}\nvelocity = {}\n", to_literal(body.state->position),
                            to_literal(body.state->velocity));
    }
    return imported;
}

}  // namespace nebula
