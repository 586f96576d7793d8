#pragma once

#include <array>
#include <map>

#include "population/scatter/lifelike_mesh.h"
#include "render/gl/programs.h"

namespace nebula {

/// The lifelike models on the GPU, each made when it is first drawn.
class ScatterModels {
public:
    struct Model {
        std::array<gl::Geometry, lifelike_shapes> meshes;
        std::size_t triangles = 0;  ///< Of one of them.
        Color stem_color;
        bool is_solid = false;
        Vec3f cylinder{0};  ///< That holds them all: its radius, bottom and top.

        /// What stands in for the meshes from afar: a row of pictures for each of four heights of
        /// the view, with four sides of each shape. See shaders/close/scatter_view.glsl.
        std::optional<gl::Texture> looks;
        std::optional<gl::Texture> normals;
    };

    /// It may change the framebuffer that is bound.
    Model& model(ScatterModel which, gl::Programs& programs);

    /// There once any model is.
    const gl::Texture& sprigs() const { return *sprigs_; }

private:
    void photograph(Model& model, gl::Programs& programs) const;

    std::optional<gl::Texture> sprigs_;
    std::map<ScatterModel, Model> models_;
};

}  // namespace nebula
