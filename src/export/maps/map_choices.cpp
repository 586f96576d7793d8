#include "export/maps/map_choices.h"

#include <array>

#include "core/errors.h"
#include "core/fields/field_builder.h"

namespace nebula {
namespace {

Field map_switch(MapKind kind, const std::string& name) {
    return {.key = name,
            .type = FieldType::boolean,
            .help = "Whether this map is written.",
            .get =
                [kind](const void* choices) {
                    return Value(static_cast<const MapChoices*>(choices)->maps.contains(kind));
                },
            .set =
                [kind](void* choices, const Value& on) {
                    std::set<MapKind>& maps = static_cast<MapChoices*>(choices)->maps;
                    std::get<bool>(on) ? void(maps.insert(kind)) : void(maps.erase(kind));
                }};
}

}  // namespace

MapOptions MapChoices::options() const {
    if (maps.empty()) throw InputError("no map is chosen; tick at least one, such as Height");
    constexpr std::array encodings{MapEncoding::png16, MapEncoding::exr, MapEncoding::r32};
    return {.maps = {maps.begin(), maps.end()},
            .cube = layout == Layout::cube,
            .width = static_cast<std::size_t>(width),
            .height_encoding = encodings.at(static_cast<std::size_t>(height_format)),
            .green_down = green_down};
}

const Table& map_choices_table() {
    static const Table table = [] {
        using C = MapChoices;
        Table made = make_table<C>(
            "Flat pictures of the planet's surface. Tick the maps that you want.",
            {field("layout", &C::layout, "One picture of the whole, or the six faces of a cube.",
                   {"equirectangular", "cube"}),
             field("width", &C::width, "In pixels, of that picture or of each face.")
                 .range(min_map_width, max_map_width),
             field("height_format", &C::height_format,
                   "A 16-bit PNG, or floats. Godot needs EXR, since it reads only 8 bits of a PNG.",
                   {"png", "exr", "r32"}),
             field("green_down", &C::green_down,
                   "In the normal map, as Unreal and DirectX have it.")});
        const std::vector<std::string> names = map_names();
        for (std::size_t i = 0; i < names.size(); ++i)
            made.fields.push_back(map_switch(static_cast<MapKind>(i), names[i]));
        return made;
    }();
    return table;
}

}  // namespace nebula
