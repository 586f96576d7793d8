#include "editing/sculpt/sculptor.h"

#include <algorithm>

#include "editing/edits/setting_edits.h"
#include "editing/inspect/labels.h"
#include "editing/session.h"
#include "planet/features/mark.h"
#include "staging/visit.h"

namespace nebula {
namespace {

// In the layout's pixels.
constexpr double handle_reach = 9;
constexpr double handle_gap = 24;
constexpr double drag_slack = 3;

/// On a small map, sizes in pixels would cover continents.
constexpr double widest_pixel = 0.006;

/// More would hide the planet.
constexpr std::size_t most_dots = 300;

bool is_landmark(const Address& item) {
    return item.path.front() == "landmark";
}

template <class Settings>
const Settings& settings_at(const Revision& revision, const Address& item) {
    return *static_cast<const Settings*>(revision.find(item)->settings);
}

}  // namespace

std::optional<FilePath> Sculptor::planet_file() const {
    const auto body = session_.selection().body();
    const auto file = body ? session_.now().planet_file(*body) : std::nullopt;
    return file && session_.now().file(*file).planet().has_ground() ? file : std::nullopt;
}

void Sculptor::set_open(bool open) {
    if (std::exchange(open_, open) == open) return;
    session_.view().set_sculpting(open);
    release();
    set_tool({});
}

void Sculptor::set_tool(const SculptTool& tool) {
    tool_ = tool;
    session_.touch();
}

std::vector<Address> Sculptor::items() const {
    std::vector<Address> all;
    const auto planet = planet_file();
    if (!planet) return all;
    for (const Address& list : {feature_list(session_.now(), *planet), landmark_list(*planet)}) {
        const std::size_t count = session_.now().find(list.parent())->count(list.path.back());
        for (std::size_t i = 0; i < count; ++i) all.push_back(list / i);
    }
    return all;
}

std::optional<Address> Sculptor::chosen() const {
    const auto planet = planet_file();
    const bool is_there =
        chosen_ && planet &&
        chosen_->parent() == (is_landmark(*chosen_) ? landmark_list(*planet)
                                                    : feature_list(session_.now(), *planet)) &&
        session_.now().find(*chosen_);
    return is_there ? chosen_ : std::nullopt;
}

void Sculptor::choose(const std::optional<Address>& item) {
    if (std::exchange(chosen_, item) != item) session_.touch();
}

void Sculptor::remove_chosen() {
    const auto item = chosen();
    if (!item) return;
    session_.change("Remove " + item->path.front(),
                    [&](Revision& revision) { remove_section(revision, *item); });
    choose({});
}

void Sculptor::go_to_chosen() {
    const auto item = chosen();
    const auto body = session_.selection().body();
    const auto shown = item ? session_.looks().current().of_body(session_.now(), *body) : nullptr;
    if (!shown) return;
    const Planet& planet = *shown->planet();
    if (is_landmark(*item))
        return session_.view().stand_at(
            *body,
            visit(planet, sight_of(planet, settings_at<LandmarkSettings>(session_.now(), *item))));
    session_.view().look_down_on(
        *body, sight_of(planet, settings_at<FeatureSettings>(session_.now(), *item)));
}

FeatureSettings Sculptor::outline_settings(const Address& item) const {
    return is_landmark(item) ? as_feature(settings_at<LandmarkSettings>(session_.now(), item),
                                          session_.now().file(item.file).planet().radius)
                             : settings_at<FeatureSettings>(session_.now(), item);
}

std::vector<FeatureHandle> Sculptor::handles(double pixel) const {
    const auto item = chosen();
    if (!item || tool_.index() != 0) return {};
    std::vector<FeatureHandle> all = handles_of(outline_settings(*item), handle_gap * pixel);
    if (is_landmark(*item))
        all.resize(settings_at<LandmarkSettings>(session_.now(), *item).has_model() ? 3 : 1);
    return all;
}

/// A handle of the chosen one comes first, and then the middle or the path of any.
bool Sculptor::grab(const Aim& aim) {
    double least = handle_reach * aim.pixel;
    bool found = false;
    for (const FeatureHandle& handle : handles(aim.pixel)) {
        const double apart = angle_between(handle.at, aim.direction);
        if (apart < least) std::tie(least, held_, found) = std::tuple(apart, handle, true);
    }
    for (const Address& item : found ? std::vector<Address>() : items()) {
        // Of two at one place, the later lies on top.
        const double apart = distance_to(outline_settings(item), aim.direction);
        if (apart > least) continue;
        std::tie(least, held_, found) = std::tuple(apart + 0.5 * aim.pixel, FeatureHandle{}, true);
        choose(item);
    }
    if (found) start_ = outline_settings(*chosen_);
    return found;
}

bool Sculptor::press(const Aim& aim) {
    if (!is_active() || pressed_ || (tool_.index() == 0 && !grab(aim))) return false;
    pressed_ = hovered_ = aim;
    moved_ = false;
    path_ = {aim.direction};
    session_.begin_gesture();
    if (tool_.index() != 0) apply(aim.direction);
    return true;
}

void Sculptor::move(const std::optional<Aim>& aim) {
    hovered_ = aim;
    if (!aim || !pressed_) return;
    // Something else has ended the drag.
    if (session_.gesture() == 0 || !is_active()) return pressed_.reset();
    moved_ =
        moved_ || angle_between(aim->direction, pressed_->direction) > drag_slack * pressed_->pixel;
    if (!moved_) return;
    extend_path(aim->direction);
    apply(aim->direction);
}

void Sculptor::release() {
    if (!std::exchange(pressed_, std::nullopt)) return;
    session_.end_gesture();
    // What was just made can then be dragged. The brush stays in hand.
    if (!std::holds_alternative<BrushTool>(tool_)) set_tool({});
}

bool Sculptor::cancel() {
    if (std::exchange(pressed_, std::nullopt)) return session_.cancel_gesture();
    if (!is_active() || (tool_.index() == 0 && !chosen())) return false;
    tool_.index() == 0 ? choose({}) : set_tool({});
    return true;
}

double Sculptor::tool_size() const {
    return std::clamp(
        options.size * std::min((pressed_ ? pressed_ : hovered_)->pixel, widest_pixel),
        least_feature_size, greatest_feature_size);
}

void Sculptor::extend_path(const Vec3& to) {
    if (angle_between(path_.back(), to) >= std::max(0.5 * tool_size(), 6 * pressed_->pixel))
        path_.push_back(to);
}

/// Only its corners: a place is left out if the line without it passes close to it.
PlaceList Sculptor::drawn_places(const Vec3& cursor) const {
    std::vector<Vec3> points = path_;
    if (angle_between(points.back(), cursor) > drag_slack * pressed_->pixel)
        points.push_back(cursor);
    PlaceList places{place_of_direction(points.front())};
    std::size_t corner = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const FeatureSettings shortcut{
            .path = PlaceList{places.back(),
                              place_of_direction(points[std::min(i + 1, points.size() - 1)])}};
        const auto is_near = [&](const Vec3& point) {
            return distance_to(shortcut, point) < 0.06 * tool_size() + pressed_->pixel;
        };
        if (i + 1 < points.size() && angle_between(points[corner], points[i + 1]) < 2 &&
            std::ranges::all_of(std::span(points).subspan(corner + 1, i - corner), is_near))
            continue;
        places.push_back(place_of_direction(points[corner = i]));
    }
    return places;
}

