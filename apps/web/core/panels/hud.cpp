#include "web/core/panels/hud.h"

#include "workbench/panels/hud_text.h"

namespace nebula::web {

void Hud::notify(const Notice& notice) {
    notice_ = notice;
    notice_ends_ = std::chrono::steady_clock::now() + notice.lifetime();
    notice_generation_ = bench_.generation();
}

Json Hud::notice(Sheet& sheet) {
    if (notice_ && (notice_generation_ != bench_.generation() || !notice_->holds() ||
                    std::chrono::steady_clock::now() > notice_ends_))
        notice_.reset();
    if (!notice_) return nullptr;
    const auto take_offer = [this, offer = notice_->on_click] {
        notice_.reset();
        offer();
    };
    return box(
        "toast",
        {message(notice_->text, notice_->is_error ? "warning" : ""),
         notice_->button.empty() ? Json() : sheet.button("offer", notice_->button, take_offer),
         sheet.tool("dismiss", "Dismiss", "close", [this] { notice_.reset(); })});
}

Json Hud::describe(Sheet& sheet, bool by_touch) {
    const Session& session = bench_.session();
    const Navigator& navigator = session.view().navigator();
    LivePicture& live = viewport_.live();
    const RenderThread::Picture& picture = live.picture();
    bench_.keep_hints();
    if (!picture.failure.empty())
        return box(
            "failure",
            {text(sentence(picture.failure), "warning"),
             text("Your work is safe. All but the picture still works, and so do the downloads of "
                  "projects, maps and models.",
                  "dim"),
             sheet.button("retry", "Try again", [&live] { live.set_quality(live.quality()); })});
    const std::string hint = by_touch ? "" : hint_text(session, commands_.keys());
    const std::string controls =
        !by_touch               ? controls_text(bench_, viewport_.is_captured(), commands_.keys())
        : navigator.is_flying() ? "Drag to look around"
                                : "Drag to turn, pinch to zoom";
    return box(
        "hud",
        {text(navigator.walker() ? session.view().whereabouts() : "", "whereabouts"),
         text(shows_frame_rate
                  ? frame_rate_text(viewport_.frames(), picture.milliseconds, picture.quality)
                  : "",
              "frame-rate"),
         hint.empty() ? Json()
                      : box("toast hint",
                            {text(hint),
                             sheet.button("skip", "Skip hints",
                                          [this] { bench_.session().hints().done = Hints::all; })}),
         text(controls, "controls")});
}

}  // namespace nebula::web
