#include "render/close/scatter_models.h"

#include "render/cache/scatter_field.h"

namespace nebula {

ScatterModels::Model& ScatterModels::model(ScatterModel which, gl::Programs& programs) {
    if (!sprigs_) {
        sprigs_.emplace(GL_TEXTURE_2D_ARRAY, GL_RGBA8,
                        glm::ivec3(sprig_size, sprig_size, sprig_count),
                        gl::texels_of(paint_sprigs()));
        sprigs_->repeat();
        sprigs_->set(GL_TEXTURE_MAX_LEVEL, 5);
        sprigs_->make_mipmaps(GL_LINEAR_MIPMAP_NEAREST);
    }
    const auto [found, is_new] = models_.try_emplace(which);
    Model& model = found->second;
    if (!is_new) return model;
    for (std::size_t shape = 0; shape < lifelike_shapes; ++shape) {
        const LifelikeMesh mesh = lifelike_mesh(which, shape);
        model.meshes[shape].add_vertices(mesh.vertices);
        model.meshes[shape].set_triangles(mesh.triangles);
        model.meshes[shape].add_instances(std::vector<ScatterInstance>(1));
        model.triangles = mesh.triangles.size() / 3;
        model.stem_color = mesh.stem_color;
        model.is_solid = mesh.is_solid;
        model.cylinder = {std::max(model.cylinder.x, mesh.radius),
                          std::min(model.cylinder.y, mesh.bottom),
                          std::max(model.cylinder.z, mesh.top)};
    }
    photograph(model, programs);
    return model;
}

void ScatterModels::photograph(Model& model, gl::Programs& programs) const {
    constexpr int views = 4;
    const int cell = model.triangles > 1000 ? 128 : 64;
    const glm::ivec3 size(cell * views * int{lifelike_shapes}, cell * views, 1);
    model.looks.emplace(GL_TEXTURE_2D, GL_RGBA8, size, gl::Texels{});
    model.normals.emplace(GL_TEXTURE_2D, GL_RGBA8, size, gl::Texels{});
    const gl::Texture depth(GL_TEXTURE_2D, GL_DEPTH_COMPONENT32F, size,
                            {GL_DEPTH_COMPONENT, GL_FLOAT});
    const gl::Framebuffer target({&*model.looks, &*model.normals}, &depth);
    target.bind();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const gl::Enabled depth_test(GL_DEPTH_TEST);
    gl::Program& program = programs.use("scatter_photo.vert", "scatter_photo.frag");
    program.set("sprigs", *sprigs_);
    program.set("cylinder", model.cylinder);
    for (int i = 0; i < views * views * int{lifelike_shapes}; ++i) {
        const int column = i / views;
        glViewport(column * cell, i % views * cell, cell, cell);
        program.set("view", Vec2f(column % views, i % views));
        model.meshes.at(static_cast<std::size_t>(column / views)).draw_triangles();
    }
    for (const auto* texture : {&*model.looks, &*model.normals}) {
        texture->set(GL_TEXTURE_MAX_LEVEL, 4);
        texture->make_mipmaps(GL_LINEAR_MIPMAP_NEAREST);
    }
}

}  // namespace nebula
