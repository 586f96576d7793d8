#pragma once

#include <memory>
#include <string>

#include <glm/mat3x3.hpp>

#include "bake/model.h"

namespace nebula {

/// Builds one binary glTF file, with stock materials. It takes our axes, +Z north, and writes
/// glTF's, +Y up, by a rotation that mirrors nothing.
class GlbWriter {
public:
    explicit GlbWriter(const std::string& scene_name);
    GlbWriter(const GlbWriter&) = delete;
    GlbWriter& operator=(const GlbWriter&) = delete;
    ~GlbWriter();

    /// The radius goes into the vertices, so that the node has no scale for an engine to trip on.
    void add_planet(const std::string& name, const PlanetModel& model, double radius,
                    const Vec3& position, const glm::dmat3& axes, bool shines);

    /// A place with no mesh.
    void add_marker(const std::string& name, const Vec3& position);

    std::string bytes() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace nebula
