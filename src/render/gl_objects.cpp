#include "render/gl_objects.h"

#include <array>
#include <string>

#include "core/errors.h"

namespace nebula::gl {
namespace {

constexpr std::string_view common_source =
#include "common.glsl.inc"
    ;

void attach_shader(GLuint program, GLenum stage, std::string_view source) {
    const std::string text =
        "#version 410 core\n" + std::string(common_source) + "#line 1\n" + std::string(source);
    const char* pointer = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &pointer, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == GL_FALSE)
        throw Failure(std::string("the graphics driver refuses a shader: ") + log.data());
}

}  // namespace

Program::Program(std::string_view vertex_source, std::string_view fragment_source)
    : name_(glCreateProgram()) {
    attach_shader(name_, GL_VERTEX_SHADER, vertex_source);
    attach_shader(name_, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(name_);
    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    std::array<char, 2048> log{};
    glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
    if (linked == GL_FALSE)
        throw Failure(std::string("the graphics driver refuses a program: ") + log.data());
}

void Program::set(const char* uniform, int value) const {
    glUniform1i(glGetUniformLocation(name_, uniform), value);
}

void Program::set(const char* uniform, float value) const {
    glUniform1f(glGetUniformLocation(name_, uniform), value);
}

void Program::set(const char* uniform, const Vec2f& value) const {
    glUniform2f(glGetUniformLocation(name_, uniform), value.x, value.y);
}

void Program::set(const char* uniform, const Vec3f& value) const {
    set(uniform, std::span(&value, 1));
}

void Program::set(const char* uniform, std::span<const Vec3f> values) const {
    if (values.empty()) return;
    glUniform3fv(glGetUniformLocation(name_, uniform), static_cast<GLsizei>(values.size()),
                 &values[0].x);
}

void Program::set(const char* uniform, const glm::mat3& value) const {
    glUniformMatrix3fv(glGetUniformLocation(name_, uniform), 1, GL_FALSE, &value[0].x);
}

void Geometry::add_floats(const void* values, std::size_t count, GLint components) {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffers_.emplace_back(glGenBuffers, glDeleteBuffers).name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * sizeof(float)) * components,
                 values, GL_STATIC_DRAW);
    glVertexAttribPointer(attributes_, components, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(attributes_++);
    vertices_ = static_cast<GLsizei>(count);
}

void Geometry::set_triangles(const std::vector<std::uint32_t>& indices) {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER,
                 buffers_.emplace_back(glGenBuffers, glDeleteBuffers).name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 static_cast<GLsizeiptr>(indices.size() * sizeof(std::uint32_t)), indices.data(),
                 GL_STATIC_DRAW);
    indices_ = static_cast<GLsizei>(indices.size());
}

void Geometry::draw_triangles() const {
    glBindVertexArray(array_.name());
    glDrawElements(GL_TRIANGLES, indices_, GL_UNSIGNED_INT, nullptr);
}

void Geometry::draw_quads() const {
    glBindVertexArray(array_.name());
    for (GLuint attribute = 0; attribute < attributes_; ++attribute)
        glVertexAttribDivisor(attribute, 1);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, attributes_ == 0 ? 1 : vertices_);
}

Handle make_texture(const Image& image, bool srgb) {
    Handle texture(glGenTextures, glDeleteTextures);
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                 static_cast<GLsizei>(image.width), static_cast<GLsizei>(image.height), 0, GL_RGB,
                 GL_UNSIGNED_BYTE, image.bytes.data());
    // Past this level the gutters are gone and the atlas's faces would bleed into each other.
    const int last_level = std::max(0, std::ilogb(static_cast<double>(image.height) / 128));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, last_level);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

void bind_texture(GLuint unit, const Handle& texture, GLenum target) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture.name());
}

}  // namespace nebula::gl
