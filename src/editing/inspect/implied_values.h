#pragma once

#include "editing/session.h"

namespace nebula {

/// What holds while a key is left out, where that can be said.
std::optional<Value> implied_value(const Session& session, const Address& key);

/// A line on a body's sunlight and temperature, or on a star's light. It may be empty.
std::string light_summary(const Session& session, std::size_t body);

}  // namespace nebula
