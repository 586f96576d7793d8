#include "export/region/terrain_maps.h"

#include <bit>

#include <fmt/format.h>

#include "core/fields/field_builder.h"
#include "core/text.h"
#include "export/maps/map_file.h"
#include "export/model/model_names.h"
#include "export/png_file.h"
#include "export/region/region_files.h"
#include "export/region/region_tiles.h"

namespace nebula {
namespace {

/// One of the sizes that Unreal recommends for a landscape.
struct LandscapeSize {
    std::size_t vertices;
    std::size_t section;   ///< Quads along its side.
    std::size_t sections;  ///< Along a component's side.
};

constexpr std::array<LandscapeSize, 6> landscape_sizes{
    {{127, 63, 1}, {253, 63, 1}, {505, 63, 1}, {1009, 63, 1}, {2017, 63, 2}, {4033, 63, 2}}};

/// The power of two that is nearest to the wish, within what Unity takes.
std::size_t terrain_cells(std::int64_t width) {
    return std::bit_floor(
        std::clamp<std::size_t>(static_cast<std::size_t>(width) * 10 / 7, 32, 4096));
}

const LandscapeSize& landscape_size(std::int64_t width) {
    return landscape_sizes.at(
        static_cast<std::size_t>(std::max(std::countr_zero(terrain_cells(width)) - 7, 0)));
}

class TerrainWriter {
public:
    TerrainWriter(const Planet& planet, const RegionOptions& region, const TerrainOptions& options,
                  const std::filesystem::path& folder, OutputSet& files, const Progress& progress)
        : options_(options),
          // Unity reads no glTF without a package.
          models_{.format = options.target == Engine::unity ? ModelFormat::fbx : ModelFormat::glb,
                  .target = options.target},
          folder_(folder),
          outputs_(files),
          size_(options.target == Engine::unreal ? landscape_size(options.width).vertices
                                                 : terrain_cells(options.width) + 1),
          survey_(planet, region, size_, terrain_cells(options.width), progress),
          files_(survey_, models_, folder, "", files) {
        const auto [low, high] = std::ranges::minmax(survey_.ground.floor.heights);
        // Whole meters are easy to type, and leave level ground a range.
        lowest_ = std::floor(low);
        span_ = std::max(std::ceil(high) - lowest_, 1.0);
    }

    std::vector<std::string> write(const Progress& progress) {
        files_.description.update({{"resolution", size_},
                                   {"spacing", spacing()},
                                   {"lowest", lowest_},
                                   {"highest", lowest_ + span_}});
        files_.description["color"] =
            files_.write("color.png", encode_png(survey_.paint.color, progress.part(0, 0.02)));
        if (const auto& glow = survey_.paint.glow)
            files_.description["emission"] = files_.write("emission.png", encode_png(*glow));
        files_.write_layers();
        for (std::size_t layer = 0; layer < layer_count; ++layer) {
            if (survey_.paint.layer_colors[layer]) layers_.push_back(layer);
        }
        if (options_.target != Engine::unreal) write_splats();
        if (wants(Engine::unity)) write_for_unity();
        if (wants(Engine::unreal)) write_for_unreal();
        if (wants(Engine::godot)) write_for_godot();
        const std::string name = ModelNames(options_.target).claim(survey_.planet.settings().name);
        write_water(name, progress.part(0.05, 0.1));
        const HeightGrid& floor = survey_.ground.floor;
        files_.write_props(gather_props(
                               survey_, [&](const Vec2& share) { return floor.at(share); }, name,
                               notices_, progress.part(0.1, 0.45)),
                           notices_, progress.part(0.45, 0.5));
        files_.write_sky(progress.part(0.5, 1));
        write_readme();
        files_.write_description("terrain.json");
        return std::move(notices_);
    }

private:
    bool wants(Engine engine) const {
        return options_.target == engine || options_.target == Engine::any ||
               options_.target > Engine::unreal;
    }
    double extent() const { return survey_.frame.extent; }
    double spacing() const { return extent() / static_cast<double>(size_ - 1); }

    /// From 0 at the lowest to 1 at the highest.
    std::vector<float> height_shares(std::size_t row) const {
        std::vector<float> shares(size_);
        for (std::size_t i = 0; i < size_; ++i)
            shares[i] = static_cast<float>(
                (survey_.ground.floor.heights[row * size_ + i] - lowest_) / span_);
        return shares;
    }

