#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "planet/planet.h"
#include "simulation/system.h"

/// CSV output. Numbers have the digits that read back exactly.
namespace nebula {

inline constexpr std::string_view state_header = "time,name,gm,radius,x,y,z,vx,vy,vz\n";

/// Adds a row, with the body's state less `origin`.
void append_state_row(std::string& text, double time, const Body& body, const State& origin);

/// x,y,z,ground,surface for unit directions; the last two are distances from the center.
std::string sample_table(const Planet& planet, std::span<const Vec3> directions);

}  // namespace nebula
