#include "editing/view/render_thread.h"

#include <chrono>

#include "editing/failure_reason.h"
#include "render/offscreen_renderer.h"

namespace nebula {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

struct RenderThread::Drawing {
    using Channel = Background<Picture>::Channel;

    explicit Drawing(std::optional<Quality> quality) : renderer({.quality = quality}) {}

    Picture draw(const View& view, const FrameOptions& options) {
        const auto begun = Clock::now();
        Picture picture{.width = view.camera.width,
                        .height = view.camera.height,
                        .quality = renderer.quality()};
        picture.report = renderer.draw_pixels(view, options, picture.pixels);
        picture.shortfalls = renderer.shortfalls();
        if (!mishap.empty()) picture.shortfalls.push_back(mishap);
        picture.milliseconds =
            std::chrono::duration<double, std::milli>(Clock::now() - begun).count();
        return picture;
    }

    /// Lets the work go on for a while at most.
    static void briefly(Clock::duration patience, const std::function<bool()>& is_wanted,
                        const std::function<void(const Progress&)>& work) {
        const auto deadline = Clock::now() + patience;
        try {
            work(
                Progress([&](double /*share*/) { return Clock::now() < deadline && is_wanted(); }));
        } catch (const Canceled&) {  // NOLINT(bugprone-empty-catch): it is drawn as far as it got.
        }
    }

    void show(const View& view, std::uint64_t ticket, const Channel& channel) {
        const auto is_wanted = [&] { return !channel.is_stale(); };
        FrameOptions options;
        // The first picture would be empty otherwise, and would only hold up the second.
        if (!has_shown)
            briefly(300ms, is_wanted,
                    [&](const Progress& progress) { renderer.settle(view, progress); });
        briefly(
            100ms, [] { return true; },
            [&](const Progress& progress) {
                options.drafts_only = renderer.catch_up(view, progress);
            });
        // A frame is hurried if the last full one was slow.
        options.hurried = full_milliseconds > 33 && level_of(renderer.quality()).hurried_scale < 1;
        for (auto patience = 120ms; true; patience = std::min(2 * patience, 500ms)) {
            Picture picture = draw(view, options);
            picture.ticket = ticket;
            if (!options.hurried) full_milliseconds = picture.milliseconds;
            const bool done = picture.report.settled && !options.hurried;
            has_shown = has_shown || done || picture.report.tiles > 0;
            if (has_shown) channel.publish(std::move(picture));
            if (done) return;
            // What has just changed will likely change again, and would only be held up.
            if (options.hurried || options.drafts_only) channel.pause(120ms);
            if (is_wanted())
                briefly(patience, is_wanted,
                        [&](const Progress& progress) { renderer.settle(view, progress); });
            if (!is_wanted()) return;
            options = {};
        }
    }

    OffscreenRenderer renderer;
    double full_milliseconds = 0;
    bool has_shown = false;
    std::string mishap;  ///< Why it has taken the place of another.
};

RenderThread::RenderThread(std::optional<Quality> quality, const Host& host)
    : quality_(quality), make_context_(host.make_context), worker_(host) {}

RenderThread::~RenderThread() {
    worker_.start([this](const auto& /*channel*/) {
        drawing_.reset();
        context_.reset();
    });
    worker_.wait();
}

std::uint64_t RenderThread::show(View view) {
    worker_.start([this, view = std::move(view), ticket = ++tickets_](const auto& channel) {
        try {
            if (!context_) context_ = make_context_();
            std::string mishap;
            context_->run_with_retries(
                [&] {
                    if (!drawing_) drawing_ = std::make_unique<Drawing>(quality_);
                    if (!mishap.empty()) drawing_->mishap = mishap;
                    drawing_->show(view, ticket, channel);
                },
                [&](const std::string& warning) {
                    drawing_.reset();
                    mishap = warning;
                });
        } catch (const std::exception& error) {
            channel.publish({.ticket = ticket, .failure = reason_for(error)});
        }
    });
    return tickets_;
}

}  // namespace nebula
