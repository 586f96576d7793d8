#pragma once

#include <optional>
#include <vector>

#include "render/frame.h"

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

    /// For a picture of several samples, which are averaged as they will look.
    void add_sample(const Frame& frame, int index, int count);
    void average_into(const Frame& frame, GLuint framebuffer) const;

private:
    void tone_map(const Frame& frame, bool encoded, double weight) const;

    gl::Canvas developed_;
    std::optional<gl::Canvas> sum_;
    std::vector<gl::Canvas> bloom_;  ///< Each half as large as the last.
};

}  // namespace nebula
