#include "export/region/region_files.h"

#include <fmt/format.h>
#include <stb/stb_image_write.h>

#include "bake/sky/panorama.h"
#include "core/math/places.h"
#include "core/text.h"
#include "core/work/long_loops.h"
#include "document/csv/csv_cells.h"
#include "export/jpeg_file.h"
#include "export/maps/map_file.h"
#include "export/model/engine_fit.h"
#include "export/model/formats/model_files.h"
#include "export/model/model_names.h"
#include "export/png_file.h"
#include "export/region/prop_scene.h"

namespace nebula {
namespace {

nlohmann::ordered_json rounded_triple(const Vec3& v) {
    return {round_to_digits(v.x, 6), round_to_digits(v.y, 6), round_to_digits(v.z, 6)};
}

/// In the afternoon it is in the west, and toward the equator.
Vec3 direction_to_sun(const RegionSurvey& survey) {
    const RegionOptions& options = survey.options;
    return options.sun ? direction_at(options.sun->x, options.sun->y)
                       : survey.frame.axes * direction_at(options.center.y < 0 ? 150 : 210, 35);
}

Color mean_of(const Image& image) {
    Vec3 sum(0);
    for (std::size_t i = 0; i < image.width; ++i) {
        for (std::size_t row = 0; row < image.height; row += 16) sum += Vec3(image.at(i, row));
    }
    const std::size_t rows = (image.height + 15) / 16;
    return {sum / static_cast<double>(image.width * rows)};
}

}  // namespace

RegionFiles::RegionFiles(const RegionSurvey& survey, const ExportOptions& options,
                         std::filesystem::path folder, std::string prefix, OutputSet& files)
    : survey_(survey),
      options_(options),
      folder_(std::move(folder)),
      prefix_(std::move(prefix)),
      files_(files) {
    const PlanetSettings& settings = survey.planet.settings();
    const RegionFrame& frame = survey.frame;
    description = {{"name", settings.name},
                   {"longitude", round_to_digits(survey.options.center.x, 12)},
                   {"latitude", round_to_digits(survey.options.center.y, 12)},
                   {"extent", round_to_digits(frame.extent * options.scale, 12)},
                   {"origin_from_planet_center", frame.origin * options.scale},
                   {"axes",
                    "In meters: +X is east, +Y is up and +Z is south, from the ground or the water "
                    "at the region's center. Pictures have north at the top."}};
    if (const auto level = survey.planet.shape().sea_level())
        description["sea_level"] = frame.rise(Vec2(0), *level) * options.scale;
    for (const LandmarkSettings& landmark : settings.landmarks) {
        const Vec3 up = direction_at(landmark.at.x, landmark.at.y);
        float height = 0;
        survey.planet.shape().heights(std::span(&up, 1), Sea::filled, {&height, 1});
        if (const Vec3 point = frame.local(up * (1 + height + landmark.height)); frame.holds(point))
            description["landmarks"][landmark.name] = rounded_triple(y_up(point) * options.scale);
    }
}

std::string RegionFiles::write(const std::string& name, std::string_view bytes) {
    files_.write(folder_ / (prefix_ + name), bytes);
    return prefix_ + name;
}

std::string RegionFiles::write_gray(const std::string& name, std::size_t size,
                                    std::span<const float> values) {
    const auto file =
        make_map_file(files_.open(folder_ / (prefix_ + name)), MapEncoding::png8, size, size, 1);
    for (std::size_t row = 0; row < size; ++row) file->write_row(values.subspan(row * size, size));
    return prefix_ + name;
}

void RegionFiles::write_asset(Asset asset, const std::string& name,
                              std::vector<std::string>& notices, const Progress& progress,
                              OutputFile* file) {
    const double scale = options_.scale * options_.units_per_meter();
    for (AssetMesh& mesh : asset.meshes) {
        for (Vec3f& position : mesh.positions) position *= scale;
        mesh.shared_reach *= static_cast<float>(scale);
    }
    for (AssetNode& node : asset.nodes) {
        node.placement.position *= scale;
        for (Placement& instance : node.instances) instance.position *= scale;
    }
    fit_to_engine(asset, options_, notices);
    const std::filesystem::path path = folder_ / name;
    write_model(asset, options_, path, "", file != nullptr ? *file : files_.open(path), files_,
                progress);
}

void RegionFiles::write_sky(const Progress& progress) {
    const Vec3 to_sun = direction_to_sun(survey_);
    const Panorama sky = bake_panorama(
        survey_.planet, survey_.frame, survey_.close_paint, survey_.noise,
        {to_sun, static_cast<std::size_t>(survey_.options.sky_width) / 4 * 4,
         mean_of(survey_.paint.color), options_.atmosphere, options_.clouds, options_.rings},
        progress);
    std::string bytes;
    stbi_write_hdr_to_func(append_to_string, &bytes, static_cast<int>(sky.width),
                           static_cast<int>(sky.height), 3, &sky.light.front().x);
    description["sky"] = write("sky.hdr", bytes);
    description["sky_light_gain"] = round_to_digits(sky.shade_lift, 3);
    const Vec3 local = to_sun * survey_.frame.axes;
    const Vec2 place = place_of_direction(local);
    const double strongest = std::max({sky.sunlight.r, sky.sunlight.g, sky.sunlight.b, 1e-9F});
    description["sun"] = {{"toward", rounded_triple(y_up(local))},
                          {"azimuth", round_to_digits(std::fmod(450 - place.x, 360), 6)},
                          {"elevation", round_to_digits(place.y, 6)},
                          {"color", rounded_triple(Vec3(sky.sunlight) / strongest)},
                          {"irradiance", round_to_digits(pi * strongest, 4)}};
}

void RegionFiles::write_layers() {
    files_.add_folder(folder_ / (prefix_ + "layers"));
    const auto add = [&](const LayerLook& look, const std::optional<Color>& color) {
        const std::string stem = fmt::format("layers/{}_", look.name);
        nlohmann::ordered_json layer{{"name", look.name},
                                     {"tile_size", look.meters * options_.scale},
                                     {"roughness", round_to_digits(look.roughness, 3)}};
        const Image normals = layer_normals(look);
        const PngSource source{&normals, options_.target == Engine::unreal
                                             ? PngContent::green_reversed
                                             : PngContent::all};
        layer["normal"] = write(stem + "normal.png", encode_pngs({&source, 1}, {}).front());
        if (!color) return layer;
        layer["color"] = write(stem + "color.png", encode_png(layer_color(look, *color)));
        layer["gray"] = write(stem + "gray.png", encode_png(layer_color(look, {Vec3f(0.5F)})));
        return layer;
    };
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        if (const auto& color = survey_.paint.layer_colors[layer])
            description["layers"].push_back(add(layer_looks[layer], color));
    }
    description["ripples"] = add(water_look, std::nullopt);
}

