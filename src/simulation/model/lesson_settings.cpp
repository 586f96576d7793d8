#include "simulation/model/lesson_settings.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/errors.h"
#include "core/fields/field_builder.h"
#include "core/text.h"
#include "simulation/model/measures.h"

namespace nebula {
namespace {

const Table& step_table() {
    using S = StepSettings;
    static const Table table = make_table<S>(
        "Something to do or to find out. The steps are taken in order.",
        {
            field("text", &S::text, "What the student reads.").required(),
            field("viewpoint", &S::viewpoint,
                  "The name of a viewpoint that is shown when the step begins."),
            field(
                "when", &S::when,
                R"(It is ticked off when all of these are true, as ["eccentricity < 0.1"]. With none, the student ticks it.)")
                .holds(FieldType::lines),
            field("body", &S::body, "The body that is measured for those."),
            field(
                "about", &S::about,
                "The body that it is measured from. By default it is the one that it goes around."),
            field("lagrange_point", &S::lagrange_point,
                  "Distance and speed are then from this Lagrange point of `about` and what that "
                  "goes around.")
                .range(1, 5),
            field("hold", &S::hold, "How long they must stay true.").range(0).unit(Dimension::time),
        });
    return table;
}

void check_viewpoint(const ViewpointSettings& viewpoint, const KeyPath& path,
                     std::vector<Conflict>& conflicts) {
    const Names aids = aid_names();
    for (const std::string& aid : viewpoint.show) {
        if (std::ranges::count(aids, aid) == 0)
            conflicts.push_back(
                {extended(path, "show"),
                 fmt::format("{} cannot be shown; {}", quote(aid), suggest(aid, aids))});
    }
    for (const auto& [key, names] :
         {std::pair("graph", viewpoint.graph), {"against", {viewpoint.against}}}) {
        try {
            std::ranges::for_each(names, measure_named);
        } catch (const InputError& error) {
            conflicts.push_back({extended(path, key), error.what()});
        }
    }
}

void check_lesson_step(const StepSettings& step, const KeyPath& path, Units units,
                       std::vector<Conflict>& conflicts) {
    for (std::size_t i = 0; i < step.when.size(); ++i) {
        try {
            const Measure measure = parse_condition(step.when[i], units).measure;
            if (!step.body && measure != Measure::time && !is_total(measure))
                throw InputError(R"(this step measures a body; name it, as body = "Earth")");
        } catch (const InputError& error) {
            conflicts.push_back(
                {extended(extended(path, "when"), std::to_string(i)), error.what()});
        }
    }
    if (step.lagrange_point && !step.about)
        conflicts.push_back(
            {extended(path, "lagrange_point"),
             R"(a Lagrange point belongs to a pair; name the lighter, as about = "Moon")"});
}

}  // namespace

Names aid_names() {
    return {"trails",       "swept_areas",  "arrows",          "centers_of_mass",
            "hill_spheres", "roche_limits", "lagrange_points", "turning_frame"};
}

const Table& viewpoint_table() {
    using V = ViewpointSettings;
    static const std::string shown =
        "What is drawn over the system: any of " + list_of(aid_names(), "and") + '.';
    static const Table table = make_table<V>(
        "A place for the editor's camera, with what is shown and graphed there.",
        {
            field("name", &V::name,
                  "Its name in the editor's Measure menu, and for a lesson's steps.")
                .required(),
            field("follow", &V::follow, "The body that the camera goes along with."),
            field("center", &V::center,
                  "The point that it looks at, from that body or else from the origin.")
                .range(-1e60, 1e60)
                .unit(Dimension::length),
            field("distance", &V::distance, "How far it is from that point.")
                .positive(1e60)
                .unit(Dimension::length)
                .required(),
            field("longitude", &V::longitude,
                  "The way from that point to the camera, from +X toward +Y. With the turning "
                  "frame, +X points to the lighter body.")
                .range(-360, 360)
                .unit(Dimension::angle),
            field("latitude", &V::latitude,
                  "How high above the XY plane it is. 90 looks straight down.")
                .range(-90, 90)
                .unit(Dimension::angle),
            field("select", &V::select, "The body to select."),
            field("target", &V::target, "The body for ships to aim at."),
            field("show", &V::show, shown.c_str()).holds(FieldType::lines),
            field(
                "pair", &V::pair,
                "The lighter body of the pair that has the Lagrange points and the turning frame."),
            field("graph", &V::graph, "Opens the Graphs panel with these measures.")
                .holds(FieldType::lines),
            field("against", &V::against, "The measure along the bottom of that graph."),
            field("all_bodies", &V::all_bodies,
                  "Whether it has every body, or only the selected one."),
            field("logarithmic", &V::logarithmic, "Whether its axes go in powers of ten."),
            field("span", &V::span,
                  "How far back and ahead the graph and the trails reach. By default it is one "
                  "orbit.")
                .positive(1e60)
                .unit(Dimension::time),
            field("time_scale", &V::time_scale, "The time that passes in one second of play.")
                .positive(1e30)
                .unit(Dimension::time),
        });
    return table;
}

const Table& lesson_table() {
    static const Table table = make_table<LessonSettings>(
        "Notes and steps for the editor's Lesson panel.",
        {field("notes", &LessonSettings::notes, "What is shown above the steps.")},
        {section("step", &LessonSettings::steps, step_table(), 200)});
    return table;
}

void check_lesson(const SystemSettings& settings, std::vector<Conflict>& conflicts) {
    Names names;
    for (const ViewpointSettings& viewpoint : settings.viewpoints) {
        const KeyPath path{"viewpoint", std::to_string(names.size())};
        check_viewpoint(viewpoint, path, conflicts);
        if (std::ranges::count(names, viewpoint.name) > 0)
            conflicts.push_back(
                {extended(path, "name"),
                 fmt::format("another viewpoint is named {}; give each its own name",
                             quote(viewpoint.name))});
        names.push_back(viewpoint.name);
    }
    for (std::size_t i = 0; settings.lesson && i < settings.lesson->steps.size(); ++i) {
        const StepSettings& step = settings.lesson->steps[i];
        const KeyPath path{"lesson", "step", std::to_string(i)};
        check_lesson_step(step, path, settings.units, conflicts);
        if (step.viewpoint && std::ranges::count(names, *step.viewpoint) == 0)
            conflicts.push_back({extended(path, "viewpoint"),
                                 fmt::format("no viewpoint is named {}; {}", quote(*step.viewpoint),
                                             suggest(*step.viewpoint, names))});
    }
}

std::vector<std::pair<KeyPath, std::string*>> lesson_bodies(SystemSettings& settings) {
    std::vector<std::pair<KeyPath, std::string*>> keys;
    for (std::size_t i = 0; i < settings.viewpoints.size(); ++i) {
        ViewpointSettings& view = settings.viewpoints[i];
        for (const auto& [key, name] : {std::pair("follow", &view.follow),
                                        {"select", &view.select},
                                        {"target", &view.target},
                                        {"pair", &view.pair}}) {
            if (*name) keys.push_back({{"viewpoint", std::to_string(i), key}, &**name});
        }
    }
    for (std::size_t i = 0; settings.lesson && i < settings.lesson->steps.size(); ++i) {
        StepSettings& step = settings.lesson->steps[i];
        for (const auto& [key, name] : {std::pair("body", &step.body), {"about", &step.about}}) {
            if (*name) keys.push_back({{"lesson", "step", std::to_string(i), key}, &**name});
        }
    }
    return keys;
}

std::vector<Conflict> lesson_warnings(SystemSettings settings) {
    Names known(settings.bodies.size());
    std::ranges::transform(settings.bodies, known.begin(), &BodySettings::name);
    std::vector<Conflict> warnings;
    for (const auto& [path, name] : lesson_bodies(settings)) {
        if (std::ranges::count(known, *name) == 0)
            warnings.push_back({path, fmt::format("no body is named {}; {}", quote(*name),
                                                  suggest(*name, known))});
    }
    return warnings;
}

}  // namespace nebula
