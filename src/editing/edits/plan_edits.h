#pragma once

#include "editing/project/revision.h"

/// Changes to ships' plans. Each throws InputError.
namespace nebula {

/// At the end of the file's list, or before the maneuver with this number.
void add_maneuver(Revision& revision, const ManeuverSettings& maneuver,
                  std::optional<std::size_t> before = {});

/// One of no size, after the ship's others, for its numbers to be typed.
void add_blank_maneuver(Revision& revision, const std::string& ship);

/// Its numbers are turned into the form that the new kind takes.
void set_maneuver_kind(Revision& revision, std::size_t number, ManeuverKind kind);

/// The numbers of the ship's maneuvers in the file's list.
std::vector<std::size_t> plan_of(const Revision& revision, const std::string& ship);

/// For a row of a list: "At apoapsis: 0.5".
std::string describe(const ManeuverSettings& maneuver, Units units);

/// What is left of the plans of a running system, after an edit of the file.
std::vector<Maneuver> carry_plans(const System& running, const System& before, const System& after);

}  // namespace nebula
