#pragma once

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>

#include "editing/edits/body_edits.h"
#include "editor/editor_context.h"
#include "editor/widgets/color_widgets.h"
#include "editor/widgets/number_edit.h"
#include "editor/widgets/parts.h"
#include "workbench/panels/new_body_draft.h"

namespace nebula::editor {

/// Asks for a body, starting from one that is ready to run, and adds and selects it.
class NewBodyDialog : public QDialog {
public:
    NewBodyDialog(EditorContext& context, QWidget* parent);

private:
    void add_rows();
    void add_motion_rows();
    NumberEdit* add_number(const char* label, const Field& field,
                           const std::function<void(double)>& set);
    ValueSink sink(const std::function<void(const Value&)>& set);
    void note_units();
    void show_proposal();
    void refresh();

    EditorContext& context_;
    NewBodyDraft draft_;
    NewBody& body_ = draft_.body;
    QFormLayout* form_;
    QComboBox* look_;
    QComboBox* motion_;
    NumberEdit* resolution_ = nullptr;
    NumberEdit* radius_ = nullptr;
    GradientEdit* gradient_ = nullptr;
    NumberEdit* mass_ = nullptr;
    NumberEdit* gravity_ = nullptr;
    NumberEdit* distance_ = nullptr;
    VectorEdit* position_ = nullptr;
    VectorEdit* velocity_ = nullptr;
    QLabel* verdict_;
    QPushButton* create_;
};

}  // namespace nebula::editor
