#include "import/unity/unity_asset.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "core/fields/spelling.h"
#include "core/text.h"

namespace nebula {
namespace {

/// A YAML alias can lead back to a node that holds it.
constexpr int max_unity_depth = 1000;

/// Without what C# adds to the name of a private field or a property.
std::string_view field_name(std::string_view key) {
    if (key.starts_with('<')) return key.substr(1, key.find('>') - 1);
    return key.starts_with("m_") ? key.substr(2) : key;
}

/// "min_value" is minValue there.
std::string as_in_unity(std::string_view spelling) {
    std::string name(spelling);
    for (std::size_t at = 0; (at = name.find('_', 2)) != name.npos;)
        name.replace(at, 2, 1, static_cast<char>(name[at + 1] - 'a' + 'A'));
    return name;
}

enum class Likeness { same, with_a_name_added, a_slip_away };

bool is_alike(std::string_view key, std::string_view spelling, Likeness likeness) {
    const std::string given = joined_words(words_of(field_name(key)));
    const std::string wanted = joined_words(words_of(field_name(spelling)));
    if (likeness == Likeness::same)
        return given == wanted && (key.starts_with("m_") || !spelling.starts_with("m_"));
    // Short names, and Unity's own, are a slip away from others that mean something else.
    if (key.starts_with("m_") || spelling.starts_with("m_") || wanted.size() < 6 ||
        wanted.back() <= '9')
        return false;
    if (likeness == Likeness::a_slip_away)
        return given != wanted + 's' && slips_between(field_name(key), spelling);
    return wanted.size() >= 8 && !given.starts_with("ocean") && !given.starts_with("base") &&
           (given.starts_with(wanted) || given.ends_with(wanted));
}

/// In the file's order. Lists are passed over, since their lengths may differ.
void gather_keys(const YAML::Node& node, std::vector<std::string>& keys) {
    if (!node.IsMap() || keys.size() > max_unity_depth) return;
    for (const auto& entry : node) {
        keys.push_back(entry.first.Scalar());
        gather_keys(entry.second, keys);
    }
}

/// Of the last key within it, or else `otherwise`.
int last_key_offset(const YAML::Node& node, int otherwise, int depth = 0) {
    std::optional<YAML::const_iterator> last;
    for (auto entry = node.begin(); entry != node.end(); ++entry) last = entry;
    if (!last || depth > max_unity_depth) return otherwise;
    return node.IsMap() ? last_key_offset((*last)->second, (*last)->first.Mark().pos, depth + 1)
                        : last_key_offset(**last, otherwise, depth + 1);
}

Location place_of(const std::string& source, const YAML::Mark& mark) {
    if (mark.is_null()) return {source};
    return {source, static_cast<std::size_t>(mark.line) + 1,
            static_cast<std::size_t>(mark.column) + 1};
}

}  // namespace

UnityNode UnityNode::parse(const std::string& source, const std::string& text) {
    // Unity's directives and document lines are not quite YAML. Blank lines keep the numbering.
    std::string yaml;
    int documents = 0;
    std::istringstream lines(text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size())
                                                               : text);
    for (std::string line; std::getline(lines, line);) {
        documents += line.starts_with("---") ? 1 : 0;
        yaml += line.starts_with('%') || line.starts_with("---") ? "\n" : line + '\n';
    }
    if (documents > 1 || text.find('\0') != text.npos || text.find("MonoBehaviour") == text.npos) {
        throw InputError(
            {source},
            "this is not a Unity settings asset saved as text; name the planet's shape or color "
            ".asset, saved in UTF-8 with Asset Serialization set to Force Text");
    }
    try {
        const YAML::Node root = YAML::Load(yaml);
        const auto file = std::make_shared<File>(File{source});
        file->last_key = last_key_offset(root, -1);
        return UnityNode(file, root, "the file", -1).get({"mono_behaviour"});
    } catch (const YAML::Exception& error) {
        throw InputError(place_of(source, error.mark),
                         "this is not valid YAML (" + error.msg +
                             "); if it was cut short or edited, save it from Unity again");
    }
}

void UnityNode::complain(const std::string& message) const {
    throw InputError(place_of(file_->source, node_->Mark()), message);
}

UnityNode UnityNode::take(const YAML::Node& key, const YAML::Node& value,
                          std::string_view name) const {
    file_->read.emplace(key.Mark().pos, name);
    return {file_, value, key.Scalar(), key.Mark().pos};
}

