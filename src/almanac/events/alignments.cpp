#include "almanac/events/alignments.h"

#include "core/math/bisect.h"

namespace nebula {
namespace {

constexpr double widest_conjunction = 3 * degree;

/// What looks smaller than this share of the body behind it makes a transit.
constexpr double transit_share = 1.0 / 3;

double apparent_radius(const Ball& ball, const Vec3& eye = Vec3(0)) {
    return angular_radius(ball.radius, distance(ball.center, eye));
}

double apparent_gap(const Ball& one, const Ball& other, const Vec3& eye = Vec3(0)) {
    return angle_between(one.center - eye, other.center - eye);
}

}  // namespace

AlignmentFinder::AlignmentFinder(const EventSky& sky) : sky_(sky) {
    const std::vector<SkyBody>& bodies = sky.heavens.bodies;
    const auto host = static_cast<std::size_t>(
        std::ranges::find(bodies, SkyRole::host, &SkyBody::role) - bodies.begin());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            pairs_.push_back({i, j});
            if (bodies[j].role != SkyRole::sun || bodies[i].radius == 0) continue;
            // A small moon's shadow is only a spot on its planet.
            if (bodies[i].role == SkyRole::moon ||
                (i == host && sky.home().radius > transit_share * bodies[i].radius))
                pairs_.push_back({i, j, observer});
            if (bodies[i].role == SkyRole::sibling) pairs_.push_back({i, j, host});
        }
    }
}

bool AlignmentFinder::is_closing(const Pair& pair,
                                 const std::function<State(std::size_t)>& state_of) const {
    const State origin =
        pair.caster.value_or(observer) == observer ? State{} : state_of(*pair.caster);
    const State one = state_of(pair.first) - origin;
    const State other = (state_of(pair.second) - origin) * (pair.caster ? -1 : 1);
    // The rate of the angle's cosine, times both lengths.
    const auto stretching = [](const State& line) {
        return dot(line.position, line.velocity) / length_squared(line.position);
    };
    return dot(one.velocity, other.position) + dot(one.position, other.velocity) >
           dot(one.position, other.position) * (stretching(one) + stretching(other));
}

void AlignmentFinder::find(std::vector<SkyEvent>& events) {
    const SkyTrack& track = sky_.track;
    std::vector<State> last(sky_.heavens.bodies.size());
    for (std::size_t i = 0; i < last.size(); ++i) last[i] = track.seen(i, track.end());
    const std::function<State(std::size_t)> at_end = [&](std::size_t number) {
        return last[number];
    };
    for (Pair& pair : pairs_) {
        if (!track.is_there(pair.first) || !track.is_there(pair.second)) continue;
        const auto is_parting = [&](double time) {
            return !is_closing(pair, [&](std::size_t number) { return track.seen(number, time); });
        };
        const bool was_closing = pair.was_closing ? *pair.was_closing : !is_parting(track.start());
        pair.was_closing = is_closing(pair, at_end);
        if (!was_closing || *pair.was_closing) continue;
        const double time = bisect(track.start(), track.end(), is_parting, EventSky::rounds);
        const bool first_is_near = length(sky_.ball(pair.first, time).center) <
                                   length(sky_.ball(pair.second, time).center);
        const auto [near, far] =
            first_is_near ? std::pair(pair.first, pair.second) : std::pair(pair.second, pair.first);
        auto event = pair.caster ? shading(pair, time) : passing(near, far, time);
        if (!event && !pair.caster) event = conjunction(near, far, time);
        if (event) events.push_back(std::move(*event));
    }
}

double AlignmentFinder::least_near(double time,
                                   const std::function<double(double)>& measure) const {
    const double reach = (sky_.track.end() - sky_.track.start()) / 2;
    return bisect(
        std::max(time - reach, sky_.track.earliest()), std::min(time + reach, sky_.track.latest()),
        [&](double at) { return measure(at + 1e-4 * reach) > measure(at - 1e-4 * reach); },
        EventSky::rounds);
}

