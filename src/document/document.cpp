#include "document/document.h"

#include <algorithm>
#include <map>

#include "document/text_patch.h"
#include "document/toml_tree.h"

namespace nebula {

Document::Document(const std::filesystem::path& path, const std::string& text)
    : Document(path, text, SourceMap(path.string(), text)) {}

Document::Document(std::filesystem::path path, std::string text, SourceMap sources)
    : path_(std::move(path)),
      sources_(std::move(sources)),
      tree_(std::make_shared<TomlTree>(std::move(text), sources_)) {}

const std::string& Document::text() const {
    return tree_->text();
}

bool Document::has(const KeyPath& path) const {
    return tree_->walk(path).size() > path.size();
}

Location Document::locate(const KeyPath& path) const {
    return locate(tree_->begin(tree_->walk(path).back()->source()));
}

void Document::apply(const std::vector<Edit>& edits, const std::string& origin) {
    // Edits to different list items never touch the same text, so a round takes one edit from
    // each, and the cost is a few parses however long the list is. Items are removed last.
    std::vector<std::vector<const Edit*>> rounds;
    std::vector<const Edit*> removals;
    std::map<KeyPath, std::size_t> taken;
    for (const Edit& edit : edits) {
        const bool in_list = edit.path.size() > 1 && tree_->root()[edit.path[0]].is_array();
        if (in_list && edit.path.size() == 2) {
            removals.push_back(&edit);
            continue;
        }
        const std::size_t round =
            taken[in_list ? KeyPath{edit.path[0], edit.path[1]} : KeyPath{}]++;
        if (round == rounds.size()) rounds.emplace_back();
        rounds[round].push_back(&edit);
    }
    rounds.push_back(removals);

    Document edited = *this;
    for (const auto& round : rounds) {
        std::vector<Splice> splices;
        for (const Edit* edit : round) plan_edit(edited.tree(), *edit, splices);
        for (Splice& part : splices) part.origin = origin;
        if (!splices.empty()) edited.splice(std::move(splices));
    }
    *this = std::move(edited);
}

void Document::add_table(const KeyPath& path, bool repeated, const std::vector<std::string>& keys) {
    splice(plan_new_table(tree(), path, repeated, keys));
}

void Document::add_line(const KeyPath& list, const std::string& literal) {
    splice(plan_new_line(tree(), list, literal));
}

void Document::swap_with_next(const KeyPath& list, std::size_t index) {
    splice(plan_swap(tree(), list, index));
}

std::optional<Splice> Document::line_added_by(const Edit& edit) const {
    if (edit.path.size() != 2 || !edit.literal || !edit.replaces.empty() || !has({edit.path[0]}))
        return std::nullopt;
    std::vector<Splice> splices;
    plan_edit(tree(), edit, splices);
    const bool is_line = splices.size() == 1 && splices[0].begin == splices[0].end &&
                         splices[0].text.find_first_of("\r\n") == 0 &&
                         !splices[0].text.ends_with('\n');
    return is_line ? std::optional(splices[0]) : std::nullopt;
}

void Document::splice(std::vector<Splice> splices) {
    // At the end of an unended last line, a key for that line's table goes before a whole new
    // table.
    std::ranges::stable_sort(splices, {}, [](const Splice& part) {
        return std::pair(part.begin, part.text.ends_with('\n'));
    });
    std::string patched;
    std::size_t copied = 0;
    for (Splice& part : splices) {
        part.begin = std::max(part.begin, copied);  // Two removals may claim one blank line.
        part.end = std::max(part.end, part.begin);
        patched.append(text(), copied, part.begin - copied).append(part.text);
        copied = part.end;
    }
    patched.append(text(), copied);
    sources_.record(splices);
    tree_ = std::make_shared<TomlTree>(std::move(patched), sources_);
}

}  // namespace nebula
