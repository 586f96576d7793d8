#pragma once

#include "scene/new_system.h"
#include "scene/scene.h"

namespace nebula {

/// It takes these files, which are named from `folder`, in place of stored ones. They must outlive
/// it, as must the sources.
PlanetReader reader_with(const Sources& sources, const std::vector<NewFile>& beside,
                         const std::filesystem::path& folder = {});

/// Throws InputError unless a planet or a system will open once it is written, together with the
/// files `beside` it.
void check_unwritten(const Sources& sources, Document document,
                     const std::vector<NewFile>& beside = {});

/// Opens a new system as if its files had been written.
Scene open_unwritten(const Sources& sources, const NewSystem& system);

}  // namespace nebula
