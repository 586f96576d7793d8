#include "document/text_patch.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.h"
#include "document/toml_tree.h"

namespace nebula {
namespace {

enum class Style { value, header, dotted, braces, header_list };

class Patcher {
public:
    Patcher(const TomlTree& tree, Edit edit, std::vector<Splice>& splices)
        : tree_(tree),
          text_(tree.text()),
          edit_(std::move(edit)),
          nodes_(tree.walk(edit_.path)),
          splices_(splices) {
        const std::size_t first_line_end = text_.find('\n');
        const bool crlf =
            first_line_end != text_.npos && text_.substr(0, first_line_end).ends_with('\r');
        newline_ = crlf ? "\r\n" : "\n";
        if (edit_.literal) edit_.literal = in_own_newlines(*edit_.literal);
    }

    void plan() {
        const bool exists = nodes_.size() > edit_.path.size();
        if (!edit_.literal) {
            if (exists) remove_last_node();
        } else if (exists && is_written_as_value(*nodes_.back())) {
            replace(nodes_.back()->source(), *edit_.literal);
        } else if (exists || !nodes_.back()->is_table()) {
            const auto end = edit_.path.begin() + static_cast<std::ptrdiff_t>(nodes_.size() - 1);
            throw InputError(fmt::format("{} has the wrong form in the file; mend it there first",
                                         fmt::join(edit_.path.begin(), end, ".")));
        } else if (!take_place_of_alternative()) {
            insert();
        }
    }

    void plan_table(bool repeated, const std::vector<std::string>& keys) {
        const bool exists = nodes_.size() > edit_.path.size();
        const std::string braces = in_own_newlines(fmt::format("{{ {} }}", fmt::join(keys, ", ")));
        if (exists && style_of(*nodes_.back()) == Style::value) {
            const toml::array& list = *nodes_.back()->as_array();
            list.empty() ? add(tree_.begin(list.source()) + 1, braces)
                         : add(tree_.end(list.back().source()), ", " + braces);
        } else if (std::ranges::any_of(nodes_, [&](const toml::node* node) {
                       return is_written_as_value(*node);
                   })) {
            edit_.literal = repeated ? '[' + braces + ']' : braces;
            insert();
        } else {
            KeyPath names = edit_.path;
            std::erase_if(names,
                          [](const std::string& key) { return parse_number(key).has_value(); });
            std::string lines = fmt::format("{0}{1}{2}", repeated ? "[[" : "[",
                                            fmt::join(names, "."), repeated ? "]]" : "]");
            for (const std::string& key : keys) lines.append("\n").append(key);
            add(line_end(block_end(*nodes_[container_depth(nodes_.size())])),
                in_own_newlines("\n\n" + lines));
        }
    }

    void plan_line(const std::string& literal) {
        const toml::array* list =
            nodes_.size() > edit_.path.size() ? nodes_.back()->as_array() : nullptr;
        if (list == nullptr || list->empty()) {
            edit_.literal = in_own_newlines("[\n    " + literal + ",\n]");
            return plan();
        }
        // After the last one's comma and comment, where it has a line to itself.
        const std::size_t end = tree_.end(list->back().source());
        if (text_[skip_blanks(end)] == ',' && line_end(end) < tree_.end(list->source()))
            return add(line_end(end), in_own_newlines("\n    " + literal + ','));
        add(end, in_own_newlines(",\n    " + literal));
    }

    void plan_swap(std::size_t index) {
        const toml::array& list = *nodes_.back()->as_array();
        const Splice first = block_of(list[index]);
        const Splice second = block_of(list[index + 1]);
        splices_.push_back({first.begin, first.end, second.text});
        splices_.push_back({second.begin, second.end, first.text});
    }

private:
    std::string in_own_newlines(std::string_view lines) const {
        std::string text;
        for (const char c : lines) c == '\n' ? text.append(newline_) : text.append(1, c);
        return text;
    }

    /// A place on the last line of a node and of all that is in it.
    std::size_t block_end(const toml::node& node) const {
        if (is_written_as_value(node)) return tree_.end(node.source());
        std::size_t last = tree_.begin(node.source());
        if (const toml::array* list = node.as_array()) return block_end(list->back());
        for (const auto& [key, child] : *node.as_table()) last = std::max(last, block_end(child));
        return last;
    }