    std::string raw_heights(bool from_the_south) const {
        std::string bytes;
        for (std::size_t row = 0; row < size_; ++row) {
            for (const float share : height_shares(from_the_south ? size_ - 1 - row : row)) {
                const auto word = static_cast<std::uint16_t>(std::lround(share * 65535));
                bytes += {static_cast<char>(word & 255U), static_cast<char>(word >> 8U)};
            }
        }
        return bytes;
    }

    /// Four layers to a picture.
    void write_splats() {
        const std::size_t pixels = survey_.paint.color.width;
        for (std::size_t first = 0; first < layers_.size(); first += 4) {
            Image splat(pixels, pixels);
            splat.alpha.resize(pixels * pixels);
            for (std::size_t i = 0; i < splat.alpha.size(); ++i) {
                const auto weights = survey_.paint.weights_at(
                    (Vec2(glm::uvec2(i % pixels, i / pixels)) + 0.5) / static_cast<double>(pixels));
                for (std::size_t channel = 0;
                     channel < std::min<std::size_t>(layers_.size() - first, 4); ++channel)
                    (channel < 3 ? splat.bytes[3 * i + channel] : splat.alpha[i]) =
                        weights[layers_[first + channel]];
            }
            files_.description["splats"].push_back(
                files_.write(fmt::format("splat_{}.png", first / 4), encode_png(splat)));
        }
    }

    void write_for_unity() {
        const double half = extent() / 2;
        files_.description["unity"] = {{"height", files_.write("height.raw", raw_heights(true))},
                                       {"size", {extent(), span_, extent()}},
                                       {"position", {-half, lowest_, -half}}};
        steps_ += fmt::format(
            "\nUnity: Terrain Settings > Import Raw, with height.raw\n"
            "  Depth: Bit 16   Resolution: {}   Byte Order: Windows   Flip Vertically: off\n"
            "  Terrain Size: X {}  Y {}  Z {}\n"
            "  Position of the terrain: X {}  Y {}  Z {}\n"
            "  Control Texture Resolution: {}\n"
            "  +Z is north, so a prop is at x, y, -z, with the rotation -qx, -qy, qz, qw.\n"
            "  The water and the models arrive facing south: turn them by 180 degrees about Y.\n",
            size_, extent(), span_, extent(), -half, lowest_, -half, size_ - 1);
    }

    void write_for_unreal() {
        const auto heights = make_map_file(outputs_.open(folder_ / "height.png"),
                                           MapEncoding::png16, size_, size_, 1);
        for (std::size_t row = 0; row < size_; ++row) heights->write_row(height_shares(row));
        // A height is (value - 32768) / 128 centimeters, times the Z scale.
        const double z_scale = 100 * span_ * 128 / 65535;
        const double middle = 100 * (lowest_ + span_ * 32768 / 65535);
        nlohmann::ordered_json& json =
            files_.description["unreal"] = {{"height", "height.png"},
                                            {"scale", {100 * spacing(), 100 * spacing(), z_scale}},
                                            {"location", {0, 0, middle}}};
        std::vector<std::vector<float>> shares(layers_.size(), std::vector<float>(size_ * size_));
        for (std::size_t i = 0; i < size_ * size_; ++i) {
            const auto weights = survey_.paint.weights_at(survey_.ground.floor.share_of(i));
            for (std::size_t k = 0; k < layers_.size(); ++k)
                shares[k][i] = static_cast<float>(weights[layers_[k]]) / 255;
        }
        for (std::size_t k = 0; k < layers_.size(); ++k)
            json["weights"].push_back(files_.write_gray(
                fmt::format("weight_{}.png", layer_looks[layers_[k]].name), size_, shares[k]));
        steps_ += fmt::format(
            "\nUnreal: Landscape mode > Import from File, with height.png, and a weight_ file for "
            "each layer\n"
            "  Location: X 0  Y 0  Z {:.2f}\n  Scale: X {:.4f}  Y {:.4f}  Z {:.4f}\n",
            middle, 100 * spacing(), 100 * spacing(), z_scale);
        const LandscapeSize& size = landscape_size(options_.width);
        steps_ += size.vertices != size_ ? "  For a size that Unreal takes without resampling, "
                                           "export with the target unreal.\n"
                                         : fmt::format(
                                               "  Section Size: {0}x{0} quads   Sections per "
                                               "Component: {1}x{1}   Components: {2}x{2}\n",
                                               size.section, size.sections,
                                               (size_ - 1) / (size.section * size.sections));
        steps_ +=
            "  +Y is south, so a prop is at 100 x, 100 z, 100 y, with the rotation -qx, -qz, -qy, "
            "qw.\n";
    }

