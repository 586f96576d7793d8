#pragma once

#include <functional>
#include <vector>

#include <QAction>
#include <QMenu>
#include <QSettings>

#include "workbench/commands/command.h"

namespace nebula::editor {

/// The commands as Qt's actions, by name. Keys can be rebound, and are kept in the preferences.
class Commands : public QObject {
public:
    Commands(QWidget& window, QSettings& preferences, std::function<bool()> is_dragging);

    /// Its key works anywhere in the window. A drag starts each move from the state before it, so
    /// until that ends only a command with the property "during_drags" does anything.
    QAction* add(const Command& command);

    QAction* operator[](const std::string& name) const;

    /// Its key as people read it.
    std::string key_of(const std::string& name) const;
    KeyOf keys() const { return std::bind_front(&Commands::key_of, this); }

    /// Returns the reason if it is refused, or nothing. An empty key unbinds it.
    QString rebind(QAction& action, const QKeySequence& key);

    /// Brings each action's text, check mark and availability up to date.
    void refresh(const Session& session);

    /// Lists the keys and the mouse, and lets the keys be changed.
    void show_help();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fill(QMenu& menu, const Command& command);

    QWidget& window_;
    QSettings& preferences_;
    std::function<bool()> is_dragging_;
    std::vector<Command> commands_;
    std::vector<QAction*> actions_;  ///< For each.
};

}  // namespace nebula::editor
