#pragma once

#include <span>
#include <string>
#include <string_view>

#include "planet/planet.h"
#include "population/population.h"
#include "population/scatter/scatter.h"
#include "simulation/run/simulation.h"

/// CSV output. Numbers have the digits that read back exactly, as doubles or, for props' rotations,
/// floats.
namespace nebula {

inline constexpr std::string_view state_header = "time,name,gm,radius,x,y,z,vx,vy,vz\n";

inline constexpr std::string_view event_header = "time,event,body,other,distance\n";

inline constexpr std::string_view prop_header =
    "group,element,x,y,z,radius,qx,qy,qz,qw,scale,size,mesh,id\n";

/// Lengths are in the units of the planet's radius.
void append_prop_row(std::string& text, const Population& population, const PlacedElement& element,
                     const Prop& prop, double radius, double days);
void append_scattered_row(std::string& text, const ScatterKind& kind, const Scattered& prop,
                          double radius);
void append_state_row(std::string& text, double time, std::string_view name, double gm,
                      double radius, const State& state);
void append_event_row(std::string& text, const Event& event, const Simulation& simulation);

}  // namespace nebula
