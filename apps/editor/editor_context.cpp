#include "editor/editor_context.h"

#include <QRandomGenerator>

#include "editor/widgets/parts.h"

namespace nebula::editor {

EditorContext::EditorContext(LoadedProject first, const QString& state_folder)
    : state_folder_(state_folder),
      preferences_(state_folder + "/editor.ini", QSettings::IniFormat) {
    open(std::move(first));
}

void EditorContext::open(LoadedProject loaded) {
    auto next = std::make_unique<Session>(std::move(loaded), host());
    next->hints() = session_ ? session_->hints() : Hints{preferences_.value("hints").toUInt()};
    if (session_) {
        next->view().set_options(session_->view().options());
        next->looks().set_automatic(session_->looks().is_automatic());
    }
    session_ = std::move(next);
    ++generation_;
}

Host EditorContext::host() {
    return desktop_host([this] {
        QMetaObject::invokeMethod(&mailbox_, [this] { on_wake(); }, Qt::QueuedConnection);
    });
}

bool EditorContext::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const InputError& error) {
        notify({sentence(error.problems().front().message), true});
    } catch (const Canceled&) {
        notify({"Canceled."});
    } catch (const std::exception& error) {
        notify({sentence(error.what()), true});
    }
    return false;
}

bool EditorContext::change(const std::string& label, const std::function<void(Revision&)>& change) {
    return attempt([&] { session_->change(label, change); });
}

bool EditorContext::plan(const std::function<void(Planner&)>& work) {
    return attempt([&] {
        session_->flight().plan([&](Planner& planner) {
            work(planner);
            return true;
        });
    });
}

ValueSink EditorContext::sink(const std::function<void(const Value&)>& set) {
    // Once Esc has canceled a drag, the rest of it is ignored.
    const auto drag = std::make_shared<Gesture>(0);
    return {[=, this](const Value& value) {
                if (*drag == 0 || *drag == session_->gesture()) attempt([&] { set(value); });
            },
            [=, this] { *drag = session_->begin_gesture(); },
            [=, this](bool keep) {
                *drag = 0;
                keep ? session_->end_gesture() : void(session_->cancel_gesture());
            },
            [this](const std::string& reason) { notify({sentence(reason), true}); }};
}

std::int64_t EditorContext::fresh_seed() {
    return QRandomGenerator::global()->bounded(1000000);
}

}  // namespace nebula::editor
