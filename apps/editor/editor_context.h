#pragma once

#include <QObject>
#include <QSettings>

#include "desktop/desktop_host.h"
#include "editing/session.h"
#include "editor/widgets/value_sink.h"

namespace nebula::editor {

/// A line over the picture, which goes away by itself.
struct Notice {
    QString text;
    bool is_error = false;
    QString button;  ///< If it offers something.
    std::function<void()> on_click;
    std::function<bool()> holds = [] { return true; };  ///< It goes as soon as this is false.
};

/// What all panels share: the session, the user's preferences, and a way to tell them things. It
/// must outlive the window.
class EditorContext {
public:
    /// `state_folder` holds the preferences and the files for recovery.
    EditorContext(LoadedProject first, const QString& state_folder);

    Session& session() { return *session_; }
    const Revision& now() const { return session_->now(); }
    QSettings& preferences() { return preferences_; }
    const QString& state_folder() const { return state_folder_; }

    /// Takes the place of the session.
    void open(LoadedProject loaded);

    /// Rises with each open().
    std::uint64_t generation() const { return generation_; }

    /// If the work is refused, the reason becomes a notice. Returns whether it was done.
    bool attempt(const std::function<void()>& work);
    bool change(const std::string& label, const std::function<void(Revision&)>& change);

    bool plan(const std::function<void(Planner&)>& work);

    /// Makes each drag one gesture of the session, and each value an attempt.
    ValueSink sink(const std::function<void(const Value&)>& set);

    /// For new planets, where any will do.
    static std::int64_t fresh_seed();

    std::function<void(const Notice&)> notify = [](const Notice& /*notice*/) {};

    /// Called on the window's thread when another has something new.
    std::function<void()> on_wake = [] {};
    /// Its wake-ups end in on_wake.
    Host host();

private:
    QString state_folder_;
    QSettings preferences_;
    QObject mailbox_;
    std::uint64_t generation_ = 0;
    std::unique_ptr<Session> session_;
};

}  // namespace nebula::editor
