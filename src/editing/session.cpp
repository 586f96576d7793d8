#include "editing/session.h"

#include <utility>

namespace nebula {
namespace {

const char* const live_label = "Change to the running system";

}  // namespace

Session::Session(LoadedProject loaded, const Host& host)
    : project_(std::move(loaded.project)),
      selection_(now().is_system() ? Selection{} : Selection::of_body(0)),
      looks_(project_, loaded, changes_, host),
      player_(project_, changes_, hints_, host,
              {.moving_on = [this] { flight_.stop_planning(); },
               .replaced = [this] { view_.renew_appearance(); }}),
      study_(project_, player_, selection_, changes_, host),
      view_(project_, player_, study_, looks_, selection_, changes_, hints_),
      flight_(project_, player_, view_, selection_, changes_, host,
              std::bind_front(&Session::change, this)) {
    player_.watcher = std::bind_front(&LessonGuide::watch, &guide_);
}

void Session::select(const Selection& selection) {
    if (selection == selection_ || !now().is_system()) return;
    flight_.stop_planning();
    selection_ = selection;
    if (selection.body()) hints_.learn(Lesson::pick);
    if (selection == Selection{}) hints_.learn(Lesson::deselect);
    changes_.touch();
}

void Session::follow_edit(const Revision& before) {
    if (const auto body = selection_.body()) {
        const auto next = successor(before, now(), before.system().bodies[*body].name);
        selection_ = next ? Selection::of_body(*next) : Selection{};
    }
    if ((selection_.kind == Selection::Kind::belt &&
         selection_.index >= now().system().belts.size()) ||
        (selection_.kind == Selection::Kind::swarm &&
         selection_.index >= now().system().swarms.size()))
        selection_ = {};

    if (looks_.is_automatic()) looks_.regenerate();
    const bool moved = player_.follow(before);
    view_.follow_edit(before);
    if (moved) view_.reframe(before.system(), is_dragging());
}

void Session::with_project(const std::function<void(Project&)>& work) {
    const std::shared_ptr<const Revision> before = project_.shared_now();
    const std::uint64_t changes = project_.changes_made();
    work(project_);
    // They were made to a system that may have had other bodies.
    if (project_.changes_made() != changes) player_.forget_redos();
    project_.shared_now() != before ? follow_edit(*before) : changes_.touch();
}

void Session::change(const std::string& label, const std::function<void(Revision&)>& change) {
    with_project([&](Project& project) { project.change(label, gesture_, change); });
    hints_.learn(Lesson::change);
}

void Session::change_motion(const std::string& label, std::size_t body,
                            const std::function<void(System&, std::size_t)>& change) {
    if (!now().is_system()) throw InputError("a lone planet has no orbit; add it to a system");
    const std::string name = now().system().bodies[body].name;
    const MotionChange of_body = [&](System& system) { change(system, find_body(system, name)); };
    if (!player_.playback())
        return this->change(label,
                            [&](Revision& revision) { nebula::change_motion(revision, of_body); });
    player_.alter(
        [&](Playback& playback) { playback.change(gesture_, project_.depth(), of_body); });
    hints_.learn(Lesson::change);
}

void Session::keep_played() {
    const Playback* played = player_.played();
    if (played == nullptr)
        throw InputError(
            "the played state is gone, since the system has been changed or played again");
    change("Keep the played state", [&](Revision& revision) { played->keep(revision); });
}

void Session::end_gesture() {
    gesture_ = 0;
    changes_.touch();
}

bool Session::cancel_gesture() {
    const Gesture gesture = std::exchange(gesture_, 0);
    if (gesture == 0) return false;
    player_.cancel(gesture);
    with_project([&](Project& project) { project.cancel(gesture); });
    return true;
}

bool Session::undoes_in_play() const {
    return player_.playback() && player_.playback()->can_undo(project_.depth());
}

bool Session::redoes_in_play() const {
    return player_.playback() && player_.playback()->can_redo(project_.depth());
}

std::string Session::undo_label() const {
    return undoes_in_play() ? live_label : project_.undo_label();
}

std::string Session::redo_label() const {
    return redoes_in_play() ? live_label : project_.redo_label();
}

void Session::undo() {
    undoes_in_play() ? player_.alter(&Playback::undo) : with_project(&Project::undo);
}

void Session::redo() {
    redoes_in_play() ? player_.alter(&Playback::redo) : with_project(&Project::redo);
}

bool Session::update(double seconds) {
    const bool new_looks = looks_.update();
    if (new_looks) view_.renew_appearance();
    flight_.update();
    player_.update(seconds);
    guide_.update();
    study_.update();
    const bool moved = view_.update(seconds);
    // Drawing a planet that is about to be replaced would only delay the new one.
    if (!new_looks && !moved && !player_.is_running() && looks_.is_busy()) return false;
    return changes_.take_redraw() || moved;
}

void Session::finish() {
    while (player_.sought()) player_.update(0);
    guide_.update();
    study_.update();
    study_.wait();
    looks_.wait();
    player_.forecast().wait();
    flight_.wait();
    if (update(0)) changes_.redraw();
}

}  // namespace nebula
