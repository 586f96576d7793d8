#pragma once

#include <QCheckBox>
#include <QComboBox>

#include "editor/commands.h"
#include "editor/editor_context.h"
#include "editor/widgets/number_edit.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {

/// How far ahead the orbits are predicted and as seen from where, and the stability check.
class OrbitsPanel : public Panel {
public:
    OrbitsPanel(EditorContext& context, const Commands& commands);
    void refresh() override;
    void tick() override;

private:
    void revise(const std::function<void(ForecastSettings&)>& change);

    EditorContext& context_;
    QCheckBox* on_;
    QComboBox* reach_;
    NumberEdit* span_;
    NumberEdit* steps_;
    NumberEdit* step_;
    QComboBox* reference_;
    std::vector<std::optional<Names>> references_;  ///< For each of its rows.
    QLabel* status_;
    NumberEdit* check_span_;
};

}  // namespace nebula::editor
