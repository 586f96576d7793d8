#include "export/model/model_names.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"

namespace nebula {
namespace {

std::string with_underscores(std::string_view name, std::string_view unfit) {
    std::string made(name);
    std::ranges::replace_if(
        made,
        [&](char c) {
            return static_cast<unsigned char>(c) < 0x20 || c == 0x7F || unfit.find(c) != unfit.npos;
        },
        '_');
    return made;
}

/// Godot's importer drops the digits that copies get, and takes any case of letters.
bool is_godot_order(const std::string& name) {
    const std::string stem =
        ascii_lowercase(name.substr(0, name.find_last_not_of("0123456789 ._") + 1));
    const std::size_t mark = stem.find_last_of("-_");
    static const std::set<std::string> orders{
        "noimp",   "col",   "convcol", "colonly", "convcolonly", "occ",   "occonly", "navmesh",
        "vehicle", "wheel", "rigid",   "loop",    "cycle",       "alpha", "vcol"};
    return mark != stem.npos && orders.contains(stem.substr(mark + 1));
}

bool is_unreal_order(const std::string& name) {
    static const std::set<std::string> orders{"ucx", "usp", "ubx", "ucp", "mcdcx", "socket"};
    return orders.contains(ascii_lowercase(name.substr(0, name.find('_'))));
}

std::string harmless(std::string_view wanted, Engine target) {
    // A colon would begin a namespace in FBX.
    std::string name = with_underscores(wanted, target == Engine::godot ? ":$" : ":");
    if (name.empty()) return "Planet";
    if (target == Engine::godot && is_godot_order(name)) return name + "_planet";
    if (target == Engine::unreal && is_unreal_order(name)) return "Planet-" + name;
    for (std::size_t at = 0;
         target == Engine::unity && (at = ascii_lowercase(name).find("_lod")) != name.npos;)
        name[at] = '-';
    return name;
}

}  // namespace

std::string file_safe(std::string_view name) {
    std::size_t size = std::min<std::size_t>(name.size(), 120);
    while (size < name.size() && !starts_character(name[size])) --size;
    std::string made = with_underscores(name.substr(0, size), " /\\:*?\"<>|#%");
    if (made.starts_with('.') || made.starts_with('-')) made[0] = '_';
    return made;
}

std::string collider_name(const std::string& owner, const std::string& mesh, ColliderKind kind,
                          Engine target) {
    const bool convex = kind != ColliderKind::mesh;
    if (target == Engine::godot)
        return owner + (convex ? "_collider-convcolonly" : "_collider-colonly");
    if (target == Engine::unreal && convex)
        return fmt::format("{}_{}_00", kind == ColliderKind::sphere ? "USP" : "UCX", mesh);
    return owner + "_collider";
}

std::string ModelNames::claim(std::string_view wanted) {
    const std::string plain = harmless(wanted, target_);
    for (int copy = 1;; ++copy) {
        // In front, where shortening it for a file cannot cut it off.
        std::string name = copy == 1 ? plain : fmt::format("{} {}", copy, plain);
        const std::string key = ascii_lowercase(file_safe(name));
        std::vector<std::string> keys{key, key + "_collider"};
        for (const std::string& part : part_names())
            keys.push_back(fmt::format("{}_{}", key, part));
        if (std::ranges::any_of(keys, [&](const std::string& k) { return taken_.contains(k); }))
            continue;
        taken_.insert(keys.begin(), keys.end());
        return name;
    }
}

}  // namespace nebula
