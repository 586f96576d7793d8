#include "export/model/model_export.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/fields/typed_units.h"
#include "core/text.h"
#include "export/maps/maps.h"
#include "export/model/body_model.h"
#include "export/model/engine_fit.h"
#include "export/model/formats/model_files.h"
#include "export/model/formats/texture_files.h"
#include "export/model/model_names.h"
#include "export/model/orbit_animation.h"
#include "export/model/shader_kit.h"
#include "scene/appearance.h"
#include "scene/saving.h"
#include "simulation/model/central_pair.h"

namespace nebula {
namespace fs = std::filesystem;
namespace {

/// Its importer replaces an animation's keys with so many a second.
constexpr double godot_frame_rate = 30;

struct ExportedBody {
    AssetNode node;
    const Planet* planet = nullptr;  ///< Null for a point.
    double radius = 0;               ///< In the model's units.
    bool shines = false;
    std::optional<BodyModel> model;
};

class ModelExport {
public:
    ModelExport(const ExportOptions& wishes, fs::path path, std::vector<fs::path> inputs)
        : options(settled(wishes, report.notices)),
          scale(options.scale * options.units_per_meter()),
          files(std::move(inputs)),
          path_(std::move(path)),
          // First, so that a bad path does not cost a long bake.
          first_file_(files.open(path_)),
          names_(options.target) {}

    void add_body(const std::string& name, const Planet* planet, double radius, bool shines,
                  const Placement& placement = {}) {
        const double size = radius * scale;
        if (std::max(size, length(placement.position)) > 1e18 ||
            (planet != nullptr && size < 1e-12))
            throw InputError(
                fmt::format("at this scale {} does not fit a model's single precision; choose a "
                            "scale that brings it nearer to 1",
                            quote(name)));
        bodies.push_back(
            {{.name = names_.claim(name), .placement = placement}, planet, size, shines});
    }

    /// `on_first_level` gets the model at its finest, with no collider.
    void write_levels(
        const std::string& name, const Progress& progress,
        const std::function<void(const Asset&, const Progress&)>& on_first_level = {}) {
        share_triangles();
        const auto levels = static_cast<std::size_t>(options.lods);
        const bool grouped = options.target == Engine::unity && options.format == ModelFormat::fbx;
        Asset asset = roots(name);
        for (std::size_t level = 0; level < levels; ++level) {
            const double share = std::pow(0.25, level);
            const Progress stage = progress.part(1 - share, level + 1 < levels ? 1 - share / 4 : 1);
            const std::string suffix = level > 0 ? fmt::format("_LOD{}", level) : "";
            for_bodies(asset, [&](BodyModel& model, PartSink sink) {
                sink.texture_suffix = suffix;
                if (grouped && levels > 1) sink.node_suffix = fmt::format("_LOD{}", level);
                model.add_next_level(sink, report,
                                     stage.part(0, 0.75).item(sink.root, bodies.size()));
            });
            if (level == 0 && on_first_level) on_first_level(asset, stage.part(0.75, 0.75));
            if (level == 0) add_colliders(asset, stage.part(0.75, 0.8));
            if (grouped && level + 1 < levels) continue;
            write(std::exchange(asset, roots(name)), grouped ? "" : suffix, stage.part(0.8, 1));
            stage.report(1);
        }
    }

    ExportReport finish() {
        files.commit();
        report.list_files(files.paths());
        return std::move(report);
    }

    ExportReport report;
    const ExportOptions options;
    const double scale;  ///< The model's units to one of the file's.
    OutputSet files;
    std::vector<ExportedBody> bodies;

private:
    /// A smooth sphere needs fewer than a body with terrain.
    void share_triangles() {
        const auto weight = [](const ExportedBody& body) -> std::size_t {
            return body.planet == nullptr                                            ? 0
                   : body.planet->shape().lowest() == body.planet->shape().highest() ? 1
                                                                                     : 5;
        };
        std::size_t weights = 0;
        std::size_t least = 0;
        for (const ExportedBody& body : bodies) {
            weights += weight(body);
            least += body.planet != nullptr ? BodyModel::least_triangles : 0;
        }
        const auto budget = static_cast<std::size_t>(options.triangles.value_or(least));
        if (budget < least)
            throw InputError(fmt::format(
                "{} triangles are too few for so many bodies; choose {} or more", budget, least));
        for (ExportedBody& body : bodies) {
            if (body.planet == nullptr) continue;
            const std::size_t share =
                BodyModel::least_triangles +
                (budget - least) * weight(body) / std::max<std::size_t>(weights, 1);
            body.model.emplace(*body.planet, options,
                               options.triangles ? std::optional(share) : std::nullopt,
                               body.shines);
        }
    }

    /// With a node for each body, in order.
    Asset roots(const std::string& name) const {
        Asset asset{name};
        for (const ExportedBody& body : bodies) asset.nodes.push_back(body.node);
        return asset;
    }

    template <class Task>
    void for_bodies(Asset& asset, const Task& task) {
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            if (bodies[i].model) task(*bodies[i].model, PartSink{asset, i, bodies[i].radius});
        }
    }

    void add_colliders(Asset& asset, const Progress& progress) {
        if (options.collider == ColliderKind::none) return;
        const bool inside = hides_colliders(options);
        Asset apart = roots(asset.name);
        for_bodies(inside ? asset : apart, [&](BodyModel& model, const PartSink& sink) {
            model.add_collider(sink, report, progress.item(sink.root, bodies.size()));
            sink.asset.nodes.back().hidden = inside && options.target == Engine::unity;
        });
        if (!inside) write(std::move(apart), "_collider", progress.part(1, 1));
    }

