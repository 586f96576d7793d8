#pragma once

#include "editing/play/flight_control.h"
#include "editing/sculpt/sculptor.h"
#include "editing/study/lesson_guide.h"

namespace nebula {

/// A project that is being edited: its changes and their undo, and the selection. The rest is its
/// parts', which it keeps in step with the files. No function waits for background work, but for
/// finish(). Bodies are numbered as in the file. Functions that make a change throw InputError if
/// it cannot be made, and then nothing has changed.
class Session {
public:
    Session(LoadedProject loaded, const Host& host);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    const Project& project() const { return project_; }
    const Revision& now() const { return project_.now(); }

    LiveLooks& looks() { return looks_; }
    const LiveLooks& looks() const { return looks_; }
    Player& player() { return player_; }
    const Player& player() const { return player_; }
    SessionView& view() { return view_; }
    const SessionView& view() const { return view_; }
    FlightControl& flight() { return flight_; }
    const FlightControl& flight() const { return flight_; }
    Sculptor& sculptor() { return sculptor_; }
    const Sculptor& sculptor() const { return sculptor_; }
    Study& study() { return study_; }
    const Study& study() const { return study_; }
    LessonGuide& guide() { return guide_; }
    const LessonGuide& guide() const { return guide_; }
    Hints& hints() { return hints_; }
    const Hints& hints() const { return hints_; }

    /// Rises whenever the files, the selection, the looks or the state of play change.
    std::uint64_t version() const { return changes_.version(); }
    void touch() { changes_.touch(); }

    const Selection& selection() const { return selection_; }
    void select(const Selection& selection);

    Gesture begin_gesture() { return gesture_ = ++gestures_; }
    void end_gesture();
    Gesture gesture() const { return gesture_; }
    /// A gesture is open, or the mouse holds a body and one may begin.
    bool is_dragging() const { return gesture_ != 0 || player_.is_held(); }
    /// Returns whether there was one.
    bool cancel_gesture();

    /// Within a gesture, it is one step with those before it.
    void change(const std::string& label, const std::function<void(Revision&)>& change);
    /// Of the running system if there is one, or else of the file. The callback gets the body's
    /// number in that system.
    void change_motion(const std::string& label, std::size_t body,
                       const std::function<void(System&, std::size_t)>& change);
    /// Writes Player::played() into the file.
    void keep_played();
    /// For saving and reloading.
    void with_project(const std::function<void(Project&)>& work);

    std::string undo_label() const;
    std::string redo_label() const;
    void undo();
    void redo();

    /// Moves the clock and the camera on, and takes in what background work has made. Returns
    /// whether the picture has changed. Throws Failure, and pauses, if the run cannot go on.
    bool update(double seconds);
    /// Waits until the planets, the forecast, the preview and the graph are up to date.
    void finish();

private:
    void follow_edit(const Revision& before);
    bool undoes_in_play() const;
    bool redoes_in_play() const;

    Project project_;
    Selection selection_;
    Gesture gestures_ = 0;
    Gesture gesture_ = 0;
    ChangeSignal changes_;
    Hints hints_;

    // Each knows only those before it.
    LiveLooks looks_;
    Player player_;
    Study study_;
    SessionView view_;
    FlightControl flight_;
    Sculptor sculptor_{*this};
    LessonGuide guide_{*this};
};

}  // namespace nebula
