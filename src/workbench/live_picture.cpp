#include "workbench/live_picture.h"

namespace nebula {

void LivePicture::set_quality(std::optional<Quality> quality) {
    quality_ = quality;
    render_thread_ = std::make_unique<RenderThread>(quality, bench_.host());
    picture_.ticket = awaited_ = 0;
    outdated_ = true;
}

void LivePicture::fit(const Vec2& pixels, double scale, bool is_shown) {
    SessionView& view = bench_.session().view();
    const Vec2 size = glm::clamp(glm::round(pixels), 1.0, static_cast<double>(max_picture_size));
    if (view.navigator().camera().size() != size) {
        view.navigator().resize(static_cast<std::size_t>(size.x), static_cast<std::size_t>(size.y));
        outdated_ = true;
    }
    if (is_shown && std::exchange(generation_, bench_.generation()) != bench_.generation())
        view.overview(true);
    bench_.pointer().scale = scale;
}

bool LivePicture::advance(double seconds) {
    Session& session = bench_.session();
    bench_.attempt([&] { outdated_ = session.update(seconds) || outdated_; });
    auto drawn = render_thread_->take();
    const bool is_new = drawn.has_value();
    if (is_new) {
        if (drawn->shortfalls != picture_.shortfalls && !drawn->shortfalls.empty())
            bench_.notify({sentence(drawn->shortfalls.front()), true});
        picture_ = std::move(*drawn);
        session.looks().replace_drafts();
        if (picture_.ticket == awaited_) overlay_ = awaited_overlay_;
    }
    // Views that could not be drawn in time are not even made.
    if (!outdated_ || picture_.ticket != awaited_) return is_new;
    outdated_ = false;
    Pointer& pointer = bench_.pointer();
    pointer.hover_at_dot();
    awaited_overlay_ = {pointer.arrow(), pointer.sketch(),
                        session.view().projection(pointer.scale)};
    View view = session.view().compose();
    view.camera.screen_scale = std::max(pointer.scale, 1.0);
    awaited_ = render_thread_->show(std::move(view));
    return is_new;
}

bool LivePicture::follow_cursor() {
    const Session& session = bench_.session();
    bool differs = session.flight().is_planning() || session.sculptor().is_active();
    // A marker's numbers need no new picture.
    if (!outdated_ && picture_.ticket == awaited_) {
        differs = differs || !overlay_.sketch.notes.empty();
        overlay_.sketch = awaited_overlay_.sketch = bench_.pointer().sketch();
        differs = differs || !overlay_.sketch.notes.empty();
    }
    const auto arrow = bench_.pointer().arrow();
    return (arrow && overlay_.arrow &&
            std::exchange(overlay_.arrow->lit, arrow->lit) != arrow->lit) ||
           differs;
}

std::optional<Vec2> sketched_pixel(const Projection& projection, const Vec3& place) {
    const auto pixel = projection.pixel_at(place);
    if (!pixel || length(*pixel) > 10 * length(projection.size)) return std::nullopt;
    return *pixel / projection.scale;
}

}  // namespace nebula
