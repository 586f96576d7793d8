#include "editor/dialogs/settings_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>

#include "editing/inspect/labels.h"
#include "editor/widgets/color_widgets.h"
#include "editor/widgets/number_edit.h"
#include "editor/widgets/parts.h"
#include "workbench/entries/key_entry.h"

namespace nebula::editor {
namespace {

QWidget* make_control(const Field& field, void* settings, Units units, QLabel* verdict) {
    // The control shows each value that it is given.
    const auto show = std::make_shared<std::function<void()>>([] {});
    const ValueSink sink{
        .set =
            [=, &field](const Value& value) {
                field.set(settings, value);
                verdict->clear();
                (*show)();
            },
        .refuse = [verdict](const std::string& reason) { verdict->setText(qt(sentence(reason))); }};
    if (field.type == FieldType::boolean) {
        auto* box = new QCheckBox;
        box->setChecked(field.get(settings) == Value(true));
        QObject::connect(box, &QCheckBox::toggled, box, [sink](bool on) { sink.set(on); });
        return box;
    }
    if (field.type == FieldType::choice) {
        auto* box = new QComboBox;
        for (const std::string& choice : field.choices)
            box->addItem(qt(label_of(choice)), qt(choice));
        box->setCurrentIndex(box->findData(qt(std::get<std::string>(*field.get(settings)))));
        QObject::connect(box, &QComboBox::activated, box,
                         [sink, box] { sink.set(box->currentData().toString().toStdString()); });
        return box;
    }
    QWidget* control = nullptr;
    if (field.type == FieldType::color) {
        auto* color = new ColorEdit(sink);
        *show = [=, &field] { color->show_value(std::get<Color>(*field.get(settings)), false); };
        control = color;
    } else if (field.type == FieldType::place) {
        auto* line = new TextEdit([sink](const std::string& typed) {
            try {
                sink.set(typed_place(typed));
            } catch (const InputError& error) {
                sink.refuse(error.what());
            }
        });
        line->setPlaceholderText("longitude, latitude");
        *show = [=, &field] { line->show_text(qt(places_text(field.get(settings)))); };
        control = line;
    } else {
        auto* number = new NumberEdit(field, sink, field.get(settings).has_value());
        *show = [=, &field] { number->show_value(field.get(settings), units); };
        control = number;
    }
    (*show)();
    return control;
}

}  // namespace

bool ask_settings(QWidget* parent, const QString& title, const Table& table, void* settings,
                  Units units, const QString& accept) {
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    QLabel* verdict = make_label({}, "warning", true);
    verdict->setFixedSize(400, 32);
    // A long table takes two columns, to fit a small screen.
    const std::size_t rows =
        table.fields.size() > 14 ? (table.fields.size() + 2) / 2 : table.fields.size();
    auto* forms = new QHBoxLayout;
    forms->setSpacing(28);
    QFormLayout* form = nullptr;
    for (std::size_t i = 0; i < table.fields.size(); ++i) {
        if (i % rows == 0) {
            forms->addLayout(form = new QFormLayout);
            form->setSpacing(10);
        }
        const Field& field = table.fields[i];
        QWidget* control = make_control(field, settings, units, verdict);
        control->setObjectName(qt(field.key));
        control->setToolTip(tip(field.help));
        form->addRow(qt(label_of(field.key)), control);
    }
    QString warned;
    QPushButton* yes = make_button(accept, "", [&] {
        dialog.setFocus();  // What is being typed counts.
        // A refused entry is put back, so a second click takes what is shown.
        if (verdict->text().isEmpty() || std::exchange(warned, verdict->text()) == verdict->text())
            dialog.accept();
    });
    QVBoxLayout* column = make_column(&dialog, 16, 10);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(make_label(title, "title"));
    column->addWidget(make_label(qt(table.help), "dim", true));
    column->addLayout(forms);
    column->addWidget(verdict);
    column->addLayout(
        make_row({nullptr, yes, make_button("Cancel", "", [&] { dialog.reject(); })}, 8));
    yes->setDefault(true);
    return dialog.exec() == QDialog::Accepted;
}

}  // namespace nebula::editor
