#pragma once

#include <set>
#include <string>

#include "export/model/export_options.h"

namespace nebula {

/// With an underscore for each character that some file system, or an OBJ file, would trip on.
std::string file_safe(std::string_view name);

/// The name by which the target knows a collider. `mesh` is the visible one that it goes with.
std::string collider_name(const std::string& owner, const std::string& mesh, ColliderKind kind,
                          Engine target);

/// Gives the bodies of one model their names there. Engines read orders in names, and a body that
/// merely happens to be called "Ice_col" must give none.
class ModelNames {
public:
    explicit ModelNames(Engine target) : target_(target) {}

    /// Its own where that is harmless. Neither it nor those of its parts and textures are taken.
    std::string claim(std::string_view wanted);

private:
    Engine target_;
    std::set<std::string> taken_;
};

}  // namespace nebula
