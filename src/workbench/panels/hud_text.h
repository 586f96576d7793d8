#pragma once

#include "workbench/commands/command.h"

/// The words that lie over the picture.
namespace nebula {

/// The first run's hint that is due, or "".
std::string hint_text(const Session& session, const KeyOf& key_of);

/// What the mouse and the keys do now. `captured` is whether the mouse looks around.
std::string controls_text(const Workbench& bench, bool captured, const KeyOf& key_of);

/// `frames` were shown in the last second.
std::string frame_rate_text(std::size_t frames, double milliseconds, Quality quality);

}  // namespace nebula
