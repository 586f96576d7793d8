#include "document/toml_tree.h"

#include <algorithm>
#include <charconv>

#include "core/text.h"

namespace nebula {
namespace {

/// The parser says what it saw; this adds what people usually meant.
std::string advice_for(std::string_view complaint, std::string_view line) {
    const auto has = [](std::string_view text, std::string_view part) {
        return text.find(part) != text.npos;
    };
    const std::string_view value = trim(line.substr(std::min(line.find('='), line.size() - 1) + 1));
    if (has(complaint, "utf-8") || line.find('\0') != line.npos) return "save the file as UTF-8";
    if (has(complaint, "representable")) {
        return "write a large number with an exponent, as 6e24, and a seed below 2^63";
    }
    if (has(complaint, "redefine"))
        return "give each key and [table] once, and start every body or layer with its own "
               "[[body]] or [[layer]]";
    if (has(line, "\xC2\xA0")) return "this line has a no-break space; type a plain one";
    if (has(complaint, "\\r")) return "save the file with Unix or Windows line ends";
    if (ascii_lowercase(value).starts_with("true") || ascii_lowercase(value).starts_with("false"))
        return "write true and false in lowercase";
    if (has(line, "\\") && (has(complaint, "escape") || has(complaint, "string") ||
                            has(complaint, "unicode") || has(complaint, "hex digit"))) {
        return "between double quotes a backslash starts an escape; write / in place of "
               "backslashes, or put the path or text in single quotes";
    }
    if (!value.starts_with('"') && !value.starts_with('\'') && has(value, "\\"))
        return "a path goes in quotes, with / in place of backslashes";
    if (has(line, "\xE2\x80\x9C") || has(line, "\xE2\x80\x9D")) return "use straight quotes";
    if (has(complaint, "inline table"))
        return "keep a { ... } table on one line, with commas only between its keys";
    if (!has(line, "=")) return "a line holds key = value, a [table] or a # comment";
    if (value.starts_with('.') || has(complaint, "saw ','"))
        return "write numbers as 0.5 or 6371, with no comma";
    return "text, colors and numbers with units go in quotes, as \"1 au\"";
}

/// The last byte of the string whose first quote is there. A string on one line ends with it.
std::size_t end_of_string(std::string_view text, std::size_t at) {
    const char mark = text[at];
    const std::string closing(text.substr(at).starts_with(std::string(3, mark)) ? 3 : 1, mark);
    for (at += closing.size(); at < text.size(); ++at) {
        if (text[at] == '\n' && closing.size() == 1) return at - 1;
        // Up to two more quotes still belong to a long string.
        if (text.substr(at).starts_with(closing))
            return closing.size() == 1
                       ? at
                       : std::min(text.find_first_not_of(mark, at), text.size()) - 1;
        if (text[at] == '\\' && mark == '"') ++at;
    }
    return text.size() - 1;
}

/// The parser limits how deep brackets nest, but follows a.b.c... until its stack runs out.
void check_key_depth(std::string_view text, const SourceMap& sources) {
    std::size_t parts = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' || c == '\'') at = end_of_string(text, at);
        if (c == '#') at = std::min(text.find('\n', at), text.size()) - 1;
        if (c == '\n' || c == '=' || c == ',') parts = 0;
        if (c == '.' && ++parts == 100)
            throw InputError(sources.locate(at),
                             "this key has over 100 parts; no setting has more than 6");
    }
}

}  // namespace

TomlTree::TomlTree(std::string text, const SourceMap& sources)
    : text_(std::move(text)), lines_(text_) {
    check_key_depth(text_, sources);
    try {
        root_ = toml::parse(text_);
    } catch (const toml::parse_error& error) {
        std::string_view complaint = error.description();
        const std::size_t line = error.source().begin.line;
        const std::size_t start = lines_.offset(line, 1);
        const std::string line_text =
            text_.substr(start, lines_.offset(line + 1, 1) - start) + '\n';
        const std::string advice = advice_for(complaint, line_text);
        if (const std::size_t colon = complaint.find(": "); colon != complaint.npos) {
            complaint.remove_prefix(colon + 2);
        }
        throw InputError(sources.locate(begin(error.source())),
                         "this is not valid TOML (" + std::string(complaint) + "); " + advice);
    }
}

std::string_view TomlTree::spelling(const toml::node& value) const {
    const std::size_t first = begin(value.source());
    return std::string_view(text_).substr(first, end(value.source()) - first);
}

std::vector<const toml::node*> TomlTree::walk(const KeyPath& path) const {
    std::vector<const toml::node*> nodes{&root_};
    for (const std::string& key : path) {
        const toml::node* next = nullptr;
        if (const toml::table* table = nodes.back()->as_table()) {
            next = table->get(key);
        } else if (const toml::array* list = nodes.back()->as_array()) {
            std::size_t index = list->size();
            std::from_chars(key.data(), key.data() + key.size(), index);
            next = list->get(index);
        }
        if (next == nullptr) break;
        nodes.push_back(next);
    }
    return nodes;
}

}  // namespace nebula
