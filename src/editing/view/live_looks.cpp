#include "editing/view/live_looks.h"

#include <algorithm>

#include "editing/failure_reason.h"

namespace nebula {

LoadedProject::LoadedProject(Project opened, const Progress& progress, Opening opening)
    : project(std::move(opened)), looks(planets->read(project.now(), progress.part(0, 0.1))) {
    if (opening == Opening::strict && !looks.problems.empty()) throw InputError(looks.problems);
    if (auto drafts = opening == Opening::lenient ? looks.drafts() : std::nullopt) {
        looks = std::move(*drafts);
        has_drafts = true;
    }
    looks.build(progress.part(0.1, 1));
}

LiveLooks::LiveLooks(const Project& project, const LoadedProject& loaded, ChangeSignal& changes,
                     const Host& host)
    : project_(project),
      changes_(changes),
      cache_(loaded.cache),
      planets_(loaded.planets),
      ordered_(project.shared_now()),
      looks_(loaded.looks),
      has_drafts_(loaded.has_drafts),
      builder_(host) {}

void LiveLooks::replace_drafts() {
    if (has_drafts_) order();
}

void LiveLooks::set_automatic(bool on) {
    automatic_ = on;
    if (on) regenerate();
    changes_.touch();
}

bool LiveLooks::is_outdated() const {
    const Revision& now = project_.now();
    const std::vector<FilePath> used = now.files_in_use();
    const auto has_changed = [&](const FilePath& path) {
        // A climate follows the orbit.
        return (!now.file(path).is_system() || !looks_.climates.empty()) &&
               ordered_->files().at(path) != now.files().at(path);
    };
    return now.settings().sky.image != ordered_->settings().sky.image ||
           used != ordered_->files_in_use() || std::ranges::any_of(used, has_changed);
}

void LiveLooks::regenerate() {
    if (is_outdated()) order();
}

void LiveLooks::order() {
    has_drafts_ = false;
    ordered_ = project_.shared_now();
    // A task that has begun is finished, or a steady drag would never show.
    builder_.start([planets = planets_, revision = ordered_](const auto& channel) {
        const Progress progress([&](double /*share*/) { return !channel.is_closing(); });
        try {
            Looks looks = planets->read(*revision, progress);
            const std::optional<Looks> drafts = looks.drafts();
            if (drafts) {
                drafts->build(progress);
                channel.publish(*drafts);
                // The rest waits until the mouse rests, and gives way when it moves again.
                channel.pause(std::chrono::milliseconds(200));
            }
            looks.build(drafts ? Progress([&](double /*share*/) { return !channel.is_stale(); })
                               : progress);
            channel.publish(std::move(looks));
        } catch (const Canceled&) {  // NOLINT(bugprone-empty-catch): a newer task takes over.
        } catch (const std::exception& error) {
            channel.publish({.problems = InputError(reason_for(error)).problems()});
        }
    });
    changes_.touch();
}

bool LiveLooks::update() {
    auto looks = builder_.take();
    if (looks) looks_ = std::move(*looks);
    return looks.has_value();
}

}  // namespace nebula
