#include <fmt/core.h>

#include "editing/inspect/labels.h"
#include "editing/study/sketch.h"
#include "editing/study/sketching.h"
#include "editing/view/pointer.h"

namespace nebula {
namespace {

std::string when_text(double time, const System& system) {
    return "in " + format_quantity(time - system.time, Dimension::time, system.units);
}

std::string marker_text(const Course::Mark& mark, const System& system) {
    const std::string height = format_quantity(mark.altitude, Dimension::length, system.units);
    const std::string what =
        mark.kind == EventKind::impact ? mark.meeting()
        : mark.kind == EventKind::escape
            ? "Leaves " + mark.other
            : fmt::format("{}: {} above {}", label_of(name_of(mark.kind)), height, mark.other);
    return fmt::format("{}\nAt {}, {}", what, system.moment(mark.time),
                       when_text(mark.time, system));
}

/// A long wait drops legs, but the next has the same center.
const Course::Leg* leg_of(const Course& course, std::size_t number) {
    return &course.legs[std::min(number, course.legs.size() - 1)];
}

}  // namespace

void sketch_aim(const Session& session, double scale, Sketch& sketch) {
    const Course* course = session.flight().shown_course();
    if (course == nullptr || !course->aim || session.view().is_turning() ||
        session.view().navigator().walker())
        return;
    const System& system = session.player().simulation().system();
    const SketchLens lens{session.view().navigator().camera(), scale};
    const Course::Aim& aim = *course->aim;
    const Color color = color_of(target_color);
    const auto origin_of = [&](std::size_t leg) {
        return session.view().place_of(leg_of(*course, leg)->center);
    };
    if (const auto origin = aim.approach && aim.approach->time > system.time
                                ? origin_of(aim.approach->leg)
                                : std::nullopt) {
        const Vec3 ship = *origin + aim.approach->ship;
        const Vec3 ghost = *origin + aim.approach->target;
        const std::string text =
            (aim.approach->hits ? "Hits"
                                : format_quantity(aim.approach->distance - aim.radius,
                                                  Dimension::length, system.units)) +
            ", " + when_text(aim.approach->time, system);
        sketch.strokes.push_back(
            {lens.outline(ghost, std::max(aim.radius, 6 / lens.pixels(ghost, 1))), color});
        sketch.strokes.push_back({{ship, ghost}, color, Sketch::Style::dashed});
        sketch.notes.push_back({ship, text, color, Sketch::Mark::dot});
        sketch.notes.push_back({ghost, aim.target + " then", color});
        // With the camera on the target, that place may be far out of sight.
        const auto now = aim.visit ? session.view().place_of(aim.visit->center) : std::nullopt;
        if (now && !lens.camera.sees(lens.camera.to_view(ship), 0))
            sketch.notes.push_back({*now + ship - ghost, text, color});
    }
    for (const Course::Aim::Crossing& crossing : aim.crossings) {
        const auto origin = origin_of(crossing.leg);
        if (origin && crossing.time > system.time &&
            lens.pixels(*origin, length(crossing.position)) > 30)
            sketch.notes.push_back({*origin + crossing.position,
                                    fmt::format("{:.1f}°", std::abs(crossing.angle)), color,
                                    crossing.angle > 0 ? Sketch::Mark::up : Sketch::Mark::down});
    }
}

std::optional<PathMarker> marker_near(const Session& session, const Vec2& pixel, double reach) {
    const System& system = session.player().simulation().system();
    const Camera& camera = session.view().navigator().camera();
    std::optional<PathMarker> found;
    if (session.view().is_turning() || session.view().navigator().is_flying()) return found;
    double least = reach;
    // One that lies on its own center would keep that from being picked.
    const auto is_nearest = [&](const Vec3& origin, const Vec3& offset, double time) {
        const auto at = pixel_at(camera, origin + offset);
        if (!at || time < system.time || camera.pixel_radius(origin, length(offset)) < 2 * reach ||
            distance(*at, pixel) > least - (found ? 1 : 0))
            return false;
        least = distance(*at, pixel);
        return true;
    };
    const auto try_leg = [&](const std::string& body, const Course::Leg& leg,
                             const Course* course) {
        const auto origin = leg.marks.empty() ? std::nullopt : session.view().place_of(leg.center);
        for (const Course::Mark& mark :
             origin ? std::span(leg.marks) : std::span<const Course::Mark>()) {
            const bool is_burn = mark.kind == EventKind::maneuver && course != nullptr;
            // A burn comes before an apsis at the same place.
            if (is_burn && found && !found->maneuver) least += 2;
            if (!is_nearest(*origin, mark.position, mark.time)) continue;
            found = {*origin + mark.position, body + '\n' + marker_text(mark, system), body};
            if (!is_burn) continue;
            const ManeuverReport& burn =
                *std::ranges::find(course->maneuvers, mark.time, &ManeuverReport::time);
            found->text += "\nΔv " + format_quantity(burn.delta_v, Dimension::speed, system.units);
            if (session.flight().is_planning()) continue;
            found->text += ". Click to change it";
            found->maneuver = burn.number;
        }
    };
    const auto try_course = [&](const std::string& ship, const Course& course) {
        for (const Course::Leg& leg : course.legs) try_leg(ship, leg, &course);
        if (&course != session.flight().shown_course() || !course.aim) return;
        if (course.aim->visit) try_leg(ship, *course.aim->visit, nullptr);
        for (const Course::Aim::Crossing& crossing : course.aim->crossings) {
            const auto origin = session.view().place_of(leg_of(course, crossing.leg)->center);
            if (origin && is_nearest(*origin, crossing.position, crossing.time))
                found = {
                    *origin + crossing.position,
                    fmt::format("{}\nGoes {} through the plane of {}, at {:.2f}°\nAt {}, {}", ship,
                                crossing.angle > 0 ? "north" : "south", course.aim->target,
                                std::abs(crossing.angle), system.moment(crossing.time),
                                when_text(crossing.time, system))};
        }
    };
    if (const Course* preview = session.flight().preview())
        try_course(session.flight().planner().maneuver().ship, *preview);
    const Forecast& forecast = session.player().forecast().current();
    for (const auto& [ship, course] : forecast.courses) try_course(ship, course);
    for (const Forecast::Line& line : forecast.lines) try_leg(line.body, line, nullptr);
    return found;
}

}  // namespace nebula
