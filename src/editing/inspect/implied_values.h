#pragma once

#include "editing/session.h"

namespace nebula {

/// What holds while a key is left out, where that can be said.
std::optional<Value> implied_value(const Session& session, const Address& key);

}  // namespace nebula
