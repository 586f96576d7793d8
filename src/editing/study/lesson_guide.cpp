#include "editing/study/lesson_guide.h"

#include "core/math/places.h"
#include "core/text.h"
#include "document/settings_writer.h"
#include "editing/edits/setting_edits.h"
#include "editing/session.h"

namespace nebula {
namespace {

/// Of the turning frame, if that is on. A viewpoint counts from there, and so looks the same at any
/// time.
double frame_longitude(const Study& study) {
    const auto pair = study.options().shows(Aid::turning_frame) ? study.pair() : std::nullopt;
    return pair ? place_of_direction(pair->axes()[0]).x : 0;
}

Navigator::Pose swung(Navigator::Pose pose, double degrees) {
    pose.target =
        glm::dmat3(direction_at(degrees, 0), direction_at(degrees + 90, 0), Vec3(0, 0, 1)) *
        pose.target;
    pose.longitude += degrees;
    return pose;
}

}  // namespace

const LessonSettings* LessonGuide::lesson() const {
    const auto& given = session_.now().settings().lesson;
    return given ? &*given : nullptr;
}

void LessonGuide::go_to(std::size_t step) {
    progress_.go_to(step);
    shown_step_.reset();
    update();
}

double LessonGuide::watch(const Simulation& simulation) {
    if (std::exchange(run_number_, session_.player().run_number()) !=
        session_.player().run_number())
        progress_.restart_hold();
    return lesson() != nullptr ? progress_.look(*lesson(), simulation) : HUGE_VAL;
}

void LessonGuide::update() {
    const std::vector<ViewpointSettings>& viewpoints = session_.now().settings().viewpoints;
    if (lesson() == nullptr) return;
    // A drag may pass through a goal that it does not stay at.
    if (!session_.is_dragging() &&
        std::exchange(looked_at_, session_.version()) != session_.version())
        watch(session_.player().simulation());
    if (std::exchange(shown_step_, progress_.step()) == progress_.step()) return;
    session_.touch();
    if (progress_.step() >= lesson()->steps.size()) return;
    const auto viewpoint = std::ranges::find(
        viewpoints, lesson()->steps[progress_.step()].viewpoint, &ViewpointSettings::name);
    // So that there is time to read it.
    if (session_.player().is_running()) session_.player().pause();
    if (viewpoint != viewpoints.end()) show(*viewpoint);
}

void LessonGuide::show(const ViewpointSettings& viewpoint) {
    const auto body_named = [&](const std::optional<std::string>& name) {
        return name ? session_.now().find_body(*name) : std::nullopt;
    };
    if (const auto body = body_named(viewpoint.select)) session_.select(Selection::of_body(*body));
    if (body_named(viewpoint.target)) session_.flight().set_target(viewpoint.target);
    if (viewpoint.time_scale) session_.player().set_time_scale(*viewpoint.time_scale);
    StudyOptions options = session_.study().options();
    options.aids.clear();
    const Names aids = aid_names();
    for (const std::string& aid : viewpoint.show)
        options.aids.insert(static_cast<Aid>(std::ranges::find(aids, aid) - aids.begin()));
    options.pair = viewpoint.pair;
    options.span = viewpoint.span;
    if (!viewpoint.graph.empty()) {
        options.measures.resize(viewpoint.graph.size());
        std::ranges::transform(viewpoint.graph, options.measures.begin(), measure_named);
        options.against = measure_named(viewpoint.against);
        options.all_bodies = viewpoint.all_bodies;
        options.logarithmic = viewpoint.logarithmic;
        ++graph_requests_;
    }
    session_.study().set_options(options);
    session_.view().go_to(
        body_named(viewpoint.follow),
        swung({viewpoint.center, viewpoint.distance, viewpoint.longitude, viewpoint.latitude},
              frame_longitude(session_.study())));
}

void LessonGuide::save_viewpoint(const std::string& name) {
    if (!session_.now().is_system() || session_.view().navigator().is_flying())
        throw InputError(
            "a viewpoint is of a camera that circles a body or a system; stop flying or walking "
            "first");
    const auto name_of_body = [&](std::optional<std::size_t> body) {
        return body ? std::optional(session_.now().system().bodies[*body].name) : std::nullopt;
    };
    const Navigator::Pose pose =
        swung(session_.view().navigator().pose(), -frame_longitude(session_.study()));
    const StudyOptions& options = session_.study().options();
    const double grain = round_step(pose.distance / 1000);
    ViewpointSettings viewpoint{.name = std::string(trim(name)),
                                .follow = name_of_body(session_.view().followed()),
                                .center = glm::round(pose.target / grain) * grain + 0.0,
                                .distance = round_to_digits(pose.distance, 3),
                                .longitude = std::round(std::remainder(pose.longitude, 360)),
                                .latitude = std::round(pose.latitude),
                                .select = name_of_body(session_.selection().body()),
                                .target = session_.flight().target(),
                                .pair = options.pair,
                                .span = options.span,
                                .time_scale = session_.player().time_scale()};
    for (const Aid aid : options.aids)
        viewpoint.show.push_back(aid_names().at(static_cast<std::size_t>(aid)));
    if (options.graphs) {
        for (const Measure measure : options.measures)
            viewpoint.graph.emplace_back(kind_of(measure).name);
        std::tie(viewpoint.against, viewpoint.all_bodies, viewpoint.logarithmic) =
            std::tuple(kind_of(options.against).name, options.all_bodies, options.logarithmic);
    }
    if (viewpoint.name.empty()) throw InputError("give the viewpoint a name");
    session_.change("Save viewpoint", [&](Revision& revision) {
        const std::vector<ViewpointSettings>& others = revision.settings().viewpoints;
        if (const auto old = std::ranges::find(others, viewpoint.name, &ViewpointSettings::name);
            old != others.end())
            return revise_system(
                revision,
                [&, number = static_cast<std::size_t>(old - others.begin())](
                    SystemSettings& settings) { settings.viewpoints[number] = viewpoint; });
        revision.edit(revision.root(), [&](Document& document) {
            document.add_table({"viewpoint"}, true, key_lines(viewpoint_table(), &viewpoint));
        });
    });
}

}  // namespace nebula
