#pragma once

#include "editing/edits/written_units.h"
#include "editor/editor_context.h"
#include "editor/widgets/parts.h"

namespace nebula::editor {

inline constexpr int label_width = 106;

/// One key of a file: its name, the control that suits its type, and a button back to its default.
/// It hides while the key does not apply. Its object name is the key's pattern.
class FieldRow : public Panel {
public:
    FieldRow(EditorContext& context, Address key, const Field& field);
    void refresh() override;

private:
    /// Gets what holds now, and whether the file leaves it out.
    using Shower = std::function<void(const std::optional<Value>& value, bool implied)>;

    ValueSink quantity_sink();
    QWidget* make_control();
    QWidget* make_number();
    QWidget* make_choice();
    QWidget* make_text();
    QWidget* make_places();
    void set(const std::optional<Value>& value);
    Units units() const;
    UnitNames written_units() const;

    EditorContext& context_;
    Address key_;
    const Field& field_;
    ValueSink sink_;
    Shower show_;
    std::function<UnitNames()> typed_units_;  ///< Of a control for numbers.
    QToolButton* reset_;
};

}  // namespace nebula::editor
