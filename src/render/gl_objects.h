#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <epoxy/gl.h>
#include <glm/mat3x3.hpp>

#include "core/image.h"

/// Owners of OpenGL objects. A context must be current while they are made, used and destroyed.
namespace nebula::gl {

class Handle {
public:
    using Generate = void (*)(GLsizei, GLuint*);
    using Delete = void (*)(GLsizei, const GLuint*);

    Handle(Generate generate, Delete destroy) : destroy_(destroy) { generate(1, &name_); }
    Handle(Handle&& other) noexcept
        : name_(std::exchange(other.name_, 0)), destroy_(other.destroy_) {}
    Handle& operator=(Handle&&) = delete;
    ~Handle() { destroy_(1, &name_); }

    GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
    Delete destroy_;
};

class Program {
public:
    /// Both sources get the version line and shaders/common.glsl in front. Throws Failure.
    Program(std::string_view vertex_source, std::string_view fragment_source);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(name_); }

    void use() const { glUseProgram(name_); }

    // The program must be in use.
    void set(const char* uniform, int value) const;
    void set(const char* uniform, float value) const;
    void set(const char* uniform, const Vec2f& value) const;
    void set(const char* uniform, const Vec3f& value) const;
    void set(const char* uniform, std::span<const Vec3f> values) const;
    void set(const char* uniform, const glm::mat3& value) const;

private:
    GLuint name_;
};

/// Vertex attributes, numbered in the order they are added, and perhaps triangles over them.
class Geometry {
public:
    template <class Vector>
    void add_attribute(const std::vector<Vector>& values) {
        add_floats(values.data(), values.size(), sizeof(Vector) / sizeof(float));
    }
    void set_triangles(const std::vector<std::uint32_t>& indices);

    void draw_triangles() const;

    /// A four-vertex strip for each value of the attributes.
    void draw_quads() const;

private:
    void add_floats(const void* values, std::size_t count, GLint components);

    Handle array_{glGenVertexArrays, glDeleteVertexArrays};
    std::vector<Handle> buffers_;
    GLuint attributes_ = 0;
    GLsizei vertices_ = 0;
    GLsizei indices_ = 0;
};

/// With mipmaps. An sRGB image is sampled as linear light.
Handle make_texture(const Image& image, bool srgb);

void bind_texture(GLuint unit, const Handle& texture, GLenum target = GL_TEXTURE_2D);

}  // namespace nebula::gl
