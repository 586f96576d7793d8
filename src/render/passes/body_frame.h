#pragma once

#include "render/cache/body_cache.h"
#include "render/close/cascades.h"
#include "render/passes/frame.h"

namespace nebula {

/// The depths of one body's ground as its first light sees them, finest around the camera.
struct CastShadows {
    const gl::Texture* map = nullptr;
    glm::mat3 axes{1};  ///< From the planet's frame to the light's, whose z points at the light.
    Vec3f focus{0};     ///< In the planet's frame.
    Vec3f warp{0};      ///< See shaders/shadow_warp.glsl.

    void apply(gl::Program& program) const;
};

/// What the programs that light a body and draw its shells all need to know: where it is, what
/// lights it, and what shades it. shaders/lighting.glsl is the other half.
class BodyFrame {
public:
    /// `rank` counts the bodies from 1, the farthest first.
    BodyFrame(const Frame& frame, const ReadyBody& ready, int rank);

    /// Picks the program, with these switches beside those of lighting.glsl, and sets it up.
    gl::Program& use(std::string_view vertex_file, std::string_view fragment_file,
                     gl::Switches switches) const;

    /// Sets what any program that draws it may need: its frame, rank, tint, sea and first light.
    void place(gl::Program& program) const;

    /// Runs the program in use, which has limb.vert, on the pixels between the outlines of the
    /// planet's core and of a sphere that is `outer` radii large.
    void fill_limb(gl::Program& program, double outer, double margin_pixels = 0) const;

    const Frame& frame() const { return frame_; }
    const ReadyBody& ready() const { return ready_; }
    const DrawnBody& body() const { return *ready_.body; }
    const Planet& planet() const { return *ready_.body->surface; }
    int rank() const { return rank_; }

    /// From its center, of all that is solid, in radii.
    double solid_reach() const {
        return std::max(nebula::solid_reach(planet()),
                        ready_.props != nullptr ? ready_.props->reach() : 0);
    }

    /// The same with room for peaks that the survey missed.
    double ground_bound() const {
        return 1.001 * solid_reach() +
               0.5 * (planet().shape().highest() - planet().shape().lowest());
    }

    /// Whether its tiles give light of their own.
    bool glows() const {
        return body().glow == Glow::star || frame_.view.wireframe ||
               tile_glow(*ready_.source.planet) != TileGlow::none;
    }

    /// With no sea, a height that is below all of the ground.
    float sea_level() const {
        const Shape& shape = planet().shape();
        return shape.sea_level().value_or(shape.lowest() - (shape.highest() - shape.lowest()) -
                                          1e-6F);
    }

    // In the planet's frame and radii.
    const Vec3& eye() const { return eye_; }
    std::size_t lights() const { return light_directions_.size(); }
    Vec3 to_light() const { return light_directions_.front(); }
    double altitude() const { return altitude_; }  ///< Above the ground or sea below.

    /// The size of a pixel on the nearest ground, in radii.
    double footprint() const { return altitude_ / frame_.camera.focal_length(); }

    // A close body is drawn in meters from the camera, which floats hold where they matter.
    bool is_close() const { return ready_.is_close; }
    double meters() const;  ///< In a radius.
    Vec3 from_eye(const Vec3& place) const { return (place - eye_) * meters(); }

    std::optional<CastShadows> shadows;
    std::optional<Cascades> cascades;  ///< In their place, for a close body.
    bool quick = false;                ///< Its ground is lit as it is drawn; see can_be_quick().

private:
    void find_occluders(const Vec3& light);
    /// 0 for a thin shell, and 1 for a flat slice of clouds with depth.
    int cloud_steps() const;
    /// From far above, clouds with depth give way to the thin shell: at 0 they are gone.
    double cloud_closeness() const;

    const Frame& frame_;
    const ReadyBody& ready_;
    int rank_;
    Vec3 eye_;
    double altitude_;
    std::vector<Vec3f> light_directions_;
    std::vector<Vec3f> light_colors_;
    double light_size_ = 0;
    std::vector<glm::vec4> occluders_;
    std::vector<Vec3f> occluder_airs_;
};

}  // namespace nebula
