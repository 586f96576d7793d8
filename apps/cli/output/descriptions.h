#pragma once

#include "population/population.h"
#include "scene/scene.h"

/// What `nebula info` prints. A figure that is undefined is null in JSON and a dash in text.
namespace nebula::cli {

std::string planet_as_json(const Planet& planet, const Population& population);
std::string planet_as_text(const Planet& planet, const Population& population);

std::string system_as_json(const Scene& scene);
std::string system_as_text(const System& system);
std::string light_as_text(const Scene& scene);

}  // namespace nebula::cli
