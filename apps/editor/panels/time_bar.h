#pragma once

#include <QCheckBox>

#include "editor/editor_context.h"
#include "editor/widgets/number_edit.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {

/// The clock and the time scale, for the toolbar.
class TimeBar : public Panel {
public:
    explicit TimeBar(EditorContext& context);
    void refresh() override;
    void tick() override;

private:
    EditorContext& context_;
    QLabel* clock_;
    NumberEdit* scale_;
    QCheckBox* fixed_;
    QLabel* lag_;
    std::pair<std::uint64_t, std::uint64_t>
        shown_for_;  ///< The context's generation, and the edit.
};

}  // namespace nebula::editor
