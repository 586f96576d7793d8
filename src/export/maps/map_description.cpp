#include "export/maps/map_description.h"

#include <nlohmann/json.hpp>

#include "bake/maps/map_layouts.h"
#include "core/math/places.h"
#include "core/text.h"
#include "export/maps/map_pixels.h"
#include "planet/climate/koppen.h"

namespace nebula {
namespace fs = std::filesystem;
namespace {

using Json = nlohmann::ordered_json;

Json description(const Planet& planet, const MapOptions& options, const MapRun& run) {
    const PlanetSettings& settings = planet.settings();
    const auto length = [&](double share) { return share * settings.radius; };
    Json json{
        {"name", settings.name},
        {"radius", settings.radius},
        {"layout", options.region ? "region"
                   : options.cube ? "cube"
                                  : "equirectangular"},
        {"width", run.size[0]},
        {"height", run.size[1]},
        {"lowest", length(run.range.x)},
        {"highest", length(run.range.y)},
        {"sea_level", length(planet.shape().sea_level().value_or(NAN))},
        {"conventions",
         {{"heights",
           "Of the ground, sea floor included, above the radius and in its units. In a PNG, 0 "
           "is lowest and 65535 highest; EXR and r32 hold the heights themselves."},
          {"pixels",
           "Samples are at pixel centers, top row first. r32 is little-endian 32-bit floats."},
          {"equirectangular",
           "North is up, longitude -180 is at the left edge, and east is to the right."},
          {"cube",
           "OpenGL cube map faces on the axes of exported models: +Y is north and +X is "
           "longitude 0."},
          {"packed",
           "Heights of the cube faces px, nx, py in the red, green and blue of packed_0, and "
           "ny, pz, nz in packed_1, from 0 at lowest to 1 at highest."},
          {"gradient",
           "The sea's and the land's gradients, from lowest at the left to highest at the "
           "right."},
          {"normal",
           "Red is right, green is as listed under files, and blue is out, relative to the "
           "sphere."},
          {"srgb",
           {"color", "emission", "biome", "zones", "relief", "plates", "basins", "gradient",
            "rings"}}}},
        {"faces", cube_face_names}};
    if (const auto& region = options.region) {
        const Vec2 place = place_of_direction(region->center);
        json["region"] = {{"longitude", round_to_digits(place.x, 12)},
                          {"latitude", round_to_digits(place.y, 12)},
                          {"extent", round_to_digits(length(region->side), 12)}};
        json["conventions"]["region"] =
            "A square that touches the planet at its center, seen from straight above, with north "
            "up.";
    }
    for (const auto& [name, color] : run.biomes) json["biomes"][name] = to_hex(color);
    for (std::size_t zone = 0; zone < zone_colors.size(); ++zone)
        json["zones"][std::to_string(zone + 1)] = to_hex(color_of(zone_colors[zone]));
    if (settings.climate) {
        for (const KoppenClass& kind : koppen_classes)
            json["koppen"][std::string(kind.code)] = to_hex(color_of(kind.color));
        for (const auto& [value, color] : MapThemes::temperature_colors())
            json["temperature"][exact_digits(value)] = to_hex(color);
        for (const auto& [value, color] : MapThemes::precipitation_colors())
            json["precipitation"][exact_digits(value)] = to_hex(color);
    }
    if (settings.rings)
        json["rings"] = {{"inner_radius", length(settings.rings->inner_radius)},
                         {"outer_radius", length(settings.rings->outer_radius)}};
    for (const auto& [name, kind] : run.files) {
        Json& file = json["files"][name] = {{"map", map_names()[static_cast<std::size_t>(kind)]}};
        if (kind == MapKind::normal) file["green"] = options.green_down ? "down" : "up";
        if (kind == MapKind::height || kind == MapKind::packed || kind == MapKind::gradient)
            file.update({{"lowest", length(run.range.x)}, {"highest", length(run.range.y)}});
    }
    return json;
}

/// The figures at the top are for the height map if there is one, or else for the packed one.
int rank_of(const Json& file) {
    const Json kind = file.is_object() ? file.value("map", Json()) : Json();
    return kind == "height" ? 2 : kind == "packed" ? 1 : 0;
}

void keep_the_rest(const Json& earlier, const fs::path& folder, Json& json) {
    int own_rank = 0;
    for (const Json& file : json["files"]) own_rank = std::max(own_rank, rank_of(file));
    for (const auto& entry : earlier["files"].items()) {
        std::error_code unknown;
        if (json["files"].contains(entry.key()) || !fs::exists(folder / entry.key(), unknown))
            continue;
        json["files"][entry.key()] = entry.value();
        if (rank_of(entry.value()) <= own_rank) continue;
        for (const char* key :
             {"radius", "layout", "width", "height", "lowest", "highest", "sea_level"})
            json[key] = earlier.value(key, Json());
        json.erase("region");
        if (earlier.contains("region")) json["region"] = earlier["region"];
    }
}

}  // namespace

std::string describe_maps(const Planet& planet, const MapOptions& options, const MapRun& run,
                          const fs::path& path) {
    Json json = description(planet, options, run);
    std::error_code unknown;
    if (fs::is_regular_file(path, unknown)) {
        const Json earlier = Json::parse(read_file(path), nullptr, false);
        if (earlier.contains("files") && earlier["files"].is_object())
            keep_the_rest(earlier, path.parent_path(), json);
    }
    return json.dump(2) + '\n';
}

}  // namespace nebula
