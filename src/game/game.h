#pragma once

#include "scene/new_system.h"
#include "scene/scene.h"
#include "simulation/run/simulation.h"

namespace nebula {

/// A running system whose bodies and plans a program changes, as one copyable value. What it is
/// told is checked as a file would be; a function that throws InputError has changed nothing.
class Game {
public:
    /// `made` are planet files that are stored nowhere, named from the folder of the scene's file.
    Game(Scene scene, std::vector<std::string>& notices, std::vector<NewFile> made = {});

    /// From what save() gave. Its other files are sought as if the system were at `path`, or else
    /// where it was.
    static Game load(const Sources& sources, const std::string& text,
                     const std::optional<std::string>& path, std::vector<std::string>& notices,
                     const Progress& progress = {});

    /// All that it takes to go on with the same bits, but for the stored files that it names.
    std::string save() const;

    /// Every body that there has been, by its number, as it was last described.
    const Scene& scene() const { return *scene_; }
    Simulation& simulation() { return simulation_; }
    const Simulation& simulation() const { return simulation_; }

    /// The assignments are to the keys of a [[body]]. Returns its number, which is that of a body
    /// of this name that is gone, or else the next.
    std::size_t add_body(const std::string& name, const std::vector<Assignment>& assignments,
                         const PlanetSettings* planet = nullptr, double planet_radius = 0);

    void set_body(std::size_t number, const std::vector<Assignment>& assignments);
    void move_body(std::size_t number, const State& state);
    void remove_body(std::size_t number);

    void set_throttle(std::size_t ship, const Vec3& acceleration, ManeuverFrame frame);

    /// Its number is higher than any before.
    void add_maneuver(const ManeuverSettings& maneuver);

private:
    Game(Scene scene, Simulation simulation, std::vector<NewFile> made, std::size_t maneuvers);

    /// With the living bodies as they are now, and no maneuvers.
    SystemSettings settings_now() const;
    BodySettings body_now(std::size_t number, const System& snapshot) const;
    void keep_unwritten(std::size_t number, const BodySettings& given, Body& body) const;
    void require_alive(std::size_t number) const;
    void put_body(std::size_t number, BodySettings given, std::vector<NewFile> made,
                  bool has_new_planet);

    std::shared_ptr<const Scene> scene_;
    std::shared_ptr<const std::vector<NewFile>> made_;
    Simulation simulation_;
    std::size_t maneuvers_given_ = 0;
};

}  // namespace nebula
