#pragma once

#include "editing/background.h"
#include "editing/change_signal.h"
#include "editing/project/project.h"
#include "editing/project/project_planets.h"

namespace nebula {

/// A project with its planets built, ready for a session. Making one takes a while.
struct LoadedProject {
    /// A lenient one shows drafts in place of slow planets at first. It also opens with mistakes in
    /// a planet or the sky, as work that was left half done may have.
    enum class Opening { strict, lenient };

    /// Throws InputError for such mistakes, if it is strict.
    explicit LoadedProject(Project opened, const Progress& progress = {},
                           Opening opening = Opening::strict);

    Project project;
    std::shared_ptr<PlanetCache> cache =
        std::make_shared<PlanetCache>(project.now().sources().cache);
    std::shared_ptr<ProjectPlanets> planets =
        std::make_shared<ProjectPlanets>(project.now().sources(), cache);
    Looks looks;
    bool has_drafts = false;
};

/// The planets that the editor shows, which follow the project's files in the background.
class LiveLooks {
public:
    /// `project` is where the loaded one has been moved to. It and `changes` must outlive this.
    LiveLooks(const Project& project, const LoadedProject& loaded, ChangeSignal& changes,
              const Host& host);

    /// All of them are built.
    const Looks& current() const { return looks_; }
    /// For other work on the same planets, such as an export.
    const std::shared_ptr<PlanetCache>& cache() const { return cache_; }

    /// While it is off, planets follow the files only on regenerate().
    void set_automatic(bool on);
    bool is_automatic() const { return automatic_; }
    void regenerate();
    bool is_outdated() const;
    /// Those that it was opened with. It would slow down the first picture, so that comes first.
    void replace_drafts();

    /// Takes in new looks, and returns whether there were any.
    bool update();
    bool is_busy() const { return builder_.is_busy(); }
    void wait() { builder_.wait(); }

private:
    void order();

    const Project& project_;
    ChangeSignal& changes_;
    std::shared_ptr<PlanetCache> cache_;
    std::shared_ptr<ProjectPlanets> planets_;  ///< Only tasks use it.
    std::shared_ptr<const Revision> ordered_;  ///< The last that planets were ordered for.
    bool automatic_ = true;
    Looks looks_;
    bool has_drafts_;
    Background<Looks> builder_;
};

}  // namespace nebula
