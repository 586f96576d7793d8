#pragma once

#include <QCheckBox>
#include <QComboBox>

#include "editor/editor_context.h"
#include "editor/widgets/number_edit.h"
#include "editor/widgets/parts.h"
#include "study/chart.h"

namespace nebula::editor {

/// Measures of the selected body, past and predicted. A click on a graph against time goes there.
class GraphsPanel : public Panel {
public:
    explicit GraphsPanel(EditorContext& context);
    void refresh() override;
    void tick() override;

    /// As it was last drawn.
    const Chart& chart() const { return chart_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void revise(const std::function<void(StudyOptions&)>& change);

    EditorContext& context_;
    QComboBox* measures_;
    QComboBox* against_;
    QCheckBox* all_;
    QCheckBox* logarithmic_;
    NumberEdit* span_;
    QWidget* canvas_;
    Chart chart_;
};

}  // namespace nebula::editor
