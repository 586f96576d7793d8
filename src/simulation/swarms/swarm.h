#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "orbit/state.h"
#include "simulation/swarms/swarm_settings.h"

namespace nebula {

struct Grain {
    std::uint32_t number = 0;  ///< From 0, rising along its swarm's list. It is kept for life.
    double mass = 0;
    double radius = 0;
    State state;

    bool operator==(const Grain&) const = default;
};

using GrainList = std::vector<Grain>;

/// A bounce needs so many steps.
inline constexpr double steps_per_contact = 5;

struct Swarm {
    /// Without `grains`, and with its name, contact, contact_time and softening filled in.
    SwarmSettings settings;
    std::shared_ptr<const GrainList> grains;
    std::size_t numbers = 0;  ///< One more than the highest that a grain has had.

    double step() const { return *settings.contact_time / steps_per_contact; }
    double mass() const;
};

/// Which part of a galaxy a grain is, by its number. The halo is dark.
enum class GalaxyPart { disk, bulge, halo };

constexpr GalaxyPart galaxy_part(std::size_t number) {
    return number % 10 < 6   ? GalaxyPart::disk
           : number % 10 < 7 ? GalaxyPart::bulge
                             : GalaxyPart::halo;
}

/// The center of mass of some grains.
State center_of(const GrainList& grains);

/// These two look at a few hundred grains, and pay no heed to those that have got far away.
Vec3 median_place(const Swarm& swarm);
/// From that place.
double reach_of(const Swarm& swarm);

/// "Ring #17", counting from 1.
std::string grain_name(const Swarm& swarm, std::size_t number);

/// A line on its grains as they are, and on the heaviest if they merge.
std::string describe(const Swarm& swarm, Units units);

/// The lines of a `grains` key, which read back exactly.
Names grain_lines(const GrainList& grains);

/// Stops at the first mistake, and adds it with the line's number as its path.
GrainList read_grains(const Names& lines, std::vector<Conflict>& conflicts);

/// What a file says of it to have it back as it is now.
SwarmSettings saved_settings(const Swarm& swarm);

}  // namespace nebula