void Sculptor::apply(const Vec3& cursor) {
    if (const auto* kind = std::get_if<FeatureKind>(&tool_)) return draw_feature(*kind, cursor);
    if (const auto* brush = std::get_if<BrushTool>(&tool_)) return draw_stroke(*brush, cursor);
    const auto* landmark = std::get_if<LandmarkTool>(&tool_);
    if (landmark == nullptr) return drag_handle(cursor);
    const FilePath planet = *planet_file();
    // On a planet to stand on, a model as large as the cursor would be a mountain.
    const PlanetSettings& settings = session_.now().file(planet).planet();
    const double most = session_.now().file(session_.now().shape_file(planet)).planet().ground
                            ? 50 / settings.radius
                            : 0.3;
    session_.change("Add landmark", [&](Revision& revision) {
        add_landmark(revision, planet,
                     {.at = place_of_direction(cursor),
                      .model = landmark->model,
                      .size = std::min(tool_size(), most)});
    });
    choose(items().back());
}

void Sculptor::drag_handle(const Vec3& cursor) {
    using enum FeatureHandle::Role;
    const FeatureSettings now = dragged(start_, held_, pressed_->direction, cursor);
    const Address item = *chosen_;
    session_.change((held_.role == turn   ? "Turn "
                     : held_.role >= size ? "Resize "
                                          : "Move ") +
                        item.path.front(),
                    [&](Revision& revision) {
                        if (!is_landmark(item)) return revise_feature(revision, item, now);
                        auto landmark = settings_at<LandmarkSettings>(revision, item);
                        std::tie(landmark.at, landmark.turn) = std::pair(*now.at, now.turn);
                        if (now.size != start_.size) landmark.size = 2 * now.size;
                        revise_landmark(revision, item, landmark);
                    });
}

