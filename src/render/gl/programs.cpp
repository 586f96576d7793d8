#include "render/gl/programs.h"

#include <array>

#include <fmt/core.h>

#include "core/graphics_context.h"
#include "render/gl/shader_sources.h"

namespace nebula::gl {
namespace {

GLuint new_program() {
    check_context();
    return glCreateProgram();
}

GLuint attach_shader(GLuint program, GLenum stage, std::string_view file,
                     const std::string& macros) {
    const std::string text = shader_preamble() + macros + shader_source(file);
    const char* pointer = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &pointer, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    return shader;
}

std::string log_of(GLuint name, void (*get_log)(GLuint, GLsizei, GLsizei*, GLchar*)) {
    std::array<char, 2048> log{};
    get_log(name, log.size(), nullptr, log.data());
    return log.data();
}

}  // namespace

Program::Program(std::string_view vertex_file, std::string_view fragment_file,
                 const std::string& macros)
    : name_(new_program()) {
    const GLuint vertex = attach_shader(name_, GL_VERTEX_SHADER, vertex_file, macros);
    const GLuint fragment = attach_shader(name_, GL_FRAGMENT_SHADER, fragment_file, macros);
    glLinkProgram(name_);
    // Only this is asked while all goes well, since in a browser each question is a wait.
    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    const std::string log = linked == GL_FALSE ? log_of(vertex, glGetShaderInfoLog) +
                                                     log_of(fragment, glGetShaderInfoLog) +
                                                     log_of(name_, glGetProgramInfoLog)
                                               : "";
    glDeleteShader(vertex);
    glDeleteShader(fragment);
    if (linked == GL_FALSE)
        throw GraphicsFailure(fmt::format("the graphics driver refuses {} with {}: {}", vertex_file,
                                          fragment_file, log));
}

Program::Uniform& Program::find(std::string_view uniform) {
    if (const auto known = uniforms_.find(uniform); known != uniforms_.end()) return known->second;
    const std::string name(uniform);
    return uniforms_[name] = {glGetUniformLocation(name_, name.c_str())};
}

void Program::set(const char* uniform, int value) {
    glUniform1i(find(uniform).location, value);
}

void Program::set(const char* uniform, double value) {
    glUniform1f(find(uniform).location, static_cast<float>(value));
}

void Program::set(const char* uniform, const Vec2f& value) {
    glUniform2f(find(uniform).location, value.x, value.y);
}

void Program::set(const char* uniform, std::span<const Vec3f> values) {
    if (values.empty()) return;
    glUniform3fv(find(uniform).location, static_cast<GLsizei>(values.size()), &values[0].x);
}

void Program::set(const char* uniform, std::span<const glm::vec4> values) {
    if (values.empty()) return;
    glUniform4fv(find(uniform).location, static_cast<GLsizei>(values.size()), &values[0].x);
}

void Program::set(const char* uniform, const glm::mat3& value) {
    glUniformMatrix3fv(find(uniform).location, 1, GL_FALSE, &value[0].x);
}

void Program::set(const char* uniform, const Texture& texture) {
    Uniform& sampler = find(uniform);
    if (sampler.location < 0) return;
    if (sampler.unit == 0) {
        sampler.unit = ++units_;
        glUniform1i(sampler.location, static_cast<GLint>(sampler.unit));
    }
    glActiveTexture(GL_TEXTURE0 + sampler.unit);
    texture.bind();
}

Program& Programs::use(std::string_view vertex_file, std::string_view fragment_file,
                       const Switches& switches) {
    std::string macros;
    for (const auto& [name, value] : switches)
        macros += fmt::format("#define {} {}\n", name, value);
    const std::string key = fmt::format("{} {} {}", vertex_file, fragment_file, macros);
    Program& program = compiled_.try_emplace(key, vertex_file, fragment_file, macros).first->second;
    program.use();
    return program;
}

}  // namespace nebula::gl
