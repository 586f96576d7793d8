#pragma once

#include <functional>
#include <string_view>

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include "core/color.h"

/// Small things that every panel is made of.
namespace nebula::editor {

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
inline QColor qt(const Color& color) {
    return {to_byte(color.rgb.r), to_byte(color.rgb.g), to_byte(color.rgb.b)};
}
inline Color from_qt(const QColor& color) {
    return color_of(color.rgb() & 0xffffffU);
}

/// For a menu or a button, where & would mark a key.
inline QString menu_text(std::string_view text) {
    return qt(text).replace('&', "&&");
}

/// For a tooltip: as HTML, which wraps, with users' text kept as text.
QString tip(std::string_view text);

/// It shows its text as it is. The role picks its look in the theme: "title", "heading", "dim",
/// "warning".
QLabel* make_label(const QString& text = {}, const char* role = "", bool wraps = false);

QToolButton* make_tool(const char* icon_name, const QString& help,
                       const std::function<void()>& on_click);
QToolButton* make_tab(const QString& text);
QPushButton* make_button(const QString& text, const char* icon_name,
                         const std::function<void()>& on_click);

/// It triggers the action, and is enabled with it.
QPushButton* button_for(QAction* action, const QString& text);

/// With no margins. A null widget stands for a stretch.
QHBoxLayout* make_row(std::initializer_list<QWidget*> widgets, int spacing = 4);
QVBoxLayout* make_column(QWidget* parent, int margin = 0, int spacing = 4);

/// Shows a question or an error in plain text. Returns the place of the answer; Esc is the last.
int ask(QWidget* parent, const QString& question, const QString& details,
        const QStringList& answers);

/// A widget that shows part of the session.
class Panel : public QWidget {
public:
    /// Called whenever the session's version has changed.
    virtual void refresh() = 0;

    /// Called many times a second, for what changes without that.
    virtual void tick() {}
};

}  // namespace nebula::editor
