#pragma once

#include "editing/project/revision.h"

/// Changes to which planet a body has. Each throws InputError.
namespace nebula {

/// "terrain", which has one layer to start from; "plain sphere"; and then the presets.
std::vector<std::string> look_names();
/// A preset is fitted to the radius, unless that is 0.
PlanetSettings make_look(const std::string& look, std::int64_t seed, double radius = 0);

/// Gives the body a new file with these settings, and returns its path.
FilePath give_file(Revision& revision, std::size_t body, PlanetSettings planet);

/// Replaces all but the name and radius in the body's planet file. A body that has none, or shares
/// it with another, gets its own.
void apply_look(Revision& revision, std::size_t body, const std::string& look, std::int64_t seed);

/// Another planet of the same kind.
void reroll(Revision& revision, std::size_t body, std::int64_t seed);

enum class FileRole { planet, shape, palette };

/// The body keeps its size. A lone planet takes only a shape or a palette.
void attach(Revision& revision, std::size_t body, const FilePath& file, FileRole role);

/// The bodies but this one whose planet is that file, or takes its shape or colors from it.
std::vector<std::string> others_using(const Revision& revision, const FilePath& file,
                                      std::size_t body);

}  // namespace nebula
