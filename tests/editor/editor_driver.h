#pragma once

#include <deque>
#include <set>

#include <QTimer>
#include <QtTest/QTest>

#include "editing/editing_support.h"
#include "editor/main_window.h"

namespace nebula::test {

/// The editor on the files of the Editing fixture, driven by mouse and key events.
class Editor : public Editing {
protected:
    Editor();
    ~Editor() override;

    /// As if the program were started anew. With `crash`, the last one is not closed first.
    void start(const std::string& file = "system.toml", bool crash = false);

    Session& session() { return context->session(); }

    /// A visible widget by its name, once there is one. It is scrolled into view. Throws if none
    /// comes.
    template <class Widget = QWidget>
    Widget* find(const QString& name, QWidget* within = nullptr) {
        Widget* found = nullptr;
        await(
            [&] {
                for (Widget* widget :
                     (within != nullptr ? within : window.get())->findChildren<Widget*>()) {
                    if (found == nullptr && widget->isVisible() &&
                        (name.isEmpty() || widget->objectName() == name ||
                         widget->accessibleName() == name))
                        found = widget;
                }
                return found != nullptr;
            },
            name.toStdString());
        reveal(found);
        return found;
    }

    /// Throws if it does not come true.
    static void await(const std::function<bool()>& condition, const std::string& what);

    void click(const QString& name, QWidget* within = nullptr);
    void press(const QKeySequence& keys);
    void type(const QString& row, const QString& text, QWidget* within = nullptr);
    void drag(QWidget* widget, QPoint from, QPoint to, bool release = true);
    void choose(const QString& name, const QString& text, QWidget* within = nullptr);
    void choose_in_menu(const QString& text);
    void await_autosave();

    /// Where a body is in the viewport, once the camera is still.
    QPoint place_of(const std::string& body);
    void select(const std::string& body);

    /// Says what to do in the next dialog that opens, other than a job's.
    void in_dialog(const std::function<void(QWidget*)>& act) { scripts_.push_back(act); }
    void answer(const QString& button, const QString& expected_text);
    void choose_file(const FilePath& file);

    static QString text_in(const QWidget* widget);

    std::unique_ptr<editor::EditorContext> context;
    std::unique_ptr<editor::MainWindow> window;

private:
    static void reveal(QWidget* widget);
    void serve_dialog();

    std::deque<std::function<void(QWidget*)>> scripts_;
    std::set<QWidget*> served_;
    QTimer dialog_timer_;
};

}  // namespace nebula::test
