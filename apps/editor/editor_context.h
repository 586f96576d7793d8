#pragma once

#include <QObject>
#include <QSettings>

#include "desktop/desktop_host.h"
#include "workbench/workbench.h"

namespace nebula::editor {

/// Takes other threads' wake-ups to the window's. As a base, it is there before the session's
/// threads start and after they end.
struct Mailbox {
    QObject receiver;
    /// Called on the window's thread when another has something new.
    std::function<void()> on_wake = [] {};
};

/// The workbench, with the user's preferences. It must outlive the window.
class EditorContext : public Mailbox, public Workbench {
public:
    /// `state_folder` holds the preferences and the files for recovery.
    EditorContext(LoadedProject first, const QString& state_folder)
        : Workbench(std::move(first), desktop_host([box = static_cast<Mailbox*>(this)] {
                        QMetaObject::invokeMethod(
                            &box->receiver, [box] { box->on_wake(); }, Qt::QueuedConnection);
                    })),
          state_folder_(state_folder),
          preferences_(state_folder + "/editor.ini", QSettings::IniFormat) {}

    QSettings& preferences() { return preferences_; }
    const QString& state_folder() const { return state_folder_; }

private:
    QString state_folder_;
    QSettings preferences_;
};

}  // namespace nebula::editor
