#include "document/written_text.h"

#include "document/toml_tree.h"

namespace nebula {

std::optional<std::string> written_text(const Document& document, const KeyPath& path) {
    if (!document.has(path)) return std::nullopt;
    return document.tree().walk(path).back()->value_exact<std::string>();
}

}  // namespace nebula
