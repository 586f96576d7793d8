#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include <glm/vec4.hpp>

#include "core/math/vec.h"
#include "render/gl/driver.h"

/// Owners of OpenGL objects. A context must be current while they are made, used and destroyed.
namespace nebula::gl {

class Handle {
public:
    using Generate = void (*)(GLsizei, GLuint*);
    using Delete = void (*)(GLsizei, const GLuint*);

    Handle(Generate generate, Delete destroy) : destroy_(destroy) { generate(1, &name_); }
    Handle(Handle&& other) noexcept
        : name_(std::exchange(other.name_, 0)), destroy_(other.destroy_) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Handle() { destroy_(1, &name_); }

    GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
    Delete destroy_;
};

inline Texels texels_of(const std::vector<glm::u8vec4>& values) {
    return {GL_RGBA, GL_UNSIGNED_BYTE, values.data()};
}
inline Texels texels_of(const std::vector<glm::vec4>& values) {
    return {GL_RGBA, GL_FLOAT, values.data()};
}
inline Texels texels_of(const std::vector<Vec3f>& values) {
    return {GL_RGB, GL_FLOAT, values.data()};
}

/// It starts out filtered linearly and clamped to its edges.
class Texture {
public:
    /// A cube map's faces follow one another in the data, which is then one byte a texel.
    Texture(GLenum target, GLenum format, const glm::ivec3& size, const Texels& texels);
    Texture(GLenum format, std::size_t width, std::size_t height, const Texels& texels = {})
        : Texture(GL_TEXTURE_2D, format, glm::ivec3(width, height, 1), texels) {}

    void set(GLenum parameter, GLint value) const;
    void repeat() const;
    void make_mipmaps(GLint filter = GL_LINEAR_MIPMAP_LINEAR) const;
    void bind() const { glBindTexture(target_, handle_.name()); }

    GLuint name() const { return handle_.name(); }
    glm::ivec2 size() const { return size_; }

private:
    Handle handle_{glGenTextures, glDeleteTextures};
    GLenum target_;
    glm::ivec2 size_;
};

class Framebuffer {
public:
    /// Throws Failure if the driver has no room.
    explicit Framebuffer(std::initializer_list<const Texture*> colors,
                         const Texture* depth = nullptr);

    /// Also sets the viewport.
    void bind() const;
    GLuint name() const { return handle_.name(); }

private:
    Handle handle_{glGenFramebuffers, glDeleteFramebuffers};
    glm::ivec2 size_;
};

/// A texture to draw into.
struct Canvas {
    Canvas(GLenum format, const glm::ivec2& size)
        : texture(GL_TEXTURE_2D, format, {size, 1}, {}), framebuffer({&texture}) {}

    Texture texture;
    Framebuffer framebuffer;
};

/// Records of floats, and perhaps triangles over them. Each four floats of a record are one
/// attribute, numbered in the order they are added.
class Geometry {
public:
    template <class Record>
    void add_vertices(const std::vector<Record>& records) {
        add(records.data(), records.size(), sizeof(Record), 0);
    }
    template <class Record>
    void add_instances(const std::vector<Record>& records) {
        add(records.data(), records.size(), sizeof(Record), 1);
    }
    /// They must be what was added last.
    template <class Record>
    void replace_instances(const std::vector<Record>& records) {
        glBindBuffer(GL_ARRAY_BUFFER, buffers_.back().name());
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(records.size() * sizeof(Record)),
                     records.data(), GL_STREAM_DRAW);
        instances_ = static_cast<GLsizei>(records.size());
    }
    void set_triangles(const std::vector<std::uint32_t>& indices);

    /// Once for each instance, if there are any.
    void draw_triangles(std::size_t first_index, std::size_t count) const;
    void draw_triangles() const { draw_triangles(0, indices_); }

    /// A four-vertex strip for each instance, or just one.
    void draw_quads() const { draw_quads(instances_); }
    void draw_quads(GLsizei count) const;

private:
    void add(const void* records, std::size_t count, std::size_t bytes_each, GLuint divisor);

    Handle array_{glGenVertexArrays, glDeleteVertexArrays};
    std::vector<Handle> buffers_;
    GLuint attributes_ = 0;
    GLsizei instances_ = 1;
    std::size_t indices_ = 0;
};

/// Switches a capability on for a scope.
class Enabled {
public:
    explicit Enabled(GLenum capability) : capability_(capability) { glEnable(capability); }
    Enabled(const Enabled&) = delete;
    Enabled& operator=(const Enabled&) = delete;
    ~Enabled() { glDisable(capability_); }

private:
    GLenum capability_;
};

/// Blends for a scope: the source plus the destination times `kept`.
class Blending : Enabled {
public:
    explicit Blending(GLenum kept) : Enabled(GL_BLEND) { glBlendFunc(GL_ONE, kept); }
};

/// From the framebuffer that is bound: RGBA bytes, bottom row first. Throws Failure.
void read_pixels(const glm::ivec2& size, void* pixels);

/// Throws Failure if any call has failed since the last check.
void check_errors();

}  // namespace nebula::gl