    /// A list's item, with the comments that stand right above its header.
    Splice block_of(const toml::node& item) const {
        Splice block{tree_.begin(item.source()), block_end(item)};
        if (!is_written_as_value(item)) {
            block = {line_start(block.begin), line_end(block.end)};
            while (block.begin > line_start(0) &&
                   text_[skip_blanks(line_start(block.begin - 1))] == '#')
                block.begin = line_start(block.begin - 1);
        }
        block.text = text_.substr(block.begin, block.end - block.begin);
        return block;
    }

    Style style_of(const toml::node& node) const {
        if (&node == &tree_.root()) return Style::header;
        if (const toml::array* list = node.as_array()) {
            const bool headers = !list->empty() && style_of(list->front()) == Style::header;
            return headers ? Style::header_list : Style::value;
        }
        if (!node.is_table()) return Style::value;
        const char first = text_[tree_.begin(node.source())];
        return first == '[' ? Style::header : first == '{' ? Style::braces : Style::dotted;
    }

    bool is_written_as_value(const toml::node& node) const {
        return style_of(node) == Style::value || style_of(node) == Style::braces;
    }

    std::size_t line_start(std::size_t at) const {
        const std::size_t previous = at == 0 ? text_.npos : text_.rfind('\n', at - 1);
        if (previous != text_.npos) return previous + 1;
        return text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
    }

    /// Before the line break.
    std::size_t line_end(std::size_t at) const {
        return std::min(text_.find_first_of("\r\n", at), text_.size());
    }
    std::size_t next_line(std::size_t at) const {
        return std::min(text_.find('\n', at), text_.size() - 1) + 1;
    }
    std::size_t skip_blanks(std::size_t at) const {
        return std::min(text_.find_first_not_of(" \t", at), text_.size());
    }

    /// Past blanks, line ends and comments, within brackets.
    std::size_t next_token(std::size_t at) const {
        while (text_[at = text_.find_first_not_of(" \t\r\n", at)] == '#') at = line_end(at);
        return at;
    }

    /// The end of the last value that is written directly in a table, or 0 if there is none.
    std::size_t last_value_end(const toml::table& table) const {
        std::size_t last = 0;
        for (const auto& [key, child] : table) {
            if (is_written_as_value(child)) last = std::max(last, tree_.end(child.source()));
            if (style_of(child) == Style::dotted)
                last = std::max(last, last_value_end(*child.as_table()));
        }
        return last;
    }

    /// Among the first `count` nodes, the innermost that is not just part of a dotted key.
    std::size_t container_depth(std::size_t count) const {
        while (style_of(*nodes_[count - 1]) == Style::dotted) --count;
        return count - 1;
    }

    void replace(const toml::source_region& region, const std::string& text) {
        splices_.push_back({tree_.begin(region), tree_.end(region), text});
    }

    bool take_place_of_alternative() {
        if (nodes_.size() != edit_.path.size()) return false;
        const toml::table& table = *nodes_.back()->as_table();
        for (const std::string& name : edit_.replaces) {
            const auto old = table.find(name);
            if (old == table.end() || !is_written_as_value(old->second)) continue;
            replace(old->first.source(), edit_.path.back());
            replace(old->second.source(), *edit_.literal);
            return true;
        }
        return false;
    }

    std::string assignment(std::size_t from_depth) const {
        const auto first = edit_.path.begin() + static_cast<std::ptrdiff_t>(from_depth);
        return fmt::format("{} = {}", fmt::join(first, edit_.path.end(), "."), *edit_.literal);
    }

    /// As [color] is by [color.climate], when it has no header of its own.
    bool is_only_implied(const toml::table& table) const {
        if (style_of(table) != Style::header) return false;
        const std::size_t opening = tree_.begin(table.source());
        return text_.find('.', opening) < text_.find(']', opening);
    }

    void add(std::size_t at, std::string text) { splices_.push_back({at, at, std::move(text)}); }

