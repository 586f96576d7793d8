#include "web/core/controls/nodes.h"

namespace nebula::web {

Json box(const char* look, const Nodes& children) {
    Json kept = Json::array();
    for (const Json& child : children) {
        if (!child.is_null()) kept.push_back(child);
    }
    return {{"type", "box"}, {"look", look}, {"children", std::move(kept)}};
}

Json text(const std::string& words, const char* look) {
    return words.empty() ? Json() : Json{{"type", "text"}, {"text", words}, {"look", look}};
}

Json message(const std::string& words, const char* look) {
    std::string plain = words;
    for (const std::string_view folder : {"/projects/", "/examples"}) {
        for (std::size_t at = plain.find(folder); at != plain.npos; at = plain.find(folder, at)) {
            const std::size_t end = plain.find('/', at + folder.size());
            if (end == plain.npos) break;
            plain.erase(at, end + 1 - at);
        }
    }
    return text(plain, look);
}

Json spacer() {
    return box("spacer", {});
}

Json labeled(const std::string& label, Json control, const std::string& help) {
    return {{"type", "field"}, {"label", label}, {"help", help}, {"control", std::move(control)}};
}

Json with(Json node, const char* name, Json value) {
    node[name] = std::move(value);
    return node;
}

void send_image(const Link& link, const std::string& name, const Image& image) {
    std::vector<std::uint8_t> pixels(4 * image.width * image.height, 255);
    for (std::size_t i = 0; i < image.width * image.height; ++i) {
        std::copy_n(&image.bytes[3 * i], 3, &pixels[4 * i]);
        if (!image.alpha.empty()) pixels[4 * i + 3] = image.alpha[i];
    }
    link.send({{"type", "image"}, {"name", name}, {"width", image.width}, {"height", image.height}},
              pixels);
}

}  // namespace nebula::web
