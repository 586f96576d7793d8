#pragma once

#include <QCheckBox>
#include <QLineEdit>
#include <QTreeWidget>

#include "editing/play/sky_guide.h"
#include "editor/editor_context.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {

/// The selected body's days, years and sky, and its coming events. A click on one goes there.
class AlmanacPanel : public Panel {
public:
    /// `save` writes an almanac to a file that it asks for.
    AlmanacPanel(EditorContext& context, std::function<void(const Almanac&)> save);
    void refresh() override;

private:
    void work_out();
    void show_almanac();
    void go_to(const SkyEvent& event);

    EditorContext& context_;
    QLineEdit* span_;
    QLineEdit* place_;
    QCheckBox* phases_;
    QPushButton* make_;
    QPushButton* save_;
    QLabel* status_;
    QTreeWidget* facts_;
    QTreeWidget* events_;
    std::optional<SkyGuide> guide_;
    std::uint64_t generation_ = 0;
};

}  // namespace nebula::editor
