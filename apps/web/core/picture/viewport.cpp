#include "web/core/picture/viewport.h"

#include "web/core/picture/overlay.h"
#include "workbench/panels/planet_panels.h"

namespace nebula::web {

void Viewport::send_overlay() {
    const Shapes shapes = picture_overlay(bench_, live_.overlay());
    if (shapes.list() == overlay_) return;
    overlay_ = shapes.list();
    link_.send({{"type", "overlay"}, {"shapes", overlay_}});
}

void Viewport::advance(double seconds) {
    if (size_.x < 1 || size_.y < 1) return;
    live_.fit(size_ * scale_, scale_, true);
    has_unsent_picture_ = live_.advance(seconds) || has_unsent_picture_;
    if (std::exchange(overlay_version_, bench_.session().version()) != bench_.session().version())
        send_overlay();
    // A page that cannot keep up, or is out of sight, gets only the latest.
    if (!has_unsent_picture_ || page_is_behind_) return;
    has_unsent_picture_ = false;
    const RenderThread::Picture& picture = live_.picture();
    if (picture.pixels.empty()) return;
    page_is_behind_ = true;
    link_.send({{"type", "frame"}, {"width", picture.width}, {"height", picture.height}},
               picture.pixels);
    send_overlay();
    const auto now = std::chrono::steady_clock::now();
    shown_at_.push_back(now);
    while (now - shown_at_.front() > std::chrono::seconds(1)) shown_at_.pop_front();
}

void Viewport::hold(const std::string& command, bool down) {
    down ? void(held_.insert(command)) : void(held_.erase(command));
    steer_by_keys(bench_.session(), [&](const std::string& name) { return held_.contains(name); });
}

bool Viewport::turn_by_key(const std::string& key) {
    Navigator& navigator = bench_.session().view().navigator();
    const auto way = [&](const char* less, const char* more) {
        return (key == more ? 1.0 : 0.0) - (key == less ? 1.0 : 0.0);
    };
    if (key == "Enter") {
        // A click at the center, or at the end of a short drag, since some tools draw a line.
        const Vec2 center = size_ * scale_ / 2.0;
        bench_.pointer().move(center);
        bench_.pointer().press(center, Pointer::Button::select);
        if (const auto* kind = std::get_if<FeatureKind>(&bench_.session().sculptor().tool());
            kind != nullptr && follows_a_line(*kind))
            bench_.pointer().move(center + Vec2(60 * scale_, 0));
        bench_.pointer().release();
        return true;
    }
    const Vec2 turn(way("Left", "Right"), way("Up", "Down"));
    const double zoom = way("-", "+") + way("_", "=");
    if (turn != Vec2(0)) navigator.turn(turn * 30.0 * scale_);
    if (zoom != 0) navigator.zoom(zoom);
    if (turn == Vec2(0) && zoom == 0) return false;
    live_.redraw();
    return true;
}

void Viewport::point(const std::string& verb, const Json& event) {
    Pointer& pointer = bench_.pointer();
    const Vec2 at = Vec2(event.at("x").get<double>(), event.at("y").get<double>()) * scale_;
    pointer.fine = event.value("fine", false);
    if (verb == "look" || verb == "slide") {
        Navigator& navigator = bench_.session().view().navigator();
        // While a tool takes one finger, two have to turn the view.
        verb == "look" || bench_.session().sculptor().is_active() || !bench_.now().is_system()
            ? navigator.turn(at)
            : navigator.pan(at);
        return live_.redraw();
    }
    cursor_ = at;
    if (verb == "press") {
        const std::string button = event.at("button");
        pointer.move(at);  // A finger comes from nowhere.
        pointer.press(at, button == "select" ? Pointer::Button::select
                          : button == "pan"  ? Pointer::Button::pan
                                             : Pointer::Button::turn);
    }
    if (verb == "move") pointer.move(at);
    if (verb == "double") pointer.double_click(at);
    if (verb == "wheel") pointer.wheel(at, event.at("notches"));
    if (live_.follow_cursor()) send_overlay();
}

void Viewport::act(const Json& event) {
    const std::string verb = event.at("verb");
    if (verb == "shown") {
        page_is_behind_ = false;
    } else if (verb == "size") {
        size_ = {event.at("x").get<double>(), event.at("y").get<double>()};
        scale_ = event.at("scale");
    } else if (verb == "capture") {
        captured_ = event.at("on");
    } else if (verb == "hold") {
        hold(event.at("command"), event.at("on"));
    } else if (verb == "blur") {
        held_.clear();
        hold("", false);
    } else if (verb == "release" || verb == "abandon") {
        // A second finger takes back what the first began, but leaves the tool in hand.
        if (verb == "abandon") bench_.session().cancel_gesture();
        bench_.pointer().release();
        live_.redraw();
    } else if (verb == "leave") {
        cursor_.reset();
        bench_.session().sculptor().move(std::nullopt);
        if (!bench_.pointer().picks_by_dot()) bench_.session().view().hover(std::nullopt);
        send_overlay();
    } else {
        point(verb, event);
    }
}

}  // namespace nebula::web
