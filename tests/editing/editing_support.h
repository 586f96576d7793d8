#pragma once

#include "desktop/desktop_host.h"
#include "editing/edits/body_proposal.h"
#include "editing/edits/setting_edits.h"
#include "editing/session.h"
#include "support/support.h"

namespace nebula::test {

/// GM is 10,000, so a circle at 400 takes a speed of 5.
inline const char* const written_system = R"(# My own words.
[system]
name = "Mine"   # Keep this.

# The star.
[[body]]
radius = 20
name = 'Sun'
kind = "star"
mass = 1e6
pinned = true

[[body]]
name = "Terra"
planet = "terra.toml"
surface_gravity = 2    # Light.
orbit = { around = "Sun", semi_major_axis = 400 }

[[body]]
name = "Luna"
radius = 1
mass = 1
orbit = { around = "Terra", semi_major_axis = 12 }

[[belt]]
around = "Sun"
count = 10
inner_radius = 700
outer_radius = 750
)";

inline const char* const written_planet = R"([planet]
radius = 5

# Big shapes.
[[layer]]
name = "land"
strength = 0.05  # Not too high.
ground_level = 1

# Small ones.
[[layer]]
name = "hills"
frequency = 4
strength = 0.01

[color]
gradient = ["#204020", "#ffffff"]
)";

/// Those two files, in a folder of their own.
class Editing : public testing::Test {
protected:
    Editing() {
        folder.write("system.toml", written_system);
        folder.write("terra.toml", written_planet);
    }

    FilePath path(const std::string& name) const { return disk()->normal(folder.path(name)); }
    Project open() const { return Project::open(disk_sources(), path("system.toml")); }
    Address terra(const KeyPath& keys) const { return {path("terra.toml"), keys}; }
    Address system(const KeyPath& keys) const { return {path("system.toml"), keys}; }

    static void set(Project& project, const Address& key, const std::optional<Value>& value,
                    Gesture gesture = 0) {
        project.change("Set", gesture,
                       [&](Revision& revision) { set_value(revision, key, value); });
    }

    static void set(Session& session, const Address& key, const std::optional<Value>& value) {
        session.change("Set", [&](Revision& revision) { set_value(revision, key, value); });
    }

    Project::Discard discard = [this](const FilePath& file) {
        std::filesystem::rename(file, path("trashed"));
    };
    Workspace folder;
};

}  // namespace nebula::test
