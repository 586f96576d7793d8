#include "export/region/region_export.h"

#include <bit>
#include <map>

#include <fmt/core.h>

#include "export/model/engine_fit.h"
#include "export/model/formats/model_files.h"
#include "export/model/formats/texture_files.h"
#include "export/model/model_names.h"
#include "export/region/prop_scene.h"
#include "export/region/region_files.h"

namespace nebula {
namespace fs = std::filesystem;
namespace {

struct RegionSizes {
    std::size_t cells;      ///< Along its side, as are the pixels.
    std::size_t triangles;  ///< Of the ground.
    std::size_t pixels;
    FineCounts fine;
};

RegionSizes sizes_for(const ExportOptions& wishes, double extent,
                      std::vector<std::string>& notices) {
    static constexpr std::array<RegionSizes, 4> budgets{
        {{1024, 600'000, 2048, {2500, 7500}},
         {512, 60'000, 1024, {150, 850}},
         {1024, 400'000, 2048, {1000, 4000}},
         {2048, 2'000'000, 4096, {10'000, 20'000}}}};
    const Budget budget = wishes.budget == Budget::none && wishes.target == Engine::web
                              ? Budget::mobile
                              : wishes.budget;
    RegionSizes sizes = budgets.at(static_cast<std::size_t>(budget));
    // On a small region, nobody would see more.
    const auto steps = [&](double meters) {
        return std::bit_ceil(
            static_cast<std::size_t>(std::clamp(extent * wishes.scale / meters, 256.0, 4096.0)));
    };
    sizes.cells = std::min(sizes.cells, steps(0.25));
    sizes.pixels = std::min(sizes.pixels, steps(0.05));
    if (wishes.resolution) {
        sizes.cells = std::bit_ceil(
            std::max<std::size_t>(static_cast<std::size_t>(*wishes.resolution) - 1, 2));
        sizes.triangles = SIZE_MAX;
        if (static_cast<std::int64_t>(sizes.cells) + 1 != *wishes.resolution)
            notices.push_back(fmt::format(
                "a region's resolution is a power of two plus one, so it is {}", sizes.cells + 1));
    }
    if (wishes.triangles) sizes.triangles = static_cast<std::size_t>(*wishes.triangles);
    if (wishes.texture_size) sizes.pixels = static_cast<std::size_t>(*wishes.texture_size);
    // An OBJ file has every triangle of every prop in full.
    if (wishes.format == ModelFormat::obj || wishes.prop_layout == PropLayout::merged)
        sizes.fine = {sizes.fine[0] / 16, sizes.fine[1] / 16};
    return sizes;
}

ExportOptions settled_for_region(ExportOptions wishes, std::vector<std::string>& notices) {
    if (wishes.format == ModelFormat::stl)
        throw InputError(
            "a region is an open sheet, which cannot be printed; choose GLB, glTF, FBX or OBJ");
    if (wishes.style != MeshStyle::textured || wishes.shaders || wishes.until)
        throw InputError(
            "other styles, the shaders and an animation are for whole planets; leave them out with "
            "a region");
    if (wishes.collider == ColliderKind::sphere || wishes.collider == ColliderKind::hull)
        throw InputError("a region's collider is its visible ground; choose mesh or none");
    if (!wishes.terrain && !wishes.ocean && !wishes.props)
        throw InputError("that leaves only the sky; also choose terrain, ocean or props");
    if (!(wishes.scale >= 1e-9 && wishes.scale <= 1e9))
        throw InputError(
            "at this scale a region does not fit a model's single precision; choose a scale nearer "
            "to 1");
    if (wishes.collider == ColliderKind::automatic) wishes.collider = ColliderKind::mesh;
    return settled(wishes, notices);
}

class RegionExport {
public:
    RegionExport(const Planet& planet, const RegionOptions& region, const ExportOptions& wishes,
                 const fs::path& path, const Progress& progress)
        : options_(settled_for_region(wishes, report_.notices)),
          sizes_(sizes_for(wishes, region.extent, report_.notices)),
          path_(path),
          name_(ModelNames(options_.target).claim(planet.settings().name)),
          outputs_(planet.settings().sources),
          // First, so that a bad path does not cost a long bake.
          first_file_(outputs_.open(path)),
          survey_(planet, region, sizes_.cells + 1, sizes_.pixels, progress.part(0, 0.8)),
          tiling_(survey_),
          tiles_(survey_, sizes_.triangles, progress.part(0.8, 1)),
          files_(survey_, options_, path.parent_path(), path.stem().string() + '_', outputs_) {}

    ExportReport write(const Progress& progress) {
        if (options_.props)
            props_ = gather_props(
                survey_, [&](const Vec2& share) { return tiles_.mesh().height_at(share); }, name_,
                report_.notices, progress.part(0, 0.3));
        files_.description["model"] = path_.filename().string();
        files_.description["tiles_across"] = tiling_.across;
        write_levels(progress.part(0.3, 0.5));
        files_.write_props(props_, report_.notices, progress.part(0.5, 0.55));
        if (options_.terrain) files_.write_layers();
        if (options_.atmosphere || options_.clouds || options_.rings)
            files_.write_sky(progress.part(0.55, 1));
        if (options_.target == Engine::any || options_.target == Engine::blender)
            write_blender_script();
        files_.write_description("region.json");
        progress.report(1);
        outputs_.commit();
        report_.list_files(outputs_.paths());
        return std::move(report_);
    }

private:
    Asset with_root(Asset asset = {}) const {
        asset.name = name_;
        asset.nodes = {{name_}};
        return asset;
    }

    void write_levels(const Progress& progress) {
        const std::size_t levels = options_.terrain ? static_cast<std::size_t>(options_.lods) : 1;
        const bool grouped =
            options_.target == Engine::unity && options_.format == ModelFormat::fbx;
        Asset asset = with_root(props_.looks);
        for (std::size_t level = 0; level < levels; ++level) {
            const Progress stage = progress.item(level, levels);
            const std::string suffix = fmt::format("_LOD{}", level);
            if (level > 0) tiles_.coarsen();
            if (options_.terrain) {
                const auto [largest, typical] = tiles_.error();
                report_.parts.push_back(
                    {.name = name_ + "_terrain",
                     .level = level,
                     .triangles =
                         tiles_.add_ground(asset, options_, grouped && levels > 1 ? suffix : ""),
                     .error = MeshError{largest * options_.scale, typical * options_.scale},
                     .kind = "terrain"});
            }
            if (level == 0) add_all_but_the_ground(asset, stage.part(0.1, 0.5));
            if (grouped && level + 1 < levels) continue;
            if (asset.meshes.empty())
                throw InputError(
                    "there is none of the chosen parts here; choose others, such as terrain");
            for (const AssetTexture& texture : asset.textures)
                report_.textures.push_back(
                    {file_name(texture), texture.image.width, texture.image.height});
            const bool first = grouped || level == 0;
            files_.write_asset(std::exchange(asset, with_root()),
                               with_suffix(path_, first ? "" : suffix).filename().string(),
                               report_.notices, stage.part(0.5, 1), first ? &first_file_ : nullptr);
        }
    }

    void add_all_but_the_ground(Asset& asset, const Progress& progress) {
        if (const std::size_t triangles =
                options_.ocean ? add_region_water(asset, survey_, survey_.ground, options_) : 0;
            triangles > 0)
            report_.parts.push_back(
                {.name = name_ + "_water", .level = 0, .triangles = triangles, .kind = "ocean"});
        std::size_t count = 0;
        for (const RegionModel& model : props_.models) count += model.placements.size();
        if (count > 0)
            report_.parts.push_back(
                {.name = name_ + "_props",
                 .level = 0,
                 .triangles = add_region_props(asset, props_, tiling_, options_.prop_layout,
                                               sizes_.fine, progress.part(0, 0.6)),
                 .props = count,
                 .kind = "props"});
        if (options_.collider == ColliderKind::none) return;
        if (hides_colliders(options_)) return add_colliders(asset);
        Asset apart = with_root();
        add_colliders(apart);
        if (apart.meshes.empty()) return;
        const std::string name = with_suffix(path_, "_collider").filename().string();
        files_.description["collider"] = name;
        files_.write_asset(std::move(apart), name, report_.notices, progress.part(0.6, 1));
    }

    void add_colliders(Asset& asset) {
        const auto add = [&](const char* part, std::vector<AssetMesh> meshes) {
            ExportReport::Part row{fmt::format("{}_{}_collider", name_, part)};
            for (std::size_t tile = 0; tile < meshes.size(); ++tile) {
                AssetMesh& mesh = meshes[tile];
                if (mesh.triangles.empty()) continue;
                row.triangles += mesh.triangles.size() / 3;
                const std::string name = mesh.name =
                    collider_name(fmt::format("{}_{}_{}", name_, part, tiling_.label(tile)), "",
                                  ColliderKind::mesh, options_.target);
                asset.nodes.push_back({.name = name,
                                       .parent = 0,
                                       .mesh = add_to(asset.meshes, std::move(mesh)),
                                       .hidden = hides_colliders(options_)});
            }
            if (row.triangles > 0) report_.parts.push_back(std::move(row));
        };
        std::vector<AssetMesh> ground;
        for (std::size_t tile = 0; options_.terrain && tile < tiling_.count(); ++tile)
            ground.push_back(tiles_.collider(tile));
        add("terrain", std::move(ground));
        add("props", prop_colliders(props_, tiling_));
    }

    void write_blender_script() {
        static const std::map<std::string, std::string_view> texts{
#include "blender.inc"
        };
        if (options_.compression == Compression::all ||
            options_.prop_layout == PropLayout::instanced)
            return;
        for (const auto& [name, text] : texts) files_.write(name, text);
    }

    ExportReport report_;
    const ExportOptions options_;
    RegionSizes sizes_;
    fs::path path_;
    std::string name_;
    OutputSet outputs_;
    OutputFile& first_file_;
    const RegionSurvey survey_;
    const RegionTiling tiling_;
    RegionTiles tiles_;
    RegionFiles files_;
    RegionProps props_;
};

}  // namespace

ExportReport export_region(const Planet& planet, const RegionOptions& region,
                           const ExportOptions& options, const fs::path& path,
                           const Progress& progress) {
    return RegionExport(planet, region, options, path, progress.part(0, 0.3))
        .write(progress.part(0.3, 1));
}

}  // namespace nebula
