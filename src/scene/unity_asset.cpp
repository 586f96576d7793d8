#include "scene/unity_asset.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "core/text.h"

namespace nebula {
namespace {

std::string plain_key(const YAML::Node& key) {
    const std::string lower = ascii_lowercase(key.Scalar());
    return lower.starts_with('_') ? lower.substr(1) : lower;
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
        return UnityNode(std::make_shared<File>(File{source}), YAML::Load(yaml), "the file", -1)
            .get({"monobehaviour"});
    } catch (const YAML::Exception& error) {
        throw InputError(place_of(source, error.mark),
                         "this is not valid YAML (" + error.msg + "); save it from Unity again");
    }
}

void UnityNode::complain(const std::string& message) const {
    throw InputError(place_of(file_->source, node_->Mark()), message);
}

std::optional<UnityNode> UnityNode::find(Spellings spellings) const {
    if (!node_->IsMap()) return std::nullopt;
    // Some projects add a planet's name to their keys, so a long spelling may also be part of one.
    for (const bool exact : {true, false}) {
        for (const auto& entry : *node_) {
            const std::string key = plain_key(entry.first);
            const auto taken = file_->read.find(entry.first.Mark().pos);
            const bool is_free = taken == file_->read.end() || taken->second == *spellings.begin();
            const auto fits = [&](std::string_view spelling) {
                if (exact) return key == spelling;
                return spelling.size() >= 8 && !key.starts_with("m_") &&
                       !key.starts_with("ocean") && !key.starts_with("base") && is_free &&
                       (key.starts_with(spelling) || key.ends_with(spelling));
            };
            if (std::ranges::none_of(spellings, fits)) continue;
            file_->read.emplace(entry.first.Mark().pos, *spellings.begin());
            return UnityNode(file_, entry.second, entry.first.Scalar(), entry.first.Mark().pos);
        }
    }
    return std::nullopt;
}

UnityNode UnityNode::get(Spellings spellings) const {
    if (auto found = find(spellings)) return *found;
    complain(fmt::format("{} has no key {}, in any known spelling; rename the key that holds it",
                         key_, *spellings.begin()));
}

std::vector<UnityNode> UnityNode::items() const {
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
