#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/image.h"
#include "core/work/progress.h"
#include "render/quality.h"
#include "render/view.h"

namespace nebula {

inline constexpr std::size_t max_picture_size = 8192;

struct RenderSettings {
    /// With none, it is `low` on a software driver and `high` on a GPU.
    std::optional<Quality> quality = Quality::high;
    std::size_t memory_budget = std::size_t{512} << 20U;  ///< For ground tiles, in bytes.
    int threads = 0;                                      ///< That bake; 0 is one for each core.
    std::optional<int> samples;                           ///< For picture(), if not the quality's.
};

struct FrameOptions {
    /// For a view in motion. At `low` the scene is then drawn at 5/8 of its width and height and
    /// scaled up, or at 7/16 close to a fine ground; overlays stay sharp.
    bool hurried = false;
    /// Only drafts are baked until the next call, as when more changes are coming.
    bool drafts_only = false;
    bool timed = false;  ///< Each pass then waits for the GPU.
};

struct FrameReport {
    bool settled = false;  ///< No more detail is on its way, so the next frame would be the same.
    std::size_t tiles = 0;
    std::size_t tile_bytes = 0;    ///< Of all that are kept.
    std::size_t meshes_built = 0;  ///< Of tiles, since the renderer was made.
    bool up_to_date = false;       ///< No planet shows as it was before a change.
    std::size_t props = 0;         ///< That were drawn, and in how many calls.
    std::size_t prop_calls = 0;

    /// In the order of the passes, if they were timed.
    std::vector<std::pair<std::string_view, double>> milliseconds;
};

/// Draws views, and keeps what it has baked for them from one to the next. An OpenGL 4.1 context
/// must be current whenever it is made, used or destroyed. Its functions throw Failure.
class Renderer {
public:
    explicit Renderer(const RenderSettings& settings = {});
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    Quality quality() const;

    /// One frame, at once, with the detail that is ready; the rest is baked on other threads. The
    /// framebuffer has the camera's size, and gets sRGB.
    FrameReport draw(const View& view, unsigned framebuffer, const FrameOptions& options = {});

    /// Waits until draw() would have all its detail.
    void settle(const View& view, const Progress& progress = {});

    /// Waits until draw() would show each planet that has changed, however coarsely. Returns
    /// whether there was any.
    bool catch_up(const View& view, const Progress& progress = {});

    /// Of the planets that were last drawn: each element that found too little room.
    std::vector<std::string> shortfalls() const;

    /// A still, in full detail. It does not depend on what was drawn before.
    Image picture(const View& view, const Progress& progress = {});

private:
    class Pipeline;
    std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace nebula
