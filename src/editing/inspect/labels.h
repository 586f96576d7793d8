#pragma once

#include "editing/project/place.h"
#include "prediction/forecast.h"

/// The editor's words for keys, rows and events.
namespace nebula {

/// "ground_level" as "Ground level".
std::string label_of(std::string_view key);

/// For a list of things to go around: "Terra", or "Pluto + Charon (center of mass)".
std::string center_title(const Names& center);

/// For a row of a list: its name, or what it is.
std::string item_title(const Place& item, std::size_t index);

/// "Ember destroyed Luna", in the past or as something to come.
std::string describe(const Forecast::Impact& impact, bool past);

}  // namespace nebula
