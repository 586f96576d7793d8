#pragma once

#include <functional>
#include <string>

#include "core/image.h"
#include "core/work/progress.h"
#include "scene/scene.h"

namespace nebula {

struct SheetEntry {
    PlanetPointer planet;
    std::string caption;  ///< Under the planet's name.
};

/// A grid of labeled pictures, 256 pixels each. Entries are asked for one at a time. An OpenGL
/// context must be current. Throws Failure.
Image contact_sheet(std::size_t count, const std::function<SheetEntry(std::size_t)>& entry,
                    int threads, const Progress& progress = {});

struct SystemEntry {
    Scene scene;
    std::string caption;
};

/// The same for systems: each with its orbits, over a row of its bodies.
Image system_sheet(std::size_t count, const std::function<SystemEntry(std::size_t)>& entry,
                   int threads, const Progress& progress = {});

}  // namespace nebula
