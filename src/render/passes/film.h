#pragma once

#include <optional>
#include <vector>

#include "render/passes/body_frame.h"

namespace nebula {

/// Turns the scene's light into pixels: bloom, tone mapping and antialiasing.
class Film {
public:
    Film(const glm::ivec2& size, const QualityLevel& quality);

    /// Spreads the light that is brighter than white. It serves all later samples.
    void gather_bloom(const Frame& frame) const;

    /// For a picture of one sample, whose edges are then found and smoothed.
    void develop(const Frame& frame) const;
    void smooth_into(const Frame& frame, GLuint framebuffer) const;

    /// The same, for a picture whose only edges are the limbs of its bodies.
    void develop_into(const Frame& frame, GLuint framebuffer) const;
    void smooth_limb(const BodyFrame& body, GLuint framebuffer) const;

    /// For a picture of several samples, which are averaged as they will look.
    void add_sample(const Frame& frame, int index, int count);
    void average_into(const Frame& frame, GLuint framebuffer) const;

private:
    gl::Program& use_tone_map(const Frame& frame, std::string_view vertex_file, bool encoded,
                              double weight) const;
    gl::Program& use_smoothing(const Frame& frame, std::string_view vertex_file) const;

    gl::Canvas developed_;
    std::optional<gl::Canvas> sum_;
    std::vector<gl::Canvas> bloom_;  ///< Each half as large as the last.
};

}  // namespace nebula
