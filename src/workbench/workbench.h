#pragma once

#include "editing/view/pointer.h"
#include "workbench/shell.h"
#include "workbench/value_sink.h"

namespace nebula {

/// A line over the picture, which goes away by itself.
struct Notice {
    std::string text;
    bool is_error = false;
    std::string button;  ///< If it offers something.
    std::function<void()> on_click;
    std::function<bool()> holds = [] { return true; };  ///< It goes as soon as this is false.

    /// Long enough to read it, or to take its offer.
    std::chrono::milliseconds lifetime() const {
        return std::chrono::milliseconds(button.empty() ? 3000 + 50 * text.size() : 20000);
    }
};

/// One of our messages as a sentence: with a capital and a period.
std::string sentence(std::string_view message);

/// What all panels and commands of an editor share: the session, and ways to reach its user.
class Workbench {
public:
    Workbench(LoadedProject first, Host host);

    Session& session() { return *session_; }
    const Session& session() const { return *session_; }
    const Revision& now() const { return session_->now(); }
    Pointer& pointer() { return *pointer_; }
    const Pointer& pointer() const { return *pointer_; }
    const Host& host() const { return host_; }

    /// It must stay for as long as anything here is called. Its preferences take effect.
    void attach(Shell& shell);
    Shell& shell() const { return *shell_; }

    /// Takes the place of the session.
    void open(LoadedProject loaded);
    /// Rises with each open().
    std::uint64_t generation() const { return generation_; }

    /// If the work is refused, the reason becomes a notice. Returns whether it was done.
    bool attempt(const std::function<void()>& work);
    /// The same, but the reason is shown in a dialog under this headline.
    bool attempt(const std::string& headline, const std::function<void()>& work);
    bool change(const std::string& label, const std::function<void(Revision&)>& change);
    bool plan(const std::function<void(Planner&)>& work);

    /// Makes each drag one gesture of the session, and each value an attempt.
    ValueSink sink(const std::function<void(const Value&)>& set);

    /// Keeps in the preferences how far the hints have come.
    void keep_hints();

    /// For new planets, where any will do.
    static std::int64_t fresh_seed();

    std::function<void(const Notice&)> notify = [](const Notice& /*notice*/) {};

    /// How long the stability check runs, where that has been typed.
    std::optional<double> checked_span;
    bool time_scale_is_fixed = false;

private:
    Host host_;
    Shell* shell_ = nullptr;
    std::uint64_t generation_ = 0;
    std::unique_ptr<Session> session_;
    std::unique_ptr<Pointer> pointer_;
};

}  // namespace nebula
