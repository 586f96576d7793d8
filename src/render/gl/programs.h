#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <glm/mat3x3.hpp>

#include "render/gl/gl_objects.h"

namespace nebula::gl {

/// Macros that pick a shader's features. Software drivers run both sides of every branch, so a
/// feature that is not wanted has to be compiled out.
using Switches = std::vector<std::pair<const char*, int>>;

class Program {
public:
    /// Takes the names of files in shaders/. Throws Failure.
    Program(std::string_view vertex_file, std::string_view fragment_file,
            const std::string& macros);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(name_); }

    void use() const { glUseProgram(name_); }

    // The program must be in use. Uniforms that it lacks are skipped.
    void set(const char* uniform, int value);
    void set(const char* uniform, double value);
    void set(const char* uniform, const Vec2f& value);
    void set(const char* uniform, const Vec3f& value) { set(uniform, std::span(&value, 1)); }
    void set(const char* uniform, const glm::vec4& value) { set(uniform, std::span(&value, 1)); }
    void set(const char* uniform, std::span<const Vec3f> values);
    void set(const char* uniform, std::span<const glm::vec4> values);
    void set(const char* uniform, const glm::mat3& value);
    void set(const char* uniform, const Texture& texture);

private:
    struct Uniform {
        GLint location = -1;
        GLenum unit = 0;  ///< For a sampler, once it has one.
    };
    Uniform& find(std::string_view uniform);

    GLuint name_;
    std::map<std::string, Uniform, std::less<>> uniforms_;
    GLenum units_ = 0;
};

/// Compiles each program when it is first asked for.
class Programs {
public:
    Program& use(std::string_view vertex_file, std::string_view fragment_file,
                 const Switches& switches = {});

    /// For a shader that runs on every pixel of the viewport, with fill().
    Program& use(std::string_view fragment_file, const Switches& switches = {}) {
        return use("screen.vert", fragment_file, switches);
    }
    void fill() const { draw_quads(1); }

    /// For a vertex shader that places them by itself.
    void draw_quads(GLsizei count) const { no_vertices_.draw_quads(count); }

private:
    std::map<std::string, Program> compiled_;
    Geometry no_vertices_;
};

}  // namespace nebula::gl
