#pragma once

#include <QComboBox>

#include "editor/commands.h"
#include "editor/editor_context.h"
#include "editor/widgets/number_edit.h"
#include "editor/widgets/parts.h"
#include "workbench/panels/flight_cards.h"

namespace nebula::editor {

/// For a selected ship: what its plan comes to or, while a maneuver is being planned, that one's
/// numbers.
class PlannerCard : public Panel {
public:
    PlannerCard(EditorContext& context, const Commands& commands);
    void refresh() override;
    void tick() override;

private:
    QWidget* make_form();
    void refresh_form();
    void refresh_burns(const PlanSummary& summary);
    /// `none` is its first entry.
    QComboBox* make_body_box(const char* name, const QString& none,
                             const std::function<void(const std::optional<std::string>&)>& choose);
    void show_body(QComboBox& box, const std::optional<std::string>& chosen, bool needs_mass) const;

    EditorContext& context_;
    const Commands& commands_;
    QLabel* heading_;
    QLabel* outcome_;
    QLabel* failures_;
    QWidget* form_ = nullptr;
    QWidget* buttons_;
    std::vector<QToolButton*> nodes_;
    QComboBox* frame_ = nullptr;
    QComboBox* target_ = nullptr;
    QComboBox* reference_ = nullptr;
    QWidget* burns_;
    QStringList shown_burns_;
    NumberEdit* time_ = nullptr;
    NumberEdit* orbits_ = nullptr;
    NumberEdit* acceleration_ = nullptr;
    std::array<QLabel*, 3> axis_labels_{};
    std::array<NumberEdit*, 3> parts_{};
};

}  // namespace nebula::editor