    void write(Asset asset, const std::string& suffix, const Progress& progress) {
        if (asset.meshes.empty() &&
            std::ranges::any_of(bodies, [](const ExportedBody& b) { return b.planet != nullptr; }))
            throw InputError(
                suffix.empty()
                    ? "there is none of the chosen parts here; choose others, such as terrain"
                    : "props have no levels of detail; choose other parts too, or one level");
        fit_to_engine(asset, options, report.notices);
        for (const AssetTexture& texture : asset.textures)
            report.textures.push_back(
                {file_name(texture), texture.image.width, texture.image.height});
        write_model(asset, options, path_, suffix,
                    suffix.empty() ? first_file_ : files.open(with_suffix(path_, suffix)), files,
                    progress);
    }

    fs::path path_;
    OutputFile& first_file_;
    ModelNames names_;
};

void animate(const Scene& scene, const Center& origin, ModelExport& job, const Progress& progress) {
    const System& system = scene.system;
    const AnimationLimits limits =
        job.options.target == Engine::godot
            ? limits_when_sampled(godot_frame_rate * job.options.duration)
            : AnimationLimits{};
    const AnimationSpans spans = animation_spans(system, limits);
    const double until = job.options.until.value_or(system.time + spans.usual);
    if (until < system.time)
        throw PastLimit("the animation would end before the system's time; choose an end after ",
                        system.time, Bound::lower, Dimension::time, system.units);
    if (until == system.time) return;
    if (const Center pair = central_pair(system);
        origin.empty() && length(center_state(system, pair).velocity) * (until - system.time) >
                              width_of(system, pair))
        job.report.notices.push_back(
            fmt::format("{} drift away together; --relative-to {} keeps them in place",
                        list_of(names_of(system, pair), "and"),
                        quote(fmt::format("{}", fmt::join(names_of(system, pair), ",")))));
    if (job.options.target == Engine::godot && job.options.until &&
        until - system.time > spans.longest)
        job.report.notices.push_back(fmt::format(
            "Godot keeps {} frames a second of an animation, too few for the fastest spin or orbit "
            "here; let it end sooner, or last {:.0f} seconds",
            godot_frame_rate,
            std::ceil(job.options.duration * (until - system.time) / spans.longest)));
    OrbitAnimation animation = animate_orbits(start_simulation(scene, job.report.notices), origin,
                                              until, job.options.duration, job.scale, progress);
    for (std::size_t i = 0; i < job.bodies.size(); ++i)
        job.bodies[i].node.animation = std::move(animation.bodies[i]);
    job.report.animation = {system.time, until,
                            format_quantity(until - system.time, Dimension::time, system.units) +
                                (system.units == Units::si ? "" : " units of time"),
                            job.options.duration, animation.error};
}

}  // namespace

ExportReport export_planet(const Planet& planet, const ExportOptions& options, const fs::path& path,
                           const Progress& progress) {
    if (options.until)
        throw InputError("a planet alone has no motion to animate; export a system that holds it");
    const PlanetSettings& settings = planet.settings();
    ModelExport job(options, path, settings.sources);
    job.add_body(settings.name, &planet, settings.radius, false);
    job.report.radius = settings.radius * options.scale;
    job.write_levels(settings.name, progress, [&](const Asset& asset, const Progress& stage) {
        if (options.shaders)
            write_shader_kit(planet, asset, job.options.compression, settings.radius * job.scale,
                             add_folder_beside(path, "shaders", job.files), job.files, stage);
    });
    if (options.style == MeshStyle::packed) {
        write_maps(planet,
                   {.maps = {MapKind::packed, MapKind::gradient},
                    .cube = true,
                    .width = static_cast<std::size_t>(job.options.texture_size.value_or(1024)),
                    .height_encoding =
                        options.target == Engine::godot ? MapEncoding::exr : MapEncoding::png16},
                   add_folder_beside(path, "maps", job.files), job.files, progress.part(1, 1));
    }
    return job.finish();
}

ExportReport export_scene(const Scene& scene, const ExportOptions& options, const fs::path& path,
                          const Progress& progress, const Center& origin) {
    if (options.shaders || options.style == MeshStyle::packed)
        throw InputError(
            "the shaders and the packed style are for one planet; export its own file");
    const System& system = scene.system;
    ModelExport job(options, path, scene.inputs);
    std::vector<PlanetPointer> surfaces;
    for (std::size_t i = 0; i < system.bodies.size(); ++i) {
        const Body& body = system.bodies[i];
        progress.report(0);
        surfaces.push_back(body.radius > 0 ? body_surface(scene, i, progress.part(0, 0)) : nullptr);
        job.add_body(body.name, surfaces.back().get(), body.radius, shines(scene, i),
                     {y_up(body.state.position - center_state(system, origin).position) * job.scale,
                      y_up(glm::quat_cast(body.spin.axes(system.time)))});
    }
    if (!system.belts.empty() || !system.swarms.empty())
        job.report.notices.emplace_back(
            "belts and swarms are not in the model; `nebula simulate --rocks` lists their rocks");
    if (options.is_gltf()) animate(scene, origin, job, progress.part(0, 0.1));
    job.write_levels(system.name, progress.part(0.1, 1));
    return job.finish();
}

}  // namespace nebula
