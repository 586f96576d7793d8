#pragma once

#include "editor/desk.h"
#include "editor/number_edit.h"
#include "editor/parts.h"

namespace nebula::editor {

/// During play: how the selected body moves now, with sliders that act on the running system.
class MotionCard : public Panel {
public:
    explicit MotionCard(Desk& desk);
    void refresh() override;
    void tick() override;

private:
    Desk& desk_;
    QLabel* readings_;
    QWidget* sliders_;
    std::array<NumberEdit*, 3> numbers_{};  ///< Speed, mass and surface gravity.
};

}  // namespace nebula::editor
