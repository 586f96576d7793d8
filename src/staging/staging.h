#pragma once

#include <optional>
#include <span>

#include "staging/facing.h"
#include "staging/framing.h"
#include "staging/scene_appearance.h"

/// Turning a file into a view: camera, lights, and what to draw. Each throws InputError for a shot
/// that cannot be had.
namespace nebula {

struct StagingOptions {
    std::size_t width = 1280;
    std::size_t height = 720;
    std::optional<std::size_t> focus;  ///< A body to fill the picture with.
    bool orbits = false;
    Center
        relative_to;  ///< In whose frame orbits are drawn; with none, each around its own center.
    std::optional<double> span;  ///< How far ahead they go.
    bool markers = false;
    bool labels = false;
    bool habitable_zone = false;
    Shot shot;
    std::optional<double> field_of_view;
    std::optional<Vec3> sun;  ///< In the frame of `shot.from`. It replaces the stars' light.
    bool transparent = false;
    bool clouds = true;  ///< Of the planet or the focus.
};

/// For a scenic shot or a visit, finds the place, and fills in the height, heading and sun that
/// were left open. That takes a second or so. `to_light` is a system's own light, in the planet's
/// frame.
StagingOptions scenic_options(StagingOptions options, const DrawnBody& body,
                              std::optional<Vec3> to_light = {});

/// `turn` is a turntable's angle in degrees. The planet turns under a light that stays. Below 1,
/// `descent` is how far the camera has come on its way down from orbit.
View stage_planet(const PlanetPointer& planet, const StagingOptions& options, double time = 0,
                  double turn = 0, double descent = 1);

/// Sets the exposure as an eye would, for a camera that may be down in a body's air, or in an
/// eclipse.
void adapt_to_air(View& view, const DrawnBody& body, const Vec3& to_light);

/// Enlarges the first bodies of a view, which are those of `now`, where they would be too small to
/// see. It keeps the order of sizes, and stays well clear of each one's primary.
void enlarge_bodies(View& view, const System& now, double factor = 1);

/// Names the first `count` bodies of a view. Where there is not room for all, the larger keep
/// theirs.
void add_labels(View& view, const Simulation& simulation, std::size_t count);

/// What an overview has to show: the view's bodies and paths, and the belts and swarms of `now`.
std::vector<Extent> extents_of(const View& view, const System& now);

/// Without a focus a system is all in view as it is at first, and bodies that would be too small to
/// see are enlarged. The camera then holds still as time goes on.
class SystemStage {
public:
    /// `simulation` is the scene's.
    SystemStage(const Scene& scene, const Simulation& simulation, const StagingOptions& options);

    /// `turn` carries the camera around. A focus that has had an impact passes to its heir.
    View view(const Simulation& simulation, std::span<const Event> impacts = {}, double turn = 0,
              double descent = 1) const;

    bool faces_the_ground() const {
        return outlook_ && first_pitch_ < -2 && options_.shot.is_low();
    }

private:
    View unframed(const Simulation& simulation) const;
    void add_orbits(View& view, const Simulation& simulation) const;
    void choose_outlook(const Simulation& simulation);
    bool frame_swarms(View& view, const DrawnBody& body, double turn) const;
    bool frame_focus(View& view, const Simulation& simulation, double turn, double descent) const;

    StagingOptions options_;
    SceneAppearance appearance_;
    double size_ = 0;
    Camera overview_;
    Vec3 overview_target_{0};
    std::vector<Extent> around_focus_;  ///< Its swarms, from its center.
    std::optional<Outlook> outlook_;
    double first_pitch_ = 0;
};

/// In radians, for a sun that stands in where there is no star.
inline constexpr double stand_in_sun_radius = 0.011;

inline constexpr std::uint32_t impact_color = 0xff5540;

/// Lifts night sides, which the near half of a system shows, and dims stars, which would pass for
/// planets.
void light_for_overview(View& view);

}  // namespace nebula
