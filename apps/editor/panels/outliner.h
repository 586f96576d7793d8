#pragma once

#include <QTreeWidget>

#include "editor/commands.h"
#include "editor/editor_context.h"
#include "editor/widgets/parts.h"
#include "workbench/panels/outline.h"

namespace nebula::editor {

/// The system, its bodies under what they go around, and its belts.
class Outliner : public Panel {
public:
    Outliner(EditorContext& context, const Commands& commands);
    void refresh() override;

    /// Lets the selected body's name be typed over.
    void begin_renaming();

    QSize sizeHint() const override { return {232, 300}; }

private:
    using Row = OutlineRow;

    void rebuild();
    const Row& row_of(const QTreeWidgetItem* item) const;

    EditorContext& context_;
    QTreeWidget* tree_;
    std::vector<Row> rows_;  ///< The system, the bodies, and then the belts.
    std::vector<QTreeWidgetItem*> items_;
};

}  // namespace nebula::editor