void AlignmentFinder::find_ends(SkyEvent& event, const Test& lasts) const {
    const double stride = (sky_.track.end() - sky_.track.start()) / 4;
    const auto end_toward = [&](double limit) {
        for (double from = event.time; from != limit;) {
            const double to = std::clamp(limit, from - stride, from + stride);
            if (!lasts(to)) return bisect(from, to, std::not_fn(lasts), EventSky::rounds);
            from = to;
        }
        return limit;
    };
    event.start = end_toward(sky_.track.earliest());
    event.end = end_toward(sky_.track.latest());
}

std::optional<Sighting> AlignmentFinder::sighting_of(
    const SkyEvent& event, std::size_t number, const std::function<double(double)>& badness) const {
    if (!sky_.place) return std::nullopt;
    constexpr int parts = 400;
    const double part = (event.end - event.start) / parts;
    const auto shown = [&](double time) { return sky_.is_up(number, time) ? badness(time) : 1; };
    std::optional<Sighting> seen;
    double least = 0;
    for (int i = 0; i <= parts; ++i) {
        const double time = event.start + i * part;
        const double bad = shown(time);
        if (bad >= 0) continue;
        if (!seen) seen = {.start = time};
        seen->end = time;
        if (bad < least) std::tie(least, seen->time) = std::pair(bad, time);
    }
    if (!seen) return seen;
    const double best = bisect(
        seen->time - part, seen->time + part,
        [&](double at) { return badness(at + 1e-3 * part) > badness(at - 1e-3 * part); }, 16);
    if (shown(best) < least) seen->time = best;
    seen->altitude = sky_.altitude(number, seen->time);
    return seen;
}

std::optional<SkyEvent> AlignmentFinder::passing(std::size_t near, std::size_t far,
                                                 double closest) const {
    using enum SkyEventType;
    const std::vector<SkyBody>& bodies = sky_.heavens.bodies;
    const bool hides_sun = bodies[far].role == SkyRole::sun;
    if (bodies[near].radius == 0 || (bodies[near].role == SkyRole::sun && !hides_sun))
        return std::nullopt;
    const auto shadow = [&](double time) {
        return Shadow(sky_.ball(far, time), sky_.ball(near, time));
    };
    // What is far off looks the same from everywhere, and is listed as from the center.
    const Ball home{Vec3(0), bodies[near].is_near() ? sky_.home().radius : 0};
    if (!shadow(closest).touches(
            {home.center, home.radius + 0.01 * length(sky_.ball(near, closest).center)}))
        return std::nullopt;
    const double time =
        least_near(closest, [&](double at) { return shadow(at).miss(home.center); });
    const Shadow peak = shadow(time);
    if (!peak.touches(home)) return std::nullopt;
    const Vec3 eye = peak.deepest(home);
    for (std::size_t other = 0; other < bodies.size(); ++other) {
        const bool may_hide =
            other != near && other != far && bodies[other].is_near() &&
            length(sky_.ball(other, time).center) < length(sky_.ball(far, time).center);
        if (may_hide && bodies[other].radius > bodies[near].radius &&
            share_hidden(sky_.ball(far, time), sky_.ball(other, time), eye) == 1)
            return std::nullopt;
    }
    const bool is_small = apparent_radius(sky_.ball(near, time), eye) <
                          transit_share * apparent_radius(sky_.ball(far, time), eye);
    const SkyEventType type = is_small ? transit : hides_sun ? solar_eclipse : occultation;
    if (bodies[far].role == SkyRole::planet && sky_.heavens.has_sun() &&
        sky_.track.magnitude(far, time) > naked_eye_magnitude)
        return std::nullopt;

    SkyEvent event = sky_.event(time, type, near,
                                type != solar_eclipse      ? ""
                                : !peak.core_touches(home) ? "partial"
                                : peak.umbra(eye) > 0      ? "total"
                                                           : "annular");
    event.other = bodies[far].body;
    event.covered = share_hidden(sky_.ball(far, time), sky_.ball(near, time), eye);
    find_ends(event, [&](double at) { return shadow(at).touches(home); });
    if (home.radius > 0 && !peak.core_holds(home)) {
        event.place = normalize(eye) * sky_.axes(time);
        if (type == solar_eclipse && event.kind != "partial")
            event.track = track_of(event, near, far);
    }
    const auto watcher = [&](double at) {
        return sky_.axes(at) * *sky_.place * sky_.home().radius;
    };
    event.sighting = sighting_of(event, far, [&](double at) {
        const Ball front = sky_.ball(near, at);
        const Ball back = sky_.ball(far, at);
        const Vec3 from = watcher(at);
        return apparent_gap(front, back, from) - apparent_radius(front, from) -
               apparent_radius(back, from);
    });
    if (auto& seen = event.sighting)
        seen->covered = share_hidden(sky_.ball(far, seen->time), sky_.ball(near, seen->time),
                                     watcher(seen->time));
    return event;
}

