#include "editing/study/study.h"

#include "prediction/orbit_sizes.h"

namespace nebula {
namespace {

constexpr std::size_t most_tracks = 40;
constexpr std::size_t most_graphed = 10;

}  // namespace

void Study::set_options(StudyOptions options) {
    if (options == options_) return;
    options_ = std::move(options);
    asked_from_.reset();
    changes_.touch();
}

void Study::show(Aid aid, bool shown) {
    StudyOptions options = options_;
    shown ? void(options.aids.insert(aid)) : void(options.aids.erase(aid));
    if (shown && (aid == Aid::lagrange_points || aid == Aid::turning_frame)) {
        const System now = player_.simulation().snapshot();
        const auto selected =
            selection_.body() ? player_.live_number(*selection_.body()) : std::nullopt;
        if (const auto name = selected ? player_.simulation().name(*selected) : "";
            selected && pairing_of(now, find_body(now, name))) {
            options.pair = name;
        } else if (!pair()) {
            throw InputError(
                "that needs a pair; first select the lighter of two bodies that go around each "
                "other, such as a moon");
        }
    }
    set_options(std::move(options));
}

std::optional<BodyPairing> Study::pair() const {
    const auto body = options_.pair ? project_.now().find_body(*options_.pair) : std::nullopt;
    if (!body || !player_.live_number(*body)) return std::nullopt;
    const System now = player_.simulation().snapshot();
    return pairing_of(now, find_body(now, *options_.pair));
}

void Study::choose_subject(const System& system, const Osculations& orbits) {
    if (const auto body = selection_.body()) subject_ = project_.now().system().bodies[*body].name;
    auto number = static_cast<std::size_t>(std::ranges::find(system.bodies, subject_, &Body::name) -
                                           system.bodies.begin());
    const auto first = static_cast<std::size_t>(
        std::ranges::find_if(orbits, [](const auto& orbit) { return orbit.has_value(); }) -
        orbits.begin());
    if (number == orbits.size()) subject_ = system.bodies[number = first % orbits.size()].name;
    orbit_time_ = 60 * usual_time_scale(system);
    // A star goes by the time of its first planet.
    if (first == orbits.size()) return;
    const Osculation& orbit = *orbits[orbits[number] ? number : first];
    const double period = orbit.elements.period(orbit.mu);
    const double pace =
        length(orbit.state.position) /
        std::max(length(orbit.state.velocity), std::sqrt(orbit.mu / length(orbit.state.position)));
    orbit_time_ = orbit.elements.is_bound() ? std::min(period, 5000 * pace) : 100 * pace;
}

bool Study::update() {
    if (!project_.now().is_system()) return false;
    const std::tuple now(player_.run_number(), selection_, player_.last_change().time());
    if (std::exchange(chosen_for_, now) != now) {
        const System system = player_.last_change().snapshot();
        choose_subject(system, osculating_orbits(system));
        asked_from_.reset();
    }
    if (options_.graphs || options_.shows(Aid::trails) || options_.shows(Aid::swept_areas) ||
        options_.shows(Aid::turning_frame))
        renew();
    auto trace = worker_.take();
    if (!trace) return false;
    trace_ = std::move(*trace);
    changes_.redraw();
    return true;
}

// The stretch moves on a whole span at a time, so that a graph holds still while the clock runs.
void Study::renew() {
    const double span = options_.span.value_or(orbit_time_);
    const double start = player_.played_times().x;
    const double spans = std::floor((player_.simulation().time() - start) / span);
    const double from = start + std::max(spans - 1, 0.0) * span;
    if (std::exchange(asked_from_, start + spans * span) == start + spans * span) return;
    TraceRequest request{from, start + (spans + 2) * span, {subject_}};
    Names graphed{subject_};
    const System& system = project_.now().system();
    const Osculations orbits = options_.all_bodies ? osculating_orbits(system) : Osculations();
    if (options_.all_bodies) graphed.clear();
    for (std::size_t i = 0; i < system.bodies.size(); ++i) {
        const std::string& name = system.bodies[i].name;
        if (request.bodies.size() < most_tracks && name != subject_) request.bodies.push_back(name);
        if (options_.all_bodies && graphed.size() < most_graphed && orbits[i])
            graphed.push_back(name);
    }
    if (options_.aids.empty()) request.bodies = graphed;
    if (options_.graphs) request.graph = Graph(graphed, options_.measures, options_.against);
    worker_.start(
        [runs = player_.runs_between(request.from, request.to), request](const auto& channel) {
            try {
                channel.publish(trace_run(runs, request, channel.progress()));
            } catch (const Canceled&) {
                return;
            }
        });
}

}  // namespace nebula
