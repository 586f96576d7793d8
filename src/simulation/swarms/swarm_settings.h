#pragma once

#include <optional>
#include <string>

#include "core/fields/fields.h"

/// The defaults here, and how each kind places its grains, are part of format 1.
namespace nebula {

enum class SwarmKind { cluster, disk, ring, rubble, galaxy, debris };

/// Between two swarms, the earlier of these wins.
enum class Contact { none, merge, bounce };

inline constexpr std::int64_t max_grains = 2000000;
inline constexpr std::size_t max_swarms = 256;

std::string name_of(SwarmKind kind);

inline bool is_of_stars(SwarmKind kind) {
    return kind == SwarmKind::cluster || kind == SwarmKind::galaxy;
}

struct SwarmSettings {
    std::string name;
    SwarmKind kind = SwarmKind::cluster;
    std::string around;
    std::int64_t count = 5000;
    std::int64_t seed = 0;
    std::optional<double> mass;
    std::optional<double> radius;
    std::optional<double> inner_radius;
    std::optional<double> thickness;
    std::optional<double> grain_radius;
    double spin_period = 0;
    double inclination = 0;
    double ascending_node = 0;
    std::optional<Contact> contact;
    double restitution = 0.3;
    std::optional<double> contact_time;
    std::optional<double> softening;
    std::optional<Color> color;
    std::optional<double> formed;
    std::optional<Names> grains;

    bool operator==(const SwarmSettings&) const = default;
};

const Table& swarm_table();

}  // namespace nebula
