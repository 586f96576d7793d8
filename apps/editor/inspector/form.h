#pragma once

#include "editor/editor_context.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {

/// Controls for a table of a file, made from its field table: a row for each field, and a box for
/// each table or list within it.
class Form : public Panel {
public:
    /// With no keys, it has all of the table's. The table must be there when it is made. A list of
    /// maneuvers has only those of `ship`.
    Form(EditorContext& context, const Address& table, std::vector<std::string> keys = {},
         const std::string& ship = {});
    void refresh() override;

private:
    std::vector<Panel*> parts_;
};

}  // namespace nebula::editor