void Sculptor::draw_feature(FeatureKind kind, const Vec3& cursor) {
    using enum FeatureKind;
    FeatureSettings feature{.kind = kind, .size = tool_size()};
    if (kind == image) feature.image = options.image;
    // A drag draws those that are long, and pulls the round ones out to their size.
    const bool is_long = kind == range || kind == canyon || kind == continent;
    if (const PlaceList places = drawn_places(cursor); is_long && places.size() > 1) {
        feature.path = places;
    } else {
        feature.at = places.front();
        if (moved_ && !is_long)
            feature.size = std::max(angle_between(path_.front(), cursor), pressed_->pixel);
    }
    const FilePath planet = *planet_file();
    session_.change("Add " + feature_kind_names().at(static_cast<std::size_t>(kind)),
                    [&](Revision& revision) { add_feature(revision, planet, feature); });
    const Address list = feature_list(session_.now(), planet);
    choose(list / (session_.now().file(list.file).planet().features.size() - 1));
}

void Sculptor::draw_stroke(BrushTool tool, const Vec3& cursor) {
    const FilePath planet = *planet_file();
    Stroke stroke{tool, tool_size(), options.strength, options.color, drawn_places(cursor)};
    if (tool <= BrushTool::lower)
        stroke.strength *=
            0.6 * usual_height(FeatureKind::range, stroke.size,
                               session_.now().file(session_.now().shape_file(planet)).planet());
    session_.change(label_of(brush_tool_names().at(static_cast<std::size_t>(tool))),
                    [&](Revision& revision) { add_stroke(revision, planet, stroke); });
}

SculptOverlay Sculptor::overlay(double pixel) const {
    SculptOverlay shown;
    if (!is_active()) return shown;
    const std::vector<Address> all = items();
    for (std::size_t i = all.size() - std::min(all.size(), most_dots); i < all.size(); ++i) {
        const FeatureSettings item = outline_settings(all[i]);
        shown.dots.push_back({middle_of(item), item.name.value_or("")});
    }
    const bool is_brush = std::holds_alternative<BrushTool>(tool_);
    if (const auto item = chosen();
        item && !is_brush &&
        (!is_landmark(*item) || settings_at<LandmarkSettings>(session_.now(), *item).has_model()))
        shown.lines = outline_of(outline_settings(*item));
    shown.handles = handles(pixel);
    if (!hovered_ || tool_.index() == 0 || (pressed_ && !is_brush)) return shown;
    // A stroke's outline is there at once, even where its ground takes a while.
    FeatureSettings cursor{.size = tool_size()};
    cursor.path = pressed_ ? drawn_places(hovered_->direction)
                           : PlaceList{place_of_direction(hovered_->direction)};
    shown.lines.push_back(outline_of(cursor).front());
    return shown;
}

}  // namespace nebula
