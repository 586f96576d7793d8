#pragma once

#include "document/document.h"

namespace nebula {

/// What stands between the quotes at this key or list item. Nothing where there is no string.
std::optional<std::string> written_text(const Document& document, const KeyPath& path);

}  // namespace nebula