std::optional<UnityNode> UnityNode::find(Spellings spellings) const {
    if (!node_->IsMap()) return std::nullopt;
    const std::string_view name = *spellings.begin();
    using enum Likeness;
    for (const Likeness likeness : {same, with_a_name_added, a_slip_away}) {
        for (const auto& entry : *node_) {
            const std::string& key = entry.first.Scalar();
            const auto taken = file_->read.find(entry.first.Mark().pos);
            if (likeness != same && taken != file_->read.end() && taken->second != name) continue;
            const auto fits = [&](std::string_view one) { return is_alike(key, one, likeness); };
            if (std::ranges::none_of(spellings, fits)) continue;
            if (likeness == a_slip_away)
                file_->guesses.insert(fmt::format("{} as {}", key, as_in_unity(name)));
            return take(entry.first, entry.second, name);
        }
    }
    return std::nullopt;
}

std::optional<UnityNode> UnityNode::find_holding(Spellings spellings) const {
    if (!node_->IsMap()) return std::nullopt;
    for (const auto& entry : *node_) {
        const YAML::Node value = entry.second;
        const UnityNode holder(file_, value.IsSequence() && value.size() > 0 ? value[0] : value,
                               entry.first.Scalar(), entry.first.Mark().pos);
        if (!file_->read.contains(holder.key_offset_) && holder.find(spellings))
            return take(entry.first, value, holder.key_);
    }
    return std::nullopt;
}

UnityNode UnityNode::get(Spellings spellings) const {
    if (auto found = find(spellings)) return *found;
    complain(fmt::format(
        "{} has no key {}, in any known spelling; rename the key that holds it{}", key_,
        as_in_unity(*spellings.begin()),
        ends_the_file() ? ", or if the file is cut short, save it from Unity again" : ""));
}

bool UnityNode::ends_the_file() const {
    return last_key_offset(*node_, key_offset_) == file_->last_key;
}

std::optional<std::string> UnityNode::first_key_cut_off() const {
    if (!node_->IsSequence() || node_->size() < 2 || !ends_the_file()) return std::nullopt;
    const std::vector<UnityNode> all = items();
    return all.back().stops_short_of(all[all.size() - 2]);
}

std::optional<std::string> UnityNode::stops_short_of(const UnityNode& other) const {
    std::vector<std::string> whole;
    std::vector<std::string> last;
    gather_keys(*other.node_, whole);
    gather_keys(*node_, last);
    const auto [in_last, in_whole] = std::ranges::mismatch(last, whole);
    return in_last == last.end() && in_whole != whole.end() ? std::optional(*in_whole)
                                                            : std::nullopt;
}

std::vector<UnityNode> UnityNode::items() const {
    // Unity writes an empty list as [].
    if (node_->IsNull() && ends_the_file())
        throw InputError(
            {file_->source},
            fmt::format("this file is cut short after {}; save it from Unity again", key_));
    if (!node_->IsSequence() && !node_->IsNull())
        complain(fmt::format("{} is not a list; save the file from Unity again", key_));
    std::vector<UnityNode> all;
    for (const auto& item : *node_) all.push_back({file_, item, "an item of " + key_, -1});
    return all;
}

std::string UnityNode::text() const {
    return node_->IsScalar() ? node_->Scalar() : "";
}

double UnityNode::number() const {
    if (text() == "true" || text() == "false") return text() == "true" ? 1 : 0;
    const auto value = parse_number(text());
    if (!value || !std::isfinite(*value))
        complain(fmt::format("{} is {}; it should be a finite number", key_, quote(text())));
    return *value;
}

std::int64_t UnityNode::whole_number() const {
    const double value = number();
    if (value != std::floor(value) || std::abs(value) > 0x1p53)
        complain(fmt::format("{} is {}; it should be a whole number", key_, text()));
    return static_cast<std::int64_t>(value);
}

double UnityNode::number_or(Spellings spellings, double fallback) const {
    const auto found = find(spellings);
    return found ? found->number() : fallback;
}

void UnityNode::dismiss() const {
    file_->dismissed.insert(key_offset_);
}

std::set<std::string> UnityNode::unread_keys() const {
    std::set<std::string> keys;
    for (const auto& entry : *node_) {
        if (node_->IsSequence()) {
            keys.merge(UnityNode(file_, entry, key_, -1).unread_keys());
            continue;
        }
        const int offset = entry.first.Mark().pos;
        if (entry.first.Scalar().starts_with("m_") || file_->dismissed.contains(offset)) continue;
        if (file_->read.contains(offset)) {
            keys.merge(UnityNode(file_, entry.second, key_, offset).unread_keys());
        } else {
            keys.insert(entry.first.Scalar());
        }
    }
    return keys;
}

}  // namespace nebula
