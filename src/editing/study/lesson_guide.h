#pragma once

#include "study/lesson_progress.h"

namespace nebula {

class Session;

/// Takes a student through the lesson of a session's file, and shows its viewpoints.
class LessonGuide {
public:
    /// The session must outlive it.
    explicit LessonGuide(Session& session) : session_(session) {}

    /// Null if the file has none.
    const LessonSettings* lesson() const;
    const LessonProgress& progress() const { return progress_; }
    /// Opens a step, and takes those before it as done.
    void go_to(std::size_t step);

    /// Names of bodies that are gone are passed over.
    void show(const ViewpointSettings& viewpoint);
    /// Adds the camera and all that is shown to the file. Throws InputError.
    void save_viewpoint(const std::string& name);
    /// Rises when a viewpoint asks for the Graphs panel.
    std::uint64_t graph_requests() const { return graph_requests_; }

    /// As a Playback::Watcher.
    double watch(const Simulation& simulation);
    /// Looks at the system as it is, and shows the viewpoint of a step that has opened.
    void update();

private:
    Session& session_;
    LessonProgress progress_;
    std::optional<std::size_t> shown_step_;
    std::uint64_t looked_at_ = 0;  ///< The session's version.
    std::uint64_t run_number_ = 0;
    std::uint64_t graph_requests_ = 0;
};

}  // namespace nebula