std::vector<ShadowMoment> AlignmentFinder::track_of(const SkyEvent& event, std::size_t moon,
                                                    std::size_t sun) const {
    std::vector<ShadowMoment> moments(49);
    for (std::size_t i = 0; i < moments.size(); ++i) {
        const double time =
            std::lerp(event.start, event.end,
                      static_cast<double>(i) / static_cast<double>(moments.size() - 1));
        const auto own = [&](std::size_t number) {
            const Ball ball = sky_.ball(number, time);
            return Ball{ball.center * sky_.axes(time) / sky_.home().radius,
                        ball.radius / sky_.home().radius};
        };
        moments[i] = {time, own(sun), own(moon)};
    }
    return moments;
}

std::optional<SkyEvent> AlignmentFinder::conjunction(std::size_t near, std::size_t far,
                                                     double time) const {
    const std::vector<SkyBody>& bodies = sky_.heavens.bodies;
    const double gap = apparent_gap(sky_.ball(near, time), sky_.ball(far, time));
    if (bodies[near].role != bodies[far].role || bodies[near].role == SkyRole::sun ||
        gap > widest_conjunction)
        return std::nullopt;
    if (bodies[near].role == SkyRole::planet &&
        std::max(sky_.track.magnitude(near, time), sky_.track.magnitude(far, time)) >
            naked_eye_magnitude)
        return std::nullopt;
    SkyEvent event = sky_.event(time, SkyEventType::conjunction, near);
    event.other = bodies[far].body;
    event.separation = gap / degree;
    return event;
}

std::optional<SkyEvent> AlignmentFinder::shading(const Pair& pair, double closest) const {
    const std::size_t caster =
        pair.caster == observer ? sky_.heavens.observer : sky_.heavens.bodies[*pair.caster].body;
    double radius = sky_.heavens.system.bodies[caster].radius;
    if (radius == 0) return std::nullopt;
    // The Earth's air widens its shadow as 88 km more of ground would.
    if (sky_.heavens.lights.bodies[caster].has_air) radius += std::min(0.0138 * radius, 88e3);
    const auto shadow = [&](double time) {
        return Shadow(
            sky_.ball(pair.second, time),
            {pair.caster == observer ? Vec3(0) : sky_.ball(*pair.caster, time).center, radius});
    };
    const auto moon = [&](double time) { return sky_.ball(pair.first, time); };
    const auto miss = [&](double time) { return shadow(time).miss(moon(time).center); };
    const auto dark_share = [&](double time) {
        return share_hidden(moon(time).radius, std::max(shadow(time).umbra(moon(time).center), 0.0),
                            miss(time));
    };
    const double time = least_near(closest, miss);
    const Shadow peak = shadow(time);
    if (!peak.touches(moon(time))) return std::nullopt;
    const bool is_dark = peak.umbra(moon(time).center) > 0 && peak.core_touches(moon(time));
    SkyEvent event = sky_.event(time, SkyEventType::lunar_eclipse, pair.first,
                                !is_dark                      ? "penumbral"
                                : peak.core_holds(moon(time)) ? "total"
                                                              : "partial");
    event.other = caster;
    event.covered = dark_share(time);
    find_ends(event, [&](double at) { return shadow(at).touches(moon(at)); });
    event.sighting = sighting_of(event, pair.first, [&](double at) {
        return std::abs(at - time) - (event.end - event.start);
    });
    if (event.sighting) event.sighting->covered = dark_share(event.sighting->time);
    return event;
}

}  // namespace nebula