void RegionFiles::write_props(const RegionProps& props, std::vector<std::string>& notices,
                              const Progress& progress) {
    if (props.models.empty()) return;
    std::string list = "model,kind,x,y,z,qx,qy,qz,qw,scale\n";
    std::size_t count = 0;
    nlohmann::ordered_json kinds = nlohmann::ordered_json::object();
    for (const RegionModel& model : props.models) {
        const std::string names = csv_text_cell(model.name) + ',' + csv_text_cell(model.kind);
        for (const auto& [position, q, scale] : model.placements) {
            report_seldom(progress.part(0, 0), count++, SIZE_MAX);
            const Vec3f p = position * options_.scale;
            fmt::format_to(std::back_inserter(list),
                           "{},{},{},{},{:.5f},{:.5f},{:.5f},{:.5f},{:.4g}\n", names, p.x, p.y, p.z,
                           q.x, q.y, q.z, q.w, scale);
        }
        kinds[model.kind] = kinds.value(model.kind, std::size_t{0}) + model.placements.size();
    }
    const std::string models = prefix_ + "models" + extension_of(options_.format);
    write_asset(prop_library(props, survey_.planet.settings().name + " models", options_.target),
                models, notices, progress);
    description["props"] = {
        {"list", write("props.csv", list)}, {"models", models}, {"count", count}, {"kinds", kinds}};
    if (!props.covers.empty()) files_.add_folder(folder_ / (prefix_ + "cover"));
    ModelNames names(Engine::any);
    for (const CoverMap& cover : props.covers)
        description["cover"].push_back(
            {{"kind", cover.kind},
             {"map", write_gray("cover/" + file_safe(names.claim(cover.kind)) + ".png", cover.size,
                                cover.shares)},
             {"per_square_meter_at_white",
              round_to_digits(cover.density / (options_.scale * options_.scale), 6)},
             {"listed_within", round_to_digits(cover.listed * options_.scale, 6)}});
}

void RegionFiles::write_description(const std::string& name) {
    write(name,
          description.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n');
}

}  // namespace nebula