    void write_for_godot() {
        // Terrain3D asks for three channels.
        const auto heights =
            make_map_file(outputs_.open(folder_ / "height.exr"), MapEncoding::exr, size_, size_, 3);
        std::vector<float> row(3 * size_);
        for (std::size_t y = 0; y < size_; ++y) {
            for (std::size_t i = 0; i < row.size(); ++i)
                row[i] = survey_.ground.floor.heights[y * size_ + i / 3];
            heights->write_row(row);
        }
        files_.description["godot"] = {{"height", "height.exr"},
                                       {"r16", files_.write("height.r16", raw_heights(false))}};
        steps_ += fmt::format(
            "\nGodot, with a terrain add-on or a HeightMapShape3D: height.exr holds meters\n"
            "  Size: {0} x {0}   Vertex spacing: {1}   Height scale: 1   Height offset: 0\n"
            "  The first vertex is at X {2}  Z {2}\n"
            "  Or height.r16, with the range {3} to {4}\n"
            "  Props are at x, y, z, as listed.\n",
            size_, spacing(), -extent() / 2, lowest_, lowest_ + span_);
    }

    void write_water(const std::string& name, const Progress& progress) {
        std::vector<float> wet(size_ * size_);
        for (std::size_t i = 0; i < wet.size(); ++i) wet[i] = survey_.ground.is_wet(i) ? 1 : 0;
        if (std::ranges::count(wet, 1.0F) == 0) return;
        Asset asset{.name = name, .nodes = {{name}}};
        if (std::has_single_bit(size_ - 1)) {
            add_region_water(asset, survey_, survey_.ground, models_);
        } else {
            RegionGround even(survey_.planet, survey_.frame, terrain_cells(options_.width) + 1,
                              progress.part(0, 0.5));
            survey_.paint.freeze(even);
            add_region_water(asset, survey_, even, models_);
        }
        files_.description["water"]["mask"] = files_.write_gray("water.png", size_, wet);
        if (asset.meshes.empty()) return;
        const std::string model = "water" + extension_of(models_.format);
        files_.write_asset(std::move(asset), model, notices_, progress.part(0.5, 1));
        files_.description["water"]["model"] = model;
    }

    void write_readme() {
        std::string text = fmt::format(
            "{}: {} m of ground around longitude {}, latitude {}\n\n"
            "With these numbers, the ground or the water at its center is at the origin.\n"
            "terrain.json has the same numbers for scripts, and the manual's regions.md explains "
            "the files.\n{}\nLayers\n",
            survey_.planet.settings().name, extent(), round_to_digits(survey_.options.center.x, 9),
            round_to_digits(survey_.options.center.y, 9), steps_);
        for (std::size_t k = 0; k < layers_.size(); ++k) {
            const LayerLook& look = layer_looks[layers_[k]];
            text += fmt::format("  {}: repeats every {} m", look.name, look.meters);
            text += options_.target == Engine::unreal
                        ? "\n"
                        : fmt::format(", in the {} of splat_{}.png\n",
                                      std::array{"red", "green", "blue", "alpha"}.at(k % 4), k / 4);
        }
        const nlohmann::ordered_json& sun = files_.description["sun"];
        text += fmt::format(
            "\nThe sun is {:.1f} degrees up, and {:.1f} degrees clockwise from north. East is in "
            "the middle of sky.hdr.\n",
            sun["elevation"].get<double>(), sun["azimuth"].get<double>());
        files_.write("README.txt", text);
    }

    const TerrainOptions options_;
    const ExportOptions models_;
    std::filesystem::path folder_;
    OutputSet& outputs_;
    std::size_t size_;  ///< Vertices along a side.
    const RegionSurvey survey_;
    RegionFiles files_;
    double lowest_ = 0;
    double span_ = 1;
    std::vector<std::size_t> layers_;  ///< Those that the region has.
    std::string steps_;
    std::vector<std::string> notices_;
};

}  // namespace

const Table& terrain_options_table() {
    using T = TerrainOptions;
    static const Table table = make_table<T>(
        "Height and splat maps for an engine's own terrain.",
        {field("target", &T::target,
               "The engine that they are for. Any writes the files of all three.",
               {"any", "godot", "unity", "unreal"}),
         field("width", &T::width, "In pixels. The nearest size that the engine takes is used.")
             .range(32, 4097)});
    return table;
}

std::vector<std::string> write_terrain_maps(const Planet& planet, const RegionOptions& region,
                                            const TerrainOptions& options,
                                            const std::filesystem::path& folder, OutputSet& files,
                                            const Progress& progress) {
    return TerrainWriter(planet, region, options, folder, files, progress.part(0, 0.2))
        .write(progress.part(0.2, 1));
}

}  // namespace nebula
