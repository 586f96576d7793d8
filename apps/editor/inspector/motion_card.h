#pragma once

#include "editor/editor_context.h"
#include "editor/widgets/number_edit.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {

/// During play: how the selected body moves now, with sliders that act on the running system.
class MotionCard : public Panel {
public:
    explicit MotionCard(EditorContext& context);
    void refresh() override;
    void tick() override;

private:
    EditorContext& context_;
    QLabel* readings_;
    QWidget* sliders_;
    std::array<NumberEdit*, 3> numbers_{};  ///< Speed, mass and surface gravity.
};

}  // namespace nebula::editor
