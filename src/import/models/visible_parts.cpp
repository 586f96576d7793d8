#include "import/models/visible_parts.h"

#include <algorithm>
#include <charconv>
#include <climits>
#include <ranges>
#include <set>

#include "core/fields/spelling.h"
#include "core/text.h"

namespace nebula {
namespace {

using Words = std::vector<std::string>;

/// Without the number that a copy gets, as in "Tree.001".
Words uncounted_words(const std::string& name) {
    Words words = words_of(name);
    while (!words.empty() && parse_number(words.back()) && words.back()[0] <= '9') words.pop_back();
    return words;
}

bool is_among(const std::string& word, std::initializer_list<std::string_view> known) {
    return std::ranges::count(known, word) > 0;
}

/// By Unreal's prefixes and Godot's suffixes.
bool is_marked_for_an_engine(const std::string& name) {
    const Words words = uncounted_words(name);
    const std::string joined = joined_words(words);
    return words.size() > 1 &&
           (is_among(ascii_lowercase(name.substr(0, name.find('_'))),
                     {"ucx", "ubx", "usp", "ucp", "mcdcx"}) ||
            joined.ends_with("colonly") || is_among(words.back(), {"occonly", "navmesh", "noimp"}));
}

bool is_called_a_collider(const std::string& name) {
    return std::ranges::any_of(words_of(name), [](const std::string& word) {
        return is_among(word, {"collider", "colliders", "collision", "collisions"});
    });
}

/// "Tree_COL" is a collider only beside a "Tree": to Godot it is a mesh that is also solid.
bool is_collider_of(const std::string& name, const std::set<Words>& others) {
    Words words = uncounted_words(name);
    return std::erase(words, "col") > 0 && name.find("-col") == name.npos && others.contains(words);
}

struct DetailLevel {
    unsigned number = 0;
    Words stem;  ///< What comes before "LOD".
};

std::optional<DetailLevel> detail_level(const ModelPart& part) {
    for (const std::string& name : std::views::reverse(part.names)) {
        const Words words = words_of(name);
        const auto mark = std::ranges::find(words, "lod");
        if (mark == words.end() || mark + 1 == words.end()) continue;
        DetailLevel level{0, {words.begin(), mark}};
        const std::string& digits = mark[1];
        if (std::from_chars(digits.data(), digits.data() + digits.size(), level.number).ec ==
            std::errc())
            return level;
    }
    return std::nullopt;
}

/// Of the parts that have no level in their names.
std::set<Words> plain_names(const std::vector<ModelPart>& parts) {
    std::set<Words> names;
    for (const ModelPart& part : parts) {
        if (detail_level(part)) continue;
        for (const std::string& name : part.names) names.insert(uncounted_words(name));
    }
    return names;
}

void drop_unless_all(std::vector<ModelPart>& parts,
                     const std::function<bool(const ModelPart&)>& unwanted) {
    if (!std::ranges::all_of(parts, unwanted)) std::erase_if(parts, unwanted);
}

void drop_by_name(std::vector<ModelPart>& parts,
                  const std::function<bool(const std::string&)>& unwanted) {
    drop_unless_all(
        parts, [&](const ModelPart& part) { return std::ranges::any_of(part.names, unwanted); });
}

void drop_lower_levels(std::vector<ModelPart>& parts) {
    const std::set<Words> plain = plain_names(parts);
    unsigned finest = UINT_MAX;
    for (const ModelPart& part : parts) {
        // Beside "Tree_LOD1", a plain "Tree" is level 0.
        if (const auto level = detail_level(part))
            finest = std::min(finest, plain.contains(level->stem) ? 0 : level->number);
    }
    drop_unless_all(parts, [&](const ModelPart& part) {
        const auto level = detail_level(part);
        return level && level->number > finest;
    });
}

}  // namespace

void keep_visible_parts(std::vector<ModelPart>& parts) {
    std::erase_if(parts, [](const ModelPart& part) { return part.mesh->triangles.empty(); });
    drop_unless_all(parts, [](const ModelPart& part) { return part.hidden; });
    drop_by_name(parts, is_marked_for_an_engine);
    drop_by_name(parts, is_called_a_collider);
    std::set<Words> others = plain_names(parts);
    for (const ModelPart& part : parts) {
        if (const auto level = detail_level(part)) others.insert(level->stem);
    }
    drop_by_name(parts, [&](const std::string& name) { return is_collider_of(name, others); });
    drop_lower_levels(parts);
}

}  // namespace nebula
