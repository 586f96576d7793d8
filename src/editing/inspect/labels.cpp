#include "editing/inspect/labels.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"

namespace nebula {

std::string label_of(std::string_view key) {
    for (const char* spelled :
         {"GM", "GLB", "glTF", "FBX", "OBJ", "STL", "EXR", "PNG", "SI", "LODs", "RK4"}) {
        if (key == ascii_lowercase(spelled)) return spelled;
    }
    if (key.starts_with("delta_v")) return key == "delta_v" ? "Δv" : "Δv budget";
    std::string label(key);
    std::ranges::replace_if(label, [](char c) { return c == '_' || c == '-'; }, ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z')
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
    return label;
}

std::string center_title(const Names& center) {
    return center_label(center) + (center.size() > 1 ? " (center of mass)" : "");
}

std::string item_title(const Place& item, std::size_t index) {
    std::vector<std::string> words;
    for (const char* key : {"name", "kind", "texture", "model", "file", "color_map"}) {
        const auto value = item.table->field(key) != nullptr ? item.get(key) : std::nullopt;
        if (value && std::get<std::string>(*value) != "none" &&
            std::ranges::count(words, std::get<std::string>(*value)) == 0)
            words.push_back(std::get<std::string>(*value));
    }
    if (item.table->field("start") != nullptr)
        return fmt::format("From {} of the way north", std::get<double>(*item.get("start")));
    if (words.empty()) return fmt::format("Number {}", index + 1);
    return words.size() == 1 ? words[0] : fmt::format("{}  ({})", words[0], words[1]);
}

std::string describe(const Forecast::Impact& impact, bool past) {
    if (impact.fate == Fate::landed)
        return fmt::format("{} {} on {}", impact.body, past ? "landed" : "will land", impact.other);
    if (impact.fate == Fate::swallowed)
        return fmt::format("{} {} {}", impact.other, past ? "swallowed" : "will swallow",
                           impact.body);
    if (impact.fate == Fate::torn)
        return fmt::format("The tides of {} {} {} apart", impact.other, past ? "tore" : "will tear",
                           impact.body);
    if (impact.fate == Fate::shattered)
        return fmt::format("{} {} on {}", impact.body, past ? "shattered" : "will shatter",
                           impact.other);
    if (impact.fate == Fate::grazed)
        return fmt::format("{} {} {}", impact.body, past ? "grazed" : "will graze", impact.other);
    if (impact.fate == Fate::destroyed)
        return fmt::format("{} {} {}", impact.other, past ? "destroyed" : "will destroy",
                           impact.body);
    return fmt::format("{} {} into {}", impact.body, past ? "crashed" : "will crash", impact.other);
}

}  // namespace nebula
