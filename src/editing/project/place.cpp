#include "editing/project/place.h"

#include "core/text.h"

namespace nebula {

std::string Address::pattern() const {
    std::string text;
    for (const std::string& key : path) {
        if (!parse_number(key)) text.append(text.empty() ? "" : ".").append(key);
    }
    return text;
}

std::optional<Place> Place::find(const KeyPath& path) const {
    Place place = *this;
    for (auto key = path.begin(); key != path.end(); ++key) {
        const Section* section = place.table->section(*key);
        if (section == nullptr || (section->repeated && ++key == path.end())) return std::nullopt;
        const std::vector<const void*> items = section->items(place.settings);
        const std::size_t index = section->repeated ? std::stoul(*key) : 0;
        if (index >= items.size()) return std::nullopt;
        place = {section->table, items[index]};
    }
    return place;
}

}  // namespace nebula
