#pragma once

#include <memory>

#include "editing/background.h"
#include "render/renderer.h"

namespace nebula {

/// Draws views in the background, so that a slow frame never holds up the mouse. It skips to
/// the latest view, hurries while they keep coming, and then draws again as finer detail arrives.
class RenderThread {
public:
    struct Picture {
        std::size_t width = 0;
        std::size_t height = 0;
        std::vector<std::uint8_t> pixels;  ///< RGBA bytes, top row first.
        std::uint64_t ticket = 0;          ///< Of the view that it shows.
        FrameReport report;

        double milliseconds = 0;
        Quality quality = Quality::low;
        std::vector<std::string> shortfalls;
        std::string failure;  ///< Why there are no pixels.
    };

    /// With no quality, it suits the driver.
    RenderThread(std::optional<Quality> quality, const Host& host);
    RenderThread(const RenderThread&) = delete;
    RenderThread& operator=(const RenderThread&) = delete;
    ~RenderThread();

    /// Returns the view's ticket. They rise.
    std::uint64_t show(View view);

    /// The latest, if it has not been taken.
    std::optional<Picture> take() { return worker_.take(); }

    /// Until the last view has been drawn in full detail, and taken.
    bool is_busy() const { return worker_.is_busy(); }

private:
    struct Drawing;
    std::optional<Quality> quality_;
    std::uint64_t tickets_ = 0;
    std::function<std::unique_ptr<GraphicsContext>()> make_context_;
    std::unique_ptr<GraphicsContext> context_;  ///< Only tasks touch these two.
    std::unique_ptr<Drawing> drawing_;
    Background<Picture> worker_;
};

}  // namespace nebula
