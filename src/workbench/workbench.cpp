#include "workbench/workbench.h"

#include <random>
#include <sstream>

#include "core/text.h"
#include "document/settings_reader.h"
#include "editing/failure_reason.h"

namespace nebula {
namespace {

/// Mistakes in the preferences leave the defaults.
PlannerSettings stored_planner_settings(const std::string& text) {
    PlannerSettings settings;
    std::vector<Problem> problems;
    try {
        read_settings(Document({}, text), planner_table(), Units::game, &settings, problems);
    } catch (const InputError&) {
        return {};
    }
    return problems.empty() ? settings : PlannerSettings{};
}

/// Its first few lines, set apart.
std::string shortened_message(const std::string& message) {
    if (message.find('\n') == std::string::npos) return sentence(message);
    std::istringstream lines(message);
    std::string text;
    std::string line;
    for (int count = 0; std::getline(lines, line); ++count) {
        if (count == 8) return text + "\n\n…";
        text += (count == 0 ? "" : "\n\n") + line;
    }
    return text;
}

}  // namespace

std::string sentence(std::string_view message) {
    std::string text(trim(message));
    if (text.empty()) return text;
    // A key or a file keeps its spelling.
    if (text.substr(0, text.find(' ')).find_first_of("._") == std::string::npos && text[0] >= 'a' &&
        text[0] <= 'z')
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text.back() == '.' || text.back() == '?' || text.back() == '!' ? text : text + '.';
}

Workbench::Workbench(LoadedProject first, Host host) : host_(std::move(host)) {
    open(std::move(first));
}

void Workbench::attach(Shell& shell) {
    shell_ = &shell;
    session_->hints().done = static_cast<unsigned>(
        std::fmin(std::abs(parse_number(shell.preference("hints")).value_or(0)), Hints::all));
    plan([&](Planner& planner) {
        planner.set_settings(stored_planner_settings(shell.preference("planner")));
    });
}

void Workbench::keep_hints() {
    const std::string done = std::to_string(session_->hints().done);
    if (shell_->preference("hints") != done) shell_->set_preference("hints", done);
}

void Workbench::open(LoadedProject loaded) {
    auto next = std::make_unique<Session>(std::move(loaded), host_);
    if (session_) {
        next->hints() = session_->hints();
        next->view().set_options(session_->view().options());
        next->looks().set_automatic(session_->looks().is_automatic());
        next->flight().plan([&](Planner& planner) {
            planner.set_settings(session_->flight().planner().settings());
            return true;
        });
    }
    pointer_ = std::make_unique<Pointer>(*next);
    session_ = std::move(next);
    checked_span.reset();
    ++generation_;
}

bool Workbench::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const InputError& error) {
        notify({sentence(error.problems().front().message), true});
    } catch (const Canceled&) {
        notify({"Canceled."});
    } catch (const std::exception& error) {
        notify({sentence(reason_for(error)), true});
    }
    return false;
}

bool Workbench::attempt(const std::string& headline, const std::function<void()>& work) {
    std::string reason;
    try {
        work();
        return true;
    } catch (const Canceled&) {
        notify({"Canceled."});
        return false;
    } catch (const std::exception& error) {
        reason = reason_for(error);
    }
    shell_->ask(headline, shortened_message(reason), {"Close"});
    return false;
}

bool Workbench::change(const std::string& label, const std::function<void(Revision&)>& change) {
    return attempt([&] { session_->change(label, change); });
}

bool Workbench::plan(const std::function<void(Planner&)>& work) {
    return attempt([&] {
        session_->flight().plan([&](Planner& planner) {
            work(planner);
            return true;
        });
    });
}

ValueSink Workbench::sink(const std::function<void(const Value&)>& set) {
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

std::int64_t Workbench::fresh_seed() {
    return std::random_device()() % 1000000;
}

}  // namespace nebula