    void insert() {
        if (nodes_.size() == 1 ? edit_.path.size() > 1
                               : nodes_.size() == 2 && is_only_implied(*nodes_[1]->as_table())) {
            const std::string gap = text_.empty()           ? ""
                                    : text_.ends_with('\n') ? newline_
                                                            : newline_ + newline_;
            add(text_.size(),
                fmt::format("{0}[{1}]{2}{3}{2}", gap, edit_.path[0], newline_, assignment(1)));
            return;
        }
        const std::size_t depth = container_depth(nodes_.size());
        const toml::table& container = *nodes_[depth]->as_table();
        const std::size_t opening = tree_.begin(container.source());
        const std::size_t last = last_value_end(container);
        if (style_of(container) == Style::braces) {
            add(last > 0 ? last : opening + 1, (last > 0 ? ", " : " ") + assignment(depth));
        } else if (depth == 0 && last == 0) {
            add(line_start(0), assignment(depth) + newline_);
        } else {
            add(line_end(last > 0 ? last : opening), newline_ + assignment(depth));
        }
    }

    void remove_last_node() {
        const toml::node& node = *nodes_.back();
        const toml::node& container = *nodes_[container_depth(nodes_.size() - 1)];
        if (style_of(container) == Style::header || style_of(container) == Style::header_list) {
            remove_lines(node, true);
        } else if (container.is_array()) {
            remove_between_commas(tree_.begin(node.source()), tree_.end(node.source()), false);
        } else {
            remove_from_braces(node);
        }
    }

    /// With `keep_comment`, a comment behind a single removed key stays, on a line of its own.
    void remove_lines(const toml::node& node, bool keep_comment) {
        const std::size_t first = line_start(tree_.begin(node.source()));
        if (is_written_as_value(node)) {
            const std::size_t after = skip_blanks(tree_.end(node.source()));
            const bool comment = keep_comment && text_.substr(after).starts_with('#');
            splices_.push_back({first, comment ? after : next_line(after), ""});
            return;
        }
        if (const toml::array* list = node.as_array()) {
            for (const toml::node& item : *list) remove_lines(item, false);
            return;
        }
        if (style_of(node) == Style::header) {
            const std::size_t above = first > line_start(0) ? line_start(first - 1) : first;
            const bool blank = trim(text_.substr(above, first - above)).empty();
            splices_.push_back({blank ? above : first, next_line(first), ""});
        }
        for (const auto& [key, child] : *node.as_table()) remove_lines(child, false);
    }

    void remove_from_braces(const toml::node& node) {
        if (style_of(node) == Style::dotted) {
            for (const auto& [key, child] : *node.as_table()) remove_from_braces(child);
            return;
        }
        // Our keys hold no comma or brace, so the key starts after the last one before the value.
        const std::size_t opening = text_.find_last_of(",{", tree_.begin(node.source()) - 1);
        remove_between_commas(skip_blanks(opening + 1), tree_.end(node.source()), true);
    }

    void remove_between_commas(std::size_t begin, std::size_t end, bool in_braces) {
        const std::size_t after = skip_blanks(end);
        const std::size_t before = text_.find_last_not_of(" \t", begin - 1);
        if (text_[after] == ',') {
            end = skip_blanks(after + 1);
        } else if (const std::size_t next = next_token(after); text_[next] == ',') {
            splices_.push_back(
                {next, skip_blanks(next + 1), ""});  // A list may have it on a later line.
        } else if (in_braces && text_[before] == ',') {
            begin = before;  // A list may end in a comma, but a table may not.
        }
        splices_.push_back({begin, end, ""});
    }

    const TomlTree& tree_;
    std::string_view text_;
    Edit edit_;
    std::vector<const toml::node*> nodes_;
    std::vector<Splice>& splices_;
    std::string newline_;
};

}  // namespace

void plan_edit(const TomlTree& tree, const Edit& edit, std::vector<Splice>& splices) {
    Patcher(tree, edit, splices).plan();
}

std::vector<Splice> plan_new_table(const TomlTree& tree, const KeyPath& path, bool repeated,
                                   const std::vector<std::string>& keys) {
    std::vector<Splice> splices;
    Patcher(tree, {path}, splices).plan_table(repeated, keys);
    return splices;
}

std::vector<Splice> plan_new_line(const TomlTree& tree, const KeyPath& list,
                                  const std::string& literal) {
    std::vector<Splice> splices;
    Patcher(tree, {list}, splices).plan_line(literal);
    return splices;
}

std::vector<Splice> plan_swap(const TomlTree& tree, const KeyPath& list, std::size_t index) {
    std::vector<Splice> splices;
    Patcher(tree, {list}, splices).plan_swap(index);
    return splices;
}

}  // namespace nebula
