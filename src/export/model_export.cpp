#include "export/model_export.h"

#include "export/glb_writer.h"
#include "scene/appearance.h"

namespace nebula {
namespace {

PlanetModel bake(const Planet& planet, const ExportOptions& options, const Progress& progress) {
    const bool plain = planet.is_plain();
    const auto resolution =
        static_cast<std::size_t>(planet.settings().resolution.value_or(plain ? 33 : 129));
    return bake_model(planet, options.resolution.value_or(resolution),
                      options.texture_size.value_or(plain ? 64 : 1024), progress.part(0, 0.6));
}

}  // namespace

ExportedModel export_planet(const Planet& planet, const ExportOptions& options,
                            const Progress& progress) {
    const PlanetSettings& settings = planet.settings();
    const PlanetModel model = bake(planet, options, progress);
    GlbWriter writer(settings.name);
    writer.add_planet(settings.name, model, settings.radius, Vec3(0), glm::dmat3(1), false);
    progress.report(1);
    return {writer.bytes(), model.triangles.size() / 3};
}

ExportedModel export_scene(const Scene& scene, const ExportOptions& options,
                           const Progress& progress) {
    const std::vector<Body>& bodies = scene.system.bodies;
    GlbWriter writer(scene.system.name);
    std::size_t triangles = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Body& body = bodies[i];
        if (body.radius == 0) {
            writer.add_marker(body.name, body.state.position);
            continue;
        }
        const PlanetModel model =
            bake(*body_surface(scene, i), options, progress.item(i, bodies.size()));
        writer.add_planet(body.name, model, body.radius, body.state.position,
                          body.spin.axes(scene.system.time), shines(scene, i));
        triangles += model.triangles.size() / 3;
    }
    progress.report(1);
    return {writer.bytes(), triangles};
}

}  // namespace nebula
