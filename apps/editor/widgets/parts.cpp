#include "editor/widgets/parts.h"

#include <QAction>
#include <QDialog>

#include "editor/widgets/icons.h"

namespace nebula::editor {

QString tip(std::string_view text) {
    return "<p>" + qt(text).toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

QLabel* make_label(const QString& text, const char* role, bool wraps) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    label->setWordWrap(wraps);
    return label;
}

QToolButton* make_tool(const char* icon_name, const QString& help,
                       const std::function<void()>& on_click) {
    auto* button = new QToolButton;
    button->setObjectName(icon_name);
    button->setIcon(icon(icon_name));
    button->setToolTip(help);
    button->setAccessibleName(help);
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QToolButton::clicked, button, on_click);
    return button;
}

QToolButton* make_tab(const QString& text) {
    auto* tab = new QToolButton;
    tab->setText(text);
    tab->setObjectName(text);
    tab->setProperty("role", "tab");
    tab->setCheckable(true);
    tab->setFocusPolicy(Qt::TabFocus);
    return tab;
}

QPushButton* make_button(const QString& text, const char* icon_name,
                         const std::function<void()>& on_click) {
    auto* button = new QPushButton(icon(icon_name), text);
    button->setObjectName(text);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, on_click);
    return button;
}

QPushButton* button_for(QAction* action, const QString& text) {
    QPushButton* button = make_button(text, "", [action] { action->trigger(); });
    button->setIcon(action->icon());
    button->setToolTip(action->toolTip());
    button->setEnabled(action->isEnabled());
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

QHBoxLayout* make_row(std::initializer_list<QWidget*> widgets, int spacing) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(spacing);
    for (QWidget* widget : widgets) widget != nullptr ? row->addWidget(widget) : row->addStretch(1);
    return row;
}

QVBoxLayout* make_column(QWidget* parent, int margin, int spacing) {
    auto* column = new QVBoxLayout(parent);
    column->setContentsMargins(margin, margin, margin, margin);
    column->setSpacing(spacing);
    return column;
}

int ask(QWidget* parent, const QString& question, const QString& details,
        const QStringList& answers) {
    QDialog dialog(parent);
    dialog.setObjectName("question");
    dialog.setWindowTitle("Nebula Forge");
    QVBoxLayout* column = make_column(&dialog, 18, 12);
    column->setSizeConstraint(QLayout::SetFixedSize);
    for (QLabel* label : {make_label(question, "title", true), make_label(details, "", true)}) {
        label->setFixedWidth(details.size() > 300 ? 600 : 440);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        column->addWidget(label);
        label->setVisible(!label->text().isEmpty());
    }
    int answer = static_cast<int>(answers.size()) - 1;
    QHBoxLayout* row = make_row({nullptr}, 8);
    for (int i = 0; i < answers.size(); ++i) {
        QPushButton* button = make_button(answers[i], "", [&, i] {
            answer = i;
            dialog.accept();
        });
        row->addWidget(button);
        button->setAutoDefault(true);
        button->setDefault(i == 0);
    }
    column->addLayout(row);
    dialog.exec();
    return answer;
}

}  // namespace nebula::editor
