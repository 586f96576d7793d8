#include "render/close/scatter_pass.h"

namespace nebula {

void ScatterPass::prepare(const BodyFrame& body) {
    const Frame& frame = body.frame();
    near_.clear();
    for (const ScatterField::Layer& layer : body.ready().scatter->layers()) {
        Near& near = near_.emplace_back();
        if (layer.shown.empty()) continue;
        const auto triangles =
            static_cast<double>(models_.model(layer.kind.model, frame.programs).triangles);
        const double pixels =
            std::min(2.4 * std::sqrt(triangles), 120.0) * frame.quality.mesh_scatter;
        near.range = std::min(layer.kind.size * frame.view.camera.focal_length() / pixels,
                              0.3 * layer.range);
        for (const ScatterField::Block* block : layer.shown) {
            const Vec3 middle = body.from_eye(block->middle);
            if (length(middle) - block->reach > 3.3 * near.range) continue;
            for (ScatterInstance instance : block->instances) {
                instance.offset = middle + Vec3(instance.offset);
                if (length(instance.offset) < 1.1 * near.range * instance.size / layer.kind.size)
                    near.instances.at(static_cast<std::size_t>(instance.shape)).push_back(instance);
            }
        }
    }
}

void ScatterPass::draw_layers(const BodyFrame& body, const Cascade* cascade, bool glows) {
    const Frame& frame = body.frame();
    const auto shows = [&](const Vec3& center, double radius) {
        return cascade != nullptr
                   ? cascade->holds(center, radius)
                   : frame.camera.sees(body.body().axes * center * frame.camera.axes, radius);
    };
    for (std::size_t number = 0; number < near_.size(); ++number) {
        const ScatterField::Layer& layer = body.ready().scatter->layers()[number];
        const double texels = cascade != nullptr ? layer.kind.size / cascade->texel : HUGE_VAL;
        if (layer.shown.empty() || texels < 2.5) continue;
        // In a coarse shadow map a picture does as well as a mesh.
        const bool meshes = texels > 200 || (cascade != nullptr && cascade->number == 0);
        ScatterModels::Model& model = models_.model(layer.kind.model, frame.programs);
        const auto use = [&](const char* vertex_file, const char* fragment_file) -> gl::Program& {
            gl::Program& program =
                frame.programs.use(vertex_file, fragment_file,
                                   {{"CLOSE", 1}, {"CAST", cascade != nullptr}, {"GLOWS", glows}});
            body.place(program);
            if (cascade != nullptr) cascade->aim(program);
            program.set("stem_color", model.stem_color.rgb);
            program.set("solid", model.is_solid ? 1.0 : 0.0);
            program.set("cylinder", model.cylinder);
            program.set("ranges", Vec3f(meshes ? near_[number].range / layer.kind.size : 0,
                                        layer.range / layer.kind.size, layer.range));
            return program;
        };
        for (std::size_t shape = 0; meshes && shape < lifelike_shapes; ++shape) {
            std::vector<ScatterInstance> seen;
            std::ranges::copy_if(
                near_[number].instances[shape], std::back_inserter(seen),
                [&](const ScatterInstance& one) { return shows(one.offset, 1.2 * one.size); });
            if (seen.empty()) continue;
            use("scatter_mesh.vert", "scatter_mesh.frag").set("sprigs", models_.sprigs());
            model.meshes[shape].replace_instances(seen);
            model.meshes[shape].draw_triangles();
        }
        gl::Program& program = use("scatter_card.vert", "scatter_card.frag");
        program.set("looks", *model.looks);
        program.set("normals", *model.normals);
        for (const ScatterField::Block* block : layer.shown) {
            const Vec3 middle = body.from_eye(block->middle);
            if (!shows(middle, block->reach) || length(middle) - block->reach > layer.range)
                continue;
            program.set("block_middle", Vec3f(middle));
            block->geometry->draw_quads();
        }
    }
}

void ScatterPass::draw(const BodyFrame& body, bool glows) {
    (glows ? body.frame().targets.glowing : body.frame().targets.unlit).bind();
    draw_layers(body, nullptr, glows);
}

void ScatterPass::cast(const BodyFrame& body, const Cascade& cascade) {
    draw_layers(body, &cascade, false);
}

}  // namespace nebula
